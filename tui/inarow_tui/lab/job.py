"""One batch of training, as the engine runs it. Nothing is kept between batches."""

from random import Random
from time import monotonic
from typing import TYPE_CHECKING, Any

from inarow import Match, Player
from inarow.learning import Brain, BrainError, Rewards, beatable, partner_move, train
from inarow_tui.engine.wire import Message
from inarow_tui.lab.snapshot import GAME

if TYPE_CHECKING:
    from inarow_tui.engine.jobs import Context

MOST_GAMES = 100_000


def train_batch(
    context: "Context", brain: Any, games: int, against: str, rewards: list[int], seed: int
) -> Message:
    """The count is of wins, draws and losses: in self-play the first learner's, else of both."""
    if type(games) is not int or not 0 < games <= MOST_GAMES:
        raise BrainError(f"a batch is from 1 to {MOST_GAMES:,} games")
    learners, began = Brain.unpack(brain), monotonic()
    training = train(learners, games, against, Rewards(*rewards), seed, context.stop)
    seconds = monotonic() - began
    sides = [Player.FIRST] if against == "self" else Player
    return {
        "brain": learners.pack(),
        "count": [sum(counts) for counts in zip(*map(training.results, sides), strict=True)],
        "risks": [beatable(learners, side) for side in Player],
        "sample": _sample(learners, against, Random(seed)),
        "seconds": seconds,
    }


def _sample(brain: Brain, against: str, rng: Random) -> str:
    """A game such as those just played, to show. It teaches nothing."""
    match, learner = Match(GAME), rng.choice(list(Player))
    while not match.outcome:
        player = "self" if match.turn == learner else against
        match.play(partner_move(player, brain, match.state, rng))
    return match.position
