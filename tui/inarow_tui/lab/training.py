"""Training in batches that the engine runs, and the figures that the lab shows of it."""

import random
from collections.abc import AsyncIterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from inarow import Player
from inarow.engine.client import Engine
from inarow.engine.jobs import MAX_BATCH_GAMES
from inarow.engine.messages import Train
from inarow.games.tictactoe import TicTacToe
from inarow.games.tictactoe.rules import Marks
from inarow.learning import Brain, Rewards
from inarow_tui.controller import Timer

GAME = TicTacToe()
_SPAN = 0.1
"""A point of the history takes in this share of the games so far, to suit a logarithmic axis."""
BATCH_SECONDS = 0.2
# Most is learnt in the first few thousand games, so batches start small and slow enough to watch.
_FIRST_BATCH, _GROWTH, _FRAME_SECONDS = 20, 1.25, 0.12


@dataclass(frozen=True)
class LearnerView:
    """A learner's weights on a board, the move that it chose, and that move's new weight."""

    state: Marks
    weights: dict[int, int]
    chances: dict[int, float]
    caption: str
    move: int | None = None
    after: int | None = None
    reward: int | None = None

    @classmethod
    def of(cls, brain: Brain, state: Marks, caption: str, move: int | None = None) -> "LearnerView":
        return cls(state, brain.weights(state), brain.chances(state), caption, move)

    def rewarded(self, result: str, reward: int, after: int) -> "LearnerView":
        caption = f"{result}: {reward:+} on each move"
        return replace(self, caption=caption, reward=reward, after=after)


def openings(brain: Brain) -> list[LearnerView]:
    """The first learner's first move, and the second's answer to the likeliest one."""
    first = LearnerView.of(brain, GAME.start(), "its opening")
    likeliest = max(first.chances, key=lambda cell: (first.chances[cell], cell == 4))
    return [first, LearnerView.of(brain, GAME.play(GAME.start(), likeliest), "its reply")]


@dataclass(frozen=True)
class Count:
    """Games as one party saw them."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    @classmethod
    def of(cls, winner: Player | None, side: Player) -> "Count":
        if winner is None:
            return cls(drawn=1)
        return cls(won=1) if winner == side else cls(lost=1)

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    def __add__(self, other: "Count") -> "Count":
        return Count(self.won + other.won, self.drawn + other.drawn, self.lost + other.lost)


@dataclass
class History:
    """Results, and each learner's chance of being beaten, as they changed."""

    risks: list[tuple[float, ...]]
    results: list[Count] = field(default_factory=list)

    @property
    def games(self) -> int:
        return sum(count.games for count in self.results)

    @property
    def ends(self) -> list[int]:
        """The games played by the end of each result."""
        return list(accumulate(count.games for count in self.results))

    def add(self, count: Count, risks: tuple[float, ...]) -> None:
        if self.results and self.results[-1].games < _SPAN * self.games:
            self.results[-1] += count
            self.risks[-1] = risks
        elif count.games:
            self.results.append(count)
            self.risks.append(risks)


class Batch(NamedTuple):
    brain: Brain
    games_each: int
    """The games that each learner played."""
    results: Count
    risks: tuple[float, ...]
    sample: str
    speed: float
    """Games a second."""


async def batches(
    engine: Engine, timer: Timer, brain: Brain, partner: str, rewards: Rewards, rng: random.Random
) -> AsyncIterator[Batch]:
    """Train a copy of the brain for as long as more is asked for."""
    games, packed = _FIRST_BATCH, brain.pack()
    amounts = rewards.win, rewards.draw, rewards.loss
    while True:
        began = timer.now()
        done = await engine.train(Train(packed, games, partner, amounts, rng.getrandbits(32)))
        packed, count = done.brain, Count(*done.count)
        speed = count.games / max(timer.now() - began, _FRAME_SECONDS)
        yield Batch(Brain.unpack(packed), games, count, done.risks, done.sample, speed)
        await timer.sleep(max(0.0, began + _FRAME_SECONDS - timer.now()))
        growth = min(_GROWTH, BATCH_SECONDS / max(done.seconds, 0.001))
        games = max(_FIRST_BATCH, min(MAX_BATCH_GAMES, round(games * growth)))
