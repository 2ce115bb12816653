"""The rules of Gomoku. A move is a cell's number in reading order, or under Swap2 a colour.

A state is Black's stones and White's, each with a bit for a cell. Under Swap2 it has a third part:
the seat that plays Black, or None until that is chosen. A `Player` is then a seat and not a colour,
but the colour of the next stone always follows from the count, since Black and White alternate.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any

from inarow.errors import BoardError, SpecError
from inarow.game import DRAW, PLAYERS, WINS, Outcome, Player
from inarow.games.gomoku.kit import kit_for
from inarow.games.gomoku.renju import Foul, forbidden
from inarow.games.lines.geometry import Place, geometry
from inarow.games.lines.rules import size_options
from inarow.games.notation import MARKS, impossible, last_mover, lettered_diagram, parse_rows
from inarow.games.tictactoe import TicTacToe
from inarow.kit import GameKit
from inarow.spec import Option
from inarow.wording import quoted

Stones = tuple[Any, ...]

BLACK, WHITE = PLAYERS
"""The colours. They are also the players, unless the second seat has taken Black under Swap2."""
COLOURS = ("black", "white")
SIZE, MIN_SIZE, MAX_SIZE = 15, 9, 20
RULE = Option(
    "rule",
    str,
    "freestyle",
    "Rule",
    {"freestyle": "five or more", "standard": "exactly five", "renju": "Renju"},
)
OPENING = Option("opening", str, "free", "Opening", {"free": "free", "swap2": "Swap2"})
_SIZE = Option("size", int, SIZE, "Size", low=MIN_SIZE, high=MAX_SIZE, steps=(9, 13, 15, 19, 20))
_OPENING_SEATS = (0, 0, 0, 1, 1, 0)
"""Under Swap2, who acts when so many stones are down and the colours are not chosen."""
_CHOICES_AT = (3, 5)
_BLACK_SEATS = {"first": Player.FIRST, "second": Player.SECOND, "-": None}
"""What follows the colon of a board under Swap2."""

_WINNING = {
    "freestyle": "Five or more of your stones in a row, across, down or diagonally, win.",
    "standard": "Exactly five of your stones in a row, across, down or diagonally, win. Six or "
    "more may be played, and do not win.",
    "renju": "Five of your stones in a row, across, down or diagonally, win, and for White so do "
    "more. Unless it makes five, Black may not play a stone that makes six or more in a row, two "
    "fours at once, or two open threes at once.",
}
_SWAP2 = (
    "Swap2 makes the start fair. The first player places three stones: black, white and black. The "
    "second takes Black or White, or else places a white stone and a black one and lets the first "
    "choose. White then moves."
)


class Gomoku(TicTacToe):
    _shipped = True
    name = "gomoku"
    board_style = "stones"
    title = "Gomoku"
    summary = "Five or more in a row on a board of 15 by 15."
    sides = ("Black", "White")
    options = (RULE, _SIZE, OPENING)
    presets = {
        "Freestyle": "gomoku",
        "Standard with Swap2": "gomoku:rule=standard,opening=swap2",
        "Renju": "gomoku:rule=renju",
    }
    small = solved = False
    _sizes = size_options(TicTacToe.geometry, 3, MAX_SIZE)

    def __init__(self, rule: str = "freestyle", size: int = SIZE, opening: str = "free") -> None:
        self.rule, self.opening = RULE.parse(rule), OPENING.parse(opening)
        self.size: int = _SIZE.parse(str(size))
        if self.rule == "renju" and self.size != SIZE:
            raise SpecError(f"Renju is played on {SIZE}x{SIZE} only")
        super().__init__(self.size, self.size, 5)
        self.swap2 = self.opening == "swap2"
        self.choices: tuple[int, int] = (self.size**2, self.size**2 + 1)
        """The moves that take Black and White."""
        self._exact = (self.rule != "freestyle", self.rule == "standard")
        """For each colour, whether six in a row fail to win."""
        if self.swap2:
            self.colour_names, self.sides = self.sides, ("First", "Second")
        self.title = self._title()
        self.summary = self._summary()
        turns = "Black and White take turns to place a stone on an empty point. Black starts."
        ending = f"{_WINNING[self.rule]} If there is no move left, the game is a draw."
        self.rules = "\n\n".join([turns, ending, *[_SWAP2] * self.swap2])

    def _title(self) -> str:
        names = {"standard": f"Standard {type(self).title}", "renju": "Renju"}
        size = "" if self.size == SIZE else f" {self.size}x{self.size}"
        return f"{names.get(self.rule, type(self).title)}{size}{' with Swap2' * self.swap2}"

    def _summary(self) -> str:
        if self.rule == "renju":
            return "Five in a row, but Black may not make a double three, a double four or six."
        row = "Exactly five in a row" if self.rule == "standard" else "Five or more in a row"
        if self.swap2:
            return f"{row}. One player lays three stones; the other picks a colour."
        return f"{row} on a board of {self.size} by {self.size}."

    @property
    def kit(self) -> GameKit:
        return kit_for(self.rule, self.size, self.swap2)

    @cached_property
    def cells(self) -> int:  # type: ignore[override]
        return 0 if self.swap2 else self.size**2  # A choice of colour fills no cell.

    def start(self) -> Stones:
        return (0, 0, None) if self.swap2 else (0, 0)

    def colour_to_move(self, state: Stones) -> Player:
        """That of the next stone, whoever places it."""
        return PLAYERS[(state[0] | state[1]).bit_count() & 1]

    def seat_of(self, state: Stones, colour: Player) -> Player | None:
        """Who plays a colour. None under Swap2 until that is chosen."""
        if not self.swap2:
            return colour
        return None if state[2] is None else PLAYERS[state[2] ^ colour]

    def colour_chosen(self, state: Stones, side: Player) -> Player | None:
        return self.seat_of(state, side)  # Seats and colours are either the same or swapped.

    def turn(self, state: Stones) -> Player:
        count = (state[0] | state[1]).bit_count()
        if not self.swap2:
            return PLAYERS[count & 1]
        return PLAYERS[_OPENING_SEATS[count] if state[2] is None else state[2] ^ count & 1]

    def moves(self, state: Stones) -> tuple[int, ...]:
        taken = state[0] | state[1]
        if self.swap2 and state[2] is None and taken.bit_count() in _CHOICES_AT:
            may_place = taken.bit_count() == _CHOICES_AT[0]
            return (*self.choices, *(self._known.free_cells(taken) if may_place else ()))
        if self._winning_colour(state) is not None:
            return ()
        free, fouls = self._known.free_cells(taken), self.forbidden_points(state)
        return tuple(cell for cell in free if cell not in fouls) if fouls else free

    def forbidden_points(self, state: Stones) -> dict[int, Foul]:
        """The empty cells on which the side to move may not play, each with its foul."""
        if self.rule != "renju" or self.colour_to_move(state) is not BLACK:
            return {}
        return forbidden(self.size, state[0], state[1])

    def play(self, state: Stones, move: int) -> Stones:
        black, white, *seat = state
        if move in self.choices:
            return black, white, self.turn(state) ^ self.choices.index(move)
        if (black | white).bit_count() & 1:
            return black, white | 1 << move, *seat
        return black | 1 << move, white, *seat

    def outcome(self, state: Stones) -> Outcome | None:
        if (colour := self._winning_colour(state)) is not None:
            return WINS[state[2] ^ colour if self.swap2 else colour]
        black, white = state[:2]
        free = self.size**2 - (black | white).bit_count()
        # Every forbidden point is within two steps of a black stone, which is quicker to test.
        if self.rule == "renju" and self.within((black, 0), 2) | white == self.geometry.board:
            free -= len(self.forbidden_points(state))
        return None if free else DRAW

    def _winning_colour(self, state: Stones) -> Player | None:
        for colour in PLAYERS:
            if self._known.has_line(state[colour]) and self._fives(state[colour], colour):
                return colour
        return None

    def _fives(self, stones: int, colour: Player) -> int:
        """Those of a colour's stones that are in a winning row."""
        return self.geometry.cells_in_lines(stones, exact=self._exact[colour])

    def five_points(self, state: Stones, colour: Player) -> list[int]:
        """The empty cells on which a colour would win at once."""
        own = state[colour]
        near = self.cells_in(self.geometry.threats(own, state[0] | state[1]))
        return [cell for cell in near if self._fives(own | 1 << cell, colour)]

    def within(self, state: Stones, steps: int) -> int:
        """The cells that are at most so many steps from a stone, as bits."""
        cells: int = state[0] | state[1]
        for _ in range(steps):
            cells = self._known.around(cells)
        return cells

    def cells_in(self, cells: int) -> tuple[int, ...]:
        """The numbers of the bits."""
        return self._known.free_cells(self.geometry.board ^ cells)

    def _four_points(self, state: Stones, colour: Player) -> tuple[int, ...]:
        """The empty cells on lines in which a colour has three stones and the other has none."""
        cells = 0
        for *_, three in self.geometry.cells_with_company(state[colour], state[1 - colour], 3):
            cells |= three
        return self.cells_in(cells & ~(state[0] | state[1]))

    def _has_open_three(self, state: Stones, colour: Player) -> bool:
        """Whether one more stone would give a colour two ways to make five."""
        for cell in self._four_points(state, colour):
            after = [state[0], state[1]]
            after[colour] |= 1 << cell
            if len(self.five_points(tuple(after), colour)) > 1:
                return True
        return False

    def evaluate(self, state: Stones) -> float:
        seat = self.seat_of(state, BLACK)
        return 0 if seat is None else super().evaluate(state[:2]) * (-1 if seat else 1)

    def moves_to_search(self, state: Stones) -> tuple[int, ...]:
        """A win or a block; against an open three, its defences and fours; else cells by stones."""
        taken, own = state[0] | state[1], self.colour_to_move(state)
        if self.seat_of(state, own) is None and taken.bit_count() in _CHOICES_AT:
            return self.choices
        if not taken:
            return (self.move_at(self.size // 2, self.size // 2),)
        cells = self.five_points(state, own) or self.five_points(state, own.other)
        if not cells and self._has_open_three(state, own.other):
            near = self._four_points(state, own.other)
            blocks = [c for c in near if not self._has_open_three(self.play(state, c), own.other)]
            cells = list(dict.fromkeys([*blocks, *self._four_points(state, own)]))
        fouls = self.forbidden_points(state)
        near = self.cells_in(self.within(state, 1) & ~taken)
        return tuple(cell for cell in cells or near if cell not in fouls)

    def format_move(self, move: int) -> str:
        if move in self.choices:
            return COLOURS[self.choices.index(move)]
        return super().format_move(move)

    def parse_move(self, text: str) -> int:
        word = text.strip().lower()
        if self.swap2 and word in COLOURS:
            return self.choices[COLOURS.index(word)]
        return super().parse_move(text)

    def why_illegal(self, state: Stones, move: int) -> str:
        if self.swap2 and move in self.choices:
            if state[2] is not None:
                return "the colours are chosen already"
            return "a colour is chosen after the third stone or the fifth"
        if self.moves(state) == self.choices:
            return "a colour must be chosen now: black or white"
        if foul := self.forbidden_points(state).get(move):
            article = "an" if foul is Foul.OVERLINE else "a"
            return f"{self.format_move(move)} is forbidden to Black: it makes {article} {foul}"
        return super().why_illegal(state, move)

    def format_board(self, state: Stones) -> str:
        """Under Swap2 it ends with the seat that has Black: `:first`, `:second`, or `:-`."""
        rows = super().format_board(state)
        if not self.swap2:
            return rows
        return f"{rows}:{next(word for word, seat in _BLACK_SEATS.items() if seat == state[2])}"

    def count_stones(self, state: Stones) -> int:
        return int((state[0] | state[1]).bit_count())

    def parse_board(self, text: str) -> Stones | None:
        rows, _, ending = text.partition(":") if self.swap2 else (text, "", "")
        if (marks := parse_rows(rows, self.size, self.size)) is None:
            return None
        black, white = (sum(1 << n for n, m in enumerate(marks) if m == mark) for mark in MARKS)
        self._check_last_move((black, white), PLAYERS[MARKS.index(last_mover(marks))])
        if not self.swap2:
            return black, white
        if ending.lower() not in _BLACK_SEATS:
            raise BoardError(
                "under Swap2 a board ends with who has Black, :first or :second, or with :- if "
                f"that is not chosen yet{f', not {quoted(ending)}' if ending else ''}"
            )
        seat, count = _BLACK_SEATS[ending.lower()], (black | white).bit_count()
        if count > _CHOICES_AT[1] if seat is None else count < _CHOICES_AT[0]:
            raise impossible("the colours are chosen after the third stone or the fifth")
        return black, white, seat

    def _check_last_move(self, state: Stones, mover: Player) -> None:
        """Refuse a board on which the game must have ended before its last stone."""
        if self._fives(state[mover.other], mover.other):
            if self._fives(state[mover], mover):
                raise impossible("both x and o have a line")
            raise impossible(f"{MARKS[mover.other]} has a line, but {MARKS[mover]} has moved since")
        own = state[mover]
        winners = self.cells_in(self._fives(own, mover))
        if winners and all(self._fives(own ^ 1 << cell, mover) for cell in winners):
            raise impossible(
                f"no single last move can have made every line that {MARKS[mover]} has"
            )
        overline = geometry(self.size, self.size, 6, False).has_line(state[BLACK])
        if self.rule == "renju" and overline and not self._fives(state[BLACK], BLACK):
            raise impossible("Black has six in a row, which Renju forbids")

    def describe(self, state: Stones) -> str:
        return lettered_diagram(TicTacToe.format_board(self, state))

    def winning_cells(self, state: Stones) -> set[Place]:
        return self.geometry.places_in(self._fives(state[0], BLACK) | self._fives(state[1], WHITE))

    def threat_cells(self, state: Stones, side: Player) -> set[Place]:
        """Here, as for `owner_at`, a `Player` stands for a colour."""
        return set(map(self._place, self.five_points(state, side)))
