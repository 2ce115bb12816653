"""`inarow gomocup`: one of our players as a brain for a Gomocup manager, such as Piskvork."""

import math
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

import typer

from inarow import Agent, InarowError, Match, load_agent, load_game
from inarow.bots.gomocup import RULE_NUMBERS, SWAP, format_cell, parse_cells
from inarow.engine.warmup import Warmup
from inarow.games.gomoku.rules import BLACK, WHITE, Gomoku, Stones
from inarow.referee import think_time
from inarow.registry import resolve_agent
from inarow.search.compiled import package_for
from inarow.search.tactics import timed_move
from inarow.wording import one_line, quoted
from inarow_tui.cli.lines import protocol_lines
from inarow_tui.cli.options import Seed, require_agent

_MARGIN = 0.03
"""Seconds of a turn, but at most half of it, that are kept for the answer to arrive."""
_STAND_IN_SECONDS = 0.3
_MOVES_LEFT = 20
"""A game's clock is shared out as if so many moves were always still to come."""
_CONTINUOUS, _RENJU, _EXACTLY_FIVE, _CARO = 2, 4, 1, 8


def gomocup(
    player: Annotated[
        str, typer.Argument(metavar="[PLAYER]", help="A level or an agent.")
    ] = "master",
    seed: Seed = None,
) -> None:
    """Play Gomoku as a brain for a Gomocup manager."""
    require_agent(player)
    brain, lines = _Brain(player, seed), protocol_lines()
    for line in lines:
        command, _, rest = line.partition(" ")
        if command.upper() == "END":
            return
        try:
            answer = brain.answer(command.upper(), rest.strip(), lines)
        except InarowError as error:
            answer = f"ERROR {one_line(str(error))}"
        if answer:
            print(answer, flush=True)


@dataclass(frozen=True)
class _Deadline:
    moment: float

    def is_set(self) -> bool:
        return time.monotonic() >= self.moment


