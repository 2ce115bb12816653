"""Playing one game of a tournament."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from inarow.agent import Agent, Stop
from inarow.arena.schedule import Pairing, with_tuples
from inarow.ending import Termination
from inarow.errors import InarowError, one_line
from inarow.game import PLAYERS, WINS, Game, Player
from inarow.match import Match
from inarow.referee import Referee
from inarow.registry import load_agent, load_game

Load: TypeAlias = Callable[[str, Game, int], Agent]

MAX_MOVES = 1000
STOPPED = "*"


@dataclass(frozen=True)
class Result:
    """One game. `result` is `1-0`, `0-1`, `1/2-1/2`, or `*` if it was stopped.

    `moves` include the opening; `seconds` and `turns`, each side's own thinking, do not.
    `ended_by` is how it ended, and `termination` says so in words unless the rules ended it.
    `fault` is what a player that forfeited did wrong.
    """

    pairing: Pairing
    moves: tuple[str, ...]
    result: str
    seconds: tuple[float, float]
    turns: tuple[int, int]
    termination: str = ""
    ended_by: Termination | None = None
    fault: str = ""

    def __post_init__(self) -> None:
        if self.ended_by is not None:
            ended_by = Termination(self.ended_by)
        elif self.result == STOPPED:
            ended_by = None
        elif not self.termination:
            ended_by = Termination.RULES
        else:  # Made or packed by a caller who knows only these two early ends.
            ended_by = Termination.MOVE_LIMIT if self.winner is None else Termination.FORFEIT
        object.__setattr__(self, "ended_by", ended_by)

    @property
    def winner(self) -> Player | None:
        return next((side for side in PLAYERS if str(WINS[side]) == self.result), None)

    @property
    def forfeiter(self) -> Player | None:
        """The side that lost by forfeit, if one did."""
        if self.ended_by is Termination.FORFEIT and self.winner is not None:
            return self.winner.other
        return None

    def pack(self) -> dict[str, Any]:
        """The result as JSON values."""
        values = {k: list(v) if isinstance(v, tuple) else v for k, v in vars(self).items()}
        return values | {"pairing": self.pairing.pack()}

    @classmethod
    def unpack(cls, packed: dict[str, Any]) -> Result:
        values = with_tuples(packed)
        return cls(Pairing.unpack(values.pop("pairing")), **values)


def play_pairing(pairing: Pairing, load: Load = load_agent, stop: Stop | None = None) -> Result:
    """Play the game with fresh agents, so that it owes nothing to the games before it."""
    game = load_game(pairing.game)
    referee = Referee(Match(game), max_moves=MAX_MOVES)
    for word in pairing.opening:
        referee.play(word)
    with ExitStack() as stack:
        agents = []
        for side in PLAYERS:
            try:
                agents.append(load(pairing.players[side], game, 2 * pairing.seed + side))
            except (Exception, SystemExit) as error:
                if not (referee.ending or _is_set(stop)):
                    referee.forfeit(side, _reason(error))
                break
            stack.callback(_close, agents[side])
            agents[side].follow(referee.match)
        _play_out(referee, agents, stop)
    return _result(pairing, referee)


def _play_out(referee: Referee, agents: list[Agent], stop: Stop | None) -> None:
    match, began = referee.match, time.perf_counter()
    while not (referee.ending or _is_set(stop)):
        try:
            move = agents[match.turn].think(match.state, stop=stop).move
            if not _is_set(stop):  # A search that was cut short must not decide a game.
                referee.play(move, time.perf_counter() - began)
        except (Exception, SystemExit) as error:
            if not _is_set(stop):
                referee.forfeit(match.turn, _reason(error))


def _result(pairing: Pairing, referee: Referee) -> Result:
    match, ending = referee.match, referee.ending
    seconds, turns = [0.0, 0.0], [0, 0]
    for state, took in list(zip(match.states, referee.times, strict=False))[len(pairing.opening) :]:
        side = match.game.turn(state)
        seconds[side] += took
        turns[side] += 1
    effort = (seconds[0], seconds[1]), (turns[0], turns[1])
    if ending is None:
        return Result(pairing, match.notation, STOPPED, *effort, "stopped")
    words = ending.describe(match.game.sides, match.game.sides)
    fault = ending.detail if ending.termination is Termination.FORFEIT else ""
    outcome = str(ending.outcome)
    return Result(pairing, match.notation, outcome, *effort, words, ending.termination, fault)


def _is_set(stop: Stop | None) -> bool:
    return stop is not None and stop.is_set()


def _close(agent: Agent) -> None:
    with suppress(Exception):  # The game is over, and its result stands.
        agent.close()


def _reason(error: BaseException) -> str:
    text = str(error) if isinstance(error, InarowError) else f"{type(error).__name__}: {error}"
    return one_line(text)
