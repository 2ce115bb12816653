"""Tic-tac-toe. A state is the cells of X and the cells of O; a move is a cell from 0 to 8."""

import re
from functools import cache

from inarow.errors import NotationError, quoted
from inarow.game import DRAW, PLAYERS, WINS, Game, Outcome, Player
from inarow.games.square import (
    CELLS_OF,
    FULL,
    LINE_MASKS,
    PLACE_NUMBERS,
    PLACE_WORDS,
    cells_with,
    has_line,
    lines_in,
)
from inarow.notation.lines import parse_free_board
from inarow.notation.rows import format_rows
from inarow.rung import Rung

Marks = tuple[int, int]
_LINE_WORTH = (0, 1, 10, 100)


@cache
def _line_worth(own: int, other: int) -> int:
    return sum(_LINE_WORTH[(own & line).bit_count()] for line in LINE_MASKS if not other & line)


def _cell_at(column: int, row: int) -> int:
    return 3 * (2 - row) + column


class TicTacToe(Game):
    name = "tictactoe"
    title = "Tic-tac-toe"
    summary = "Three in a row on nine cells."
    rules = (
        "X and O take turns to mark an empty cell. X starts.\n\n"
        "Three of your marks in a row, across, down or diagonally, win. "
        "A full board with no such line is a draw."
    )
    sides = ("X", "O")
    evaluation_scale = 40.0
    cells = 9
    solved = small = True
    ladder = {
        "beginner": Rung("alphabeta:depth=2", temperature=0.4, lapse=0.7),
        "easy": Rung("alphabeta:depth=2", temperature=0.25, lapse=0.25),
        "medium": Rung("alphabeta:depth=2", temperature=0.15),
        "hard": Rung("alphabeta:depth=4", temperature=0.2),
        "expert": Rung("alphabeta:depth=4", temperature=0.04),
        "master": Rung("alphabeta:depth=9"),
    }

    def start(self) -> Marks:
        return (0, 0)

    def turn(self, state: Marks) -> Player:
        return PLAYERS[(state[0] | state[1]).bit_count() & 1]

    def moves(self, state: Marks) -> tuple[int, ...]:
        x, o = state
        return () if has_line(x) or has_line(o) else CELLS_OF[FULL ^ x ^ o]

    def play(self, state: Marks, move: int) -> Marks:
        x, o = state
        return (x, o | 1 << move) if (x | o).bit_count() & 1 else (x | 1 << move, o)

    def outcome(self, state: Marks) -> Outcome | None:
        x, o = state
        if has_line(x):
            return WINS[0]
        if has_line(o):
            return WINS[1]
        return DRAW if x | o == FULL else None

    def evaluate(self, state: Marks) -> float:
        """1, 10 or 100 for each line with one, two or three marks of one side alone."""
        x, o = state
        return _line_worth(x, o) - _line_worth(o, x)

    def format_move(self, move: int) -> str:
        return str(move + 1)

    def parse_move(self, text: str) -> int:
        try:
            return PLACE_NUMBERS[text.strip().upper()]
        except KeyError:
            raise NotationError(f"{quoted(text)} is not a cell; use 1 to 9, or TL to BR") from None

    def format_cell(self, column: int, row: int) -> str:
        return self.format_move(_cell_at(column, row))

    def format_board(self, state: Marks) -> str:
        return format_rows(lambda column, row: self.owner(state, _cell_at(column, row)), 3, 3)

    def parse_board(self, text: str) -> Marks | None:
        marks = parse_free_board(text, 3, 3, 3)
        return None if marks is None else (cells_with("x", marks), cells_with("o", marks))

    def split_moves(self, position: str) -> list[str]:
        return re.findall(r"\d|[^\s\d]+", position)

    def why_illegal(self, state: Marks, move: int) -> str:
        if move not in range(9):
            return f"there is no cell {move!r}"
        return f"the {PLACE_WORDS[move]} cell is taken"

    def owner(self, state: Marks, cell: int) -> Player | None:
        return next((side for side in PLAYERS if state[side] >> cell & 1), None)

    def winning_lines(self, state: Marks) -> list[tuple[int, int, int]]:
        """The cells of each complete line."""
        return lines_in(state[0]) + lines_in(state[1])