class _Brain:
    """Until the engine is loaded, or compiled in another process, a short search moves for it."""

    def __init__(self, player: str, seed: int | None) -> None:
        game = load_game("gomoku")
        resolve_agent(player, game)
        self._player, self._seed = player, seed
        self._package, self._warmup = package_for(game, player), Warmup(_announce)
        self._agents: dict[str, Agent] = {}
        self._size = 0
        self._info: dict[str, int] = {}
        self._stones: dict[int, bool] = {}
        """For each cell that has a stone, whether it is the brain's own."""
        self._asked = time.monotonic()
        self._is_ready(self._asked)

    def answer(self, command: str, rest: str, lines: Iterator[str]) -> str:
        """`lines` gives the rest of a command that has several."""
        self._asked = time.monotonic()
        match command:
            case "START":
                self._size = Gomoku(size=_number(rest)).size
                return self.answer("RESTART", "", lines)
            case "RESTART":
                self._stones.clear()
                return "OK"
            case "INFO":
                name, _, value = rest.partition(" ")
                if value.strip().isdecimal():
                    self._info[name.lower()] = _number(value)
                return ""
            case "ABOUT":
                from importlib.metadata import version

                return f'name="inarow", version="{version("inarow")}"'
            case "BEGIN":
                return self._move()
            case "TURN":
                self._put(rest, own=False)
                return self._move()
            case "BOARD":
                self._read_board(_until_done(lines))
                return self._move()
            case "SWAP2BOARD":
                return self._open(_until_done(lines))
            case "TAKEBACK":
                if self._stones.pop(self._cell(rest), None) is None:
                    raise InarowError(f"there is no stone on {rest}")
                return "OK"
        return f"UNKNOWN {quoted(command)} is not a command of this brain"

    def _game(self, opening: str = "free") -> Gomoku:
        if not self._size:
            raise InarowError("START must come first")
        bits = self._info.get("rule", 0)
        if bits & (_CONTINUOUS | _CARO):
            raise InarowError("this brain plays rules 0, 1 and 4 only")
        number = _RENJU if bits & _RENJU else bits & _EXACTLY_FIVE
        rule = next(name for name, known in RULE_NUMBERS.items() if known == number)
        return Gomoku(rule, self._size, opening)

    def _cell(self, text: str) -> int:
        cell, *more = parse_cells(self._game(), text)
        if more:
            raise InarowError(f"{quoted(text)} is more than one cell")
        return cell

    def _put(self, text: str, own: bool) -> None:
        if (cell := self._cell(text)) in self._stones:
            raise InarowError(f"{text} is taken")
        self._stones[cell] = own

    def _read_board(self, fields: list[str]) -> None:
        self._stones.clear()
        for field in fields:
            cell, _, owner = field.rpartition(",")
            if owner.strip() not in ("1", "2"):
                raise InarowError(f"{quoted(field)} is not X,Y,1 or X,Y,2")
            self._put(cell, own=owner.strip() == "1")

    def _move(self) -> str:
        game = self._game()
        own, other = (
            sum(1 << cell for cell, mine in self._stones.items() if mine is whose)
            for whose in (True, False)
        )
        if (lead := other.bit_count() - own.bit_count()) not in (0, 1):
            raise InarowError("by the counts of the stones it is not this brain's turn")
        move = self._choose(game, (other, own) if lead else (own, other), self._seconds())
        self._stones[move] = True
        return format_cell(game, move)

    def _open(self, cells: list[str]) -> str:
        """Swap2: propose three stones; or take Black, take White and move, or add two stones."""
        if len(cells) not in (0, 3, 5):
            raise InarowError("SWAP2BOARD has no stones, three or five")
        game = self._game("swap2")
        match, seconds = Match(game), self._seconds()
        for cell in cells:
            match.play(self._cell(cell))
        seat, before = match.turn, len(match.moves)
        while match.turn == seat:
            match.play(self._choose(game, match.state, seconds and seconds / 3))
        own = BLACK if game.seat_of(match.state, BLACK) == seat else WHITE
        # If the other side has yet to choose, the manager sends the whole board next.
        self._stones = {
            cell: colour is own
            for colour in (BLACK, WHITE)
            for cell in game.cells_in(match.state[colour])
        }
        stones = [move for move in match.moves[before:] if move not in game.choices]
        return " ".join(format_cell(game, stone) for stone in stones) or SWAP

    def _seconds(self) -> float | None:
        """For this turn, or None if the manager has set no limit."""
        limits = []
        if "timeout_turn" in self._info:
            turn = self._info["timeout_turn"] / 1000
            limits.append(max(0.001, turn - min(_MARGIN, turn / 2)))
        if match := self._info.get("timeout_match"):
            limits.append(think_time(self._info.get("time_left", match) / 1000, 0, _MOVES_LEFT))
        return min(limits, default=None)

    def _is_ready(self, by: float) -> bool:
        return self._package is None or self._warmup.wait_for(self._package, _Deadline(by))

    def _choose(self, game: Gomoku, state: Stones, seconds: float | None) -> int:
        if not game.moves(state):
            raise InarowError("the game is over")
        end = math.inf if seconds is None else self._asked + seconds
        spare = _STAND_IN_SECONDS if seconds is None else min(_STAND_IN_SECONDS, seconds / 4)
        if self._is_ready(end - 2 * spare):
            if game.spec not in self._agents:
                self._agents = {game.spec: load_agent(self._player, game, self._seed)}
            agent = self._agents[game.spec]
            limits = agent.limits
            if seconds is not None:
                own = limits.time if "time=" in self._player and limits.time else math.inf
                limits = replace(limits, time=max(0.001, min(own, end - time.monotonic())))
            thought = agent.think(state, limits, stop=_Deadline(end), every_move=False)
        else:
            thought = timed_move(game, state, spare, seed=self._seed)
        self._asked = time.monotonic()
        return int(thought.move)


def _number(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 20:
        raise InarowError(f"{quoted(text)} is not a whole number")
    return int(text)


def _until_done(lines: Iterator[str]) -> list[str]:
    fields: list[str] = []
    for line in lines:
        if line.upper() == "DONE":
            return fields
        if len(fields) < 1000:  # More than any board holds, so one of them is refused.
            fields.append(line)
    raise InarowError("the input ended before DONE")


def _announce(status: str) -> None:
    if status:
        print(status, file=sys.stderr)
