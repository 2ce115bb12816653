"""What an engine can be asked to do. A job takes its `Context` and the request's arguments."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import Event
from typing import Any

from inarow import Agent, Budget, Game, InarowError, Limits, Match, kernels, load_agent, load_game
from inarow.agents.external import External, command_of
from inarow.analysis.analyst import REVIEW_LIMITS, analyst
from inarow.packing import pack_thought
from inarow.spec import split_spec
from inarow_tui.engine.warmup import Warmup
from inarow_tui.engine.wire import Message
from inarow_tui.lab.job import train_batch

PONDER_SECONDS = 20.0
"""After that the engine rests, rather than run a core flat out beside an empty chair."""


@dataclass(frozen=True)
class Context:
    stop: Event
    report: Callable[[Any], None]
    warmup: Warmup
    programs: Sequence[str]

    def prepare(self, game: Game, player: str) -> None:
        """Wait for the kernels that `player` needs, if any, for as long as the job is wanted."""
        needed = kernels.needed_by(game, split_spec(player)[0])
        if needed and not self.warmup.wait_for(game.kernel, self.stop):
            raise InarowError("stopped")


_game = lru_cache(maxsize=16)(load_game)


@lru_cache(maxsize=3)
def _agent(game: str, player: str | None, side: int) -> Agent:
    """Agents outlive a request, so that their tables and trees serve the next move."""
    if player is None:
        return analyst(_game(game))
    if (command := command_of(player)) is not None:
        return External(_game(game), command)
    return load_agent(player, _game(game))


def think(
    context: Context,
    game: str,
    position: str,
    player: str | None,
    seed: int,
    review: bool,
    most_seconds: float | None = None,
) -> Message:
    """A move by `player`, or with None the best engine's score for every move."""
    match = Match(_game(game), position)
    if command_of(player or "") not in (None, *context.programs):
        raise InarowError("a program plays only if inarow play names it")
    context.prepare(match.game, player or "analyst")
    agent = _agent(game, player, 0 if player is None else match.turn)
    agent.follow(match)
    agent.random.seed(seed)
    limits = REVIEW_LIMITS if review else agent.limits
    if most_seconds:
        limits = replace(limits, time=min(limits.time or most_seconds, most_seconds))
    thought = agent.think(
        match.state,
        limits,
        stop=context.stop,
        progress=lambda so_far: context.report(pack_thought(match.game, so_far)),
    )
    return pack_thought(match.game, thought)


def ponder(context: Context, game: str, position: str, player: str) -> None:
    """Let `player` think while its opponent is to move. Any other request stops this one."""
    match = Match(_game(game), position)
    context.prepare(match.game, player)
    budget = Budget(Limits(time=PONDER_SECONDS), context.stop)
    _agent(game, player, match.turn.other).ponder(match.state, budget)


JOBS: dict[str, Callable[..., Any]] = {"think": think, "ponder": ponder, "train": train_batch}
