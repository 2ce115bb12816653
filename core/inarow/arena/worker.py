"""Playing one game of a tournament."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from inarow.agent import Agent, Stop
from inarow.arena.schedule import Pairing, with_tuples
from inarow.errors import InarowError, one_line
from inarow.game import DRAW, PLAYERS, WINS, Game, Player
from inarow.match import Match
from inarow.registry import load_agent, load_game

Load: TypeAlias = Callable[[str, Game, int], Agent]

MAX_MOVES = 1000
STOPPED = "*"


@dataclass(frozen=True)
class Result:
    """One game. `result` is `1-0`, `0-1`, `1/2-1/2`, or `*` if it was stopped.

    `moves` include the opening; `seconds` and `turns`, each side's own thinking, do not.
    `termination` is the reason for an end that the rules did not bring.
    """

    pairing: Pairing
    moves: tuple[str, ...]
    result: str
    seconds: tuple[float, float]
    turns: tuple[int, int]
    termination: str = ""

    @property
    def winner(self) -> Player | None:
        return next((side for side in PLAYERS if str(WINS[side]) == self.result), None)

    @property
    def forfeiter(self) -> Player | None:
        """The side that lost by forfeit, if one did."""
        return self.winner.other if self.termination and self.winner is not None else None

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
    match = Match(game)
    for word in pairing.opening:
        match.play(word)
    seconds, turns = [0.0, 0.0], [0, 0]

    def ended(result: object, termination: str = "") -> Result:
        moves = tuple(map(game.format_move, match.moves))
        times, counts = (seconds[0], seconds[1]), (turns[0], turns[1])
        return Result(pairing, moves, str(result), times, counts, termination)

    def stopped() -> bool:
        return stop is not None and stop.is_set()

    def forfeited(side: Player, error: BaseException) -> Result:
        if stopped():
            return ended(STOPPED, "stopped")
        return ended(WINS[side.other], f"{game.sides[side]} forfeits: {_reason(error)}")

    with ExitStack() as stack:
        agents = []
        for side in PLAYERS:
            try:
                agents.append(load(pairing.players[side], game, 2 * pairing.seed + side))
            except (Exception, SystemExit) as error:
                return forfeited(side, error)
            stack.callback(_close, agents[side])
            agents[side].follow(match)
        while match.outcome is None:
            if len(pairing.opening) + sum(turns) >= MAX_MOVES:
                return ended(DRAW, f"no result after {MAX_MOVES:,} moves")
            side, began = match.turn, time.perf_counter()
            try:
                move = agents[side].think(match.state, stop=stop).move
                if stopped():  # A search that was cut short must not decide a game.
                    return ended(STOPPED, "stopped")
                match.play(move)
            except (Exception, SystemExit) as error:
                return forfeited(side, error)
            seconds[side] += time.perf_counter() - began
            turns[side] += 1
        return ended(match.outcome)


def _close(agent: Agent) -> None:
    with suppress(Exception):  # The game is over, and its result stands.
        agent.close()


def _reason(error: BaseException) -> str:
    text = str(error) if isinstance(error, InarowError) else f"{type(error).__name__}: {error}"
    return one_line(text)
