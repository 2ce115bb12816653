"""Tic-tac-toe at any size.

A move is a cell's number in reading order, from 0. A state is the cells of X and the cells of O,
each with a bit for a move.
"""

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import compress

from inarow.errors import NotationError
from inarow.game import DRAW, PLAYERS, WINS, Outcome, Player, cell_name
from inarow.games.lines.geometry import Geometry, Place, geometry
from inarow.games.lines.rules import LineGame, size_options
from inarow.games.notation import (
    lettered_diagram,
    parse_cell,
    parse_free_board,
    plain_diagram,
    split_cells,
)
from inarow.games.square import PLACE_NUMBERS, PLACE_WORDS
from inarow.games.tictactoe.kit import LARGE, SOLVED, STANDARD
from inarow.kit import GameKit
from inarow.wording import number_word, quoted

Marks = tuple[int, int]

_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")
_SOLVED_CELLS = 12
_NARROW_CELLS = 25
"""On a board of no more cells, every move is a candidate."""


class _Memo:
    """The answers that a search asks for over and over. At 3x3, all of them come to be kept."""

    def __init__(self, shape: Geometry) -> None:
        self.shape = shape
        self._left_edge = shape.bits((0, row) for row in range(shape.height))
        self._right_edge = self._left_edge << shape.width - 1
        self.has_line: Callable[[int], bool] = lru_cache(1 << 10)(shape.has_line)
        self.free_cells: Callable[[int], tuple[int, ...]] = lru_cache(1 << 10)(self._free_cells)
        self.worth: Callable[[int, int], float] = lru_cache(1 << 14)(self._worth)

    def __reduce__(self) -> tuple[object, ...]:
        return _memo, (self.shape,)

    def around(self, cells: int) -> int:
        """The cells and all that touch them."""
        cells |= (cells & ~self._left_edge) >> 1 | (cells & ~self._right_edge) << 1
        return (cells | cells >> self.shape.width | cells << self.shape.width) & self.shape.board

    def _free_cells(self, taken: int) -> tuple[int, ...]:
        free = f"{self.shape.board ^ taken:b}".encode().translate(_DIGIT_VALUES)
        return tuple(compress(range(len(free)), reversed(free)))

    def _worth(self, own: int, other: int) -> float:
        worth = 0.0
        for lines in self.shape.open_lines(own, other):
            worth = worth / 10 + 100 * lines
        return worth


@cache
def _memo(shape: Geometry) -> _Memo:
    return _Memo(shape)


def _rules(connect: int, longer: bool) -> str:
    return (
        "X and O take turns to mark an empty cell. X starts.\n\n"
        f"{number_word(connect).capitalize()}{' or more' if longer else ''} of your marks in a "
        "row, across, down or diagonally, win. A full board with no such line is a draw."
    )


class TicTacToe(LineGame):
    _shipped = True
    name = "tictactoe"
    title = "Tic-tac-toe"
    summary = "Three in a row on nine cells."
    rules = _rules(3, longer=False)
    sides = ("X", "O")
    width, height, connect, gravity = 3, 3, 3, False
    geometry = geometry(width, height, connect, gravity)
    options = _sizes = size_options(geometry, 3, 15)
    presets = {
        "Standard 3x3": "tictactoe",
        "4x4, four in a row": "tictactoe:width=4,height=4,connect=4",
        "5x5, four in a row": "tictactoe:width=5,height=5,connect=4",
        "9x9, five in a row": "tictactoe:width=9,height=9,connect=5",
    }
    evaluation_scale = 40.0
    _known = _memo(geometry)

    def __init__(self, width: int = 3, height: int = 3, connect: int = 3) -> None:
        if self._resize(width, height, connect):
            self._known = _memo(self.geometry)
            cells = self.width * self.height
            self.summary = f"{number_word(self.connect).capitalize()} in a row on {cells} cells."
            self.rules = _rules(self.connect, longer=self.connect < max(self.width, self.height))
            self.evaluation_scale = {3: 40.0, 4: 15.0}.get(self.connect, 4.0)

    @property
    def kit(self) -> GameKit:
        return STANDARD if self.standard else SOLVED if self.solved else LARGE

    @cached_property
    def board_style(self) -> str:  # type: ignore[override]
        return "tictactoe" if self.standard else "lettered"

    @cached_property
    def small(self) -> bool:  # type: ignore[override]
        return self.standard

    @cached_property
    def solved(self) -> bool:  # type: ignore[override]
        return self.cells <= _SOLVED_CELLS

    def start(self) -> Marks:
        return (0, 0)

    def turn(self, state: Marks) -> Player:
        return PLAYERS[(state[0] | state[1]).bit_count() & 1]

    def moves(self, state: Marks) -> tuple[int, ...]:
        x, o = state
        known = self._known
        return () if known.has_line(x) or known.has_line(o) else known.free_cells(x | o)

    def play(self, state: Marks, move: int) -> Marks:
        x, o = state
        return (x, o | 1 << move) if (x | o).bit_count() & 1 else (x | 1 << move, o)

    def outcome(self, state: Marks) -> Outcome | None:
        x, o = state
        known = self._known
        if known.has_line(x):
            return WINS[0]
        if known.has_line(o):
            return WINS[1]
        return DRAW if x | o == known.shape.board else None

    def evaluate(self, state: Marks) -> float:
        """For each line with one side's marks alone: 100, and a tenth of that for each it lacks."""
        x, o = state
        worth = self._known.worth
        return worth(x, o) - worth(o, x)

    def moves_to_search(self, state: Marks) -> tuple[int, ...]:
        """The cells that touch a stone, as every win and block does; at first, the centre."""
        taken, known = state[0] | state[1], self._known
        if self.cells <= _NARROW_CELLS:
            return known.free_cells(taken)
        if not taken:
            return (self.move_at(self.width // 2, self.height // 2),)
        return known.free_cells(taken | self.geometry.board ^ known.around(taken))

    def format_move(self, move: int) -> str:
        return str(move + 1) if self.standard else cell_name(*self._place(move))

    def parse_move(self, text: str) -> int:
        if not self.standard:
            return self.move_at(*parse_cell(text, self.width, self.height))
        try:
            return PLACE_NUMBERS[text.strip().upper()]
        except KeyError:
            raise NotationError(f"{quoted(text)} is not a cell; use 1 to 9, or TL to BR") from None

    def format_cell(self, column: int, row: int) -> str:
        return self.format_move(self.move_at(column, row))

    def parse_board(self, text: str) -> Marks | None:
        marks = parse_free_board(text, self.width, self.height, self.connect)
        if marks is None:
            return None
        x, o = (sum(1 << n for n, mark in enumerate(marks) if mark == side) for side in "xo")
        return x, o

    def split_moves(self, position: str) -> list[str]:
        return re.findall(r"\d|[^\s\d]+", position) if self.standard else split_cells(position)

    def why_illegal(self, state: Marks, move: int) -> str:
        if move not in range(self.width * self.height):
            return f"there is no cell {move!r}"
        if self.standard:
            return f"the {PLACE_WORDS[move]} cell is taken"
        return f"{self.format_move(move)} is taken"

    def describe(self, state: Marks) -> str:
        return (plain_diagram if self.standard else lettered_diagram)(self.format_board(state))

    def stones(self, state: Marks, side: Player) -> int:
        return state[side]

    def place_of(self, state: Marks, move: int) -> Place:
        return self._place(move)

    def move_at(self, column: int, row: int) -> int:
        return self.geometry.index(column, row)

    def _place(self, move: int) -> Place:
        down, column = divmod(move, self.width)
        return column, self.height - 1 - down

    def owner(self, state: Marks, cell: int) -> Player | None:
        return next((side for side in PLAYERS if state[side] >> cell & 1), None)
