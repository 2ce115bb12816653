"""A board of any size as one record, which knows what each cell is worth to each side.

A *line* is a run of `connect` cells, and is *open* to a side while the other has no stone in it.
In Gomoku's words, whatever `connect` is: an open line that lacks one stone is a *four*, and one
that lacks two is a *three*. A cell's tally adds up the open lines through it, in four fields:

    fours (8 bits) | threes (8 bits) | heat (16 bits) | open lines (8 bits)

Heat is a guess at worth, which grows with the stones in each line.
"""

from functools import lru_cache
from typing import Any, TypeAlias

import numba
import numpy as np

from inarow.games.geometry import Geometry
from inarow.games.tictactoe import Marks
from inarow.kernels.compiler import kernel

Board: TypeAlias = Any
"""A record of `LAYOUT`. Kernels pass it by address."""

MAX_CELLS = 15 * 15
_MAX_LINES = 4 * MAX_CELLS
_MAX_CONNECT = 15
TABLE_SIZE = 1 << 17

HEAT_SHIFT = 8
THREE, FOUR = 1 << 24, 1 << 32
_EXTRA_HEAT = {1: 30, 2: 12, 3: 5}
"""By the stones that a line lacks."""

LAYOUT = np.dtype(
    [
        ("cells", "i8"),
        ("connect", "i8"),
        ("line_cells", "u1", (_MAX_LINES, _MAX_CONNECT)),
        ("lines_through", "u2", (MAX_CELLS, 4 * _MAX_CONNECT)),
        ("line_count", "u1", MAX_CELLS),
        ("worth", "i8", _MAX_CONNECT + 1),  # An open line's part of a tally, by its stones.
        ("cell_keys", "i8", (2, MAX_CELLS)),
        # The position.
        ("key", "i8"),
        ("taken", "i1", MAX_CELLS),
        ("stones", "u1", (2, _MAX_LINES)),
        ("gaps", "i2", _MAX_LINES),  # The sum of a line's empty cells.
        ("tally", "i8", (2, MAX_CELLS)),
        # The search.
        ("nodes", "i8"),
        ("node_limit", "i8"),
        ("guesses", "i8"),  # A subtree that leaves this count unchanged is exact.
        ("selective", "i8"),
        ("moves", "i8", (MAX_CELLS + 1, MAX_CELLS)),  # For each ply.
        ("best_line", "i2", (MAX_CELLS + 2, MAX_CELLS + 1)),  # From each ply, ended by -1.
        ("table", "i8", (TABLE_SIZE, 2)),
    ],
    align=True,
)
BOARD = numba.from_dtype(LAYOUT)


@kernel(numba.void(BOARD, numba.int64, numba.int64, numba.int64))
def place(board: Board, cell: int, side: int, step: int) -> None:
    """Put a stone down if `step` is 1, or take it back if it is -1."""
    board.taken[cell] += step
    board.key ^= board.cell_keys[side, cell]
    for n in range(board.line_count[cell]):
        line = board.lines_through[cell, n]
        own, other = board.stones[side, line] + (step >> 1), board.stones[1 - side, line]
        board.stones[side, line] += step
        board.gaps[line] -= step * cell
        gained = step * (board.worth[own + 1] - board.worth[own]) if other == 0 else 0
        closed = step * board.worth[other] if own == 0 else 0
        if gained | closed:
            for k in range(board.connect):
                member = board.line_cells[line, k]
                board.tally[side, member] += gained
                board.tally[1 - side, member] -= closed


@kernel(numba.boolean(BOARD, numba.int64, numba.int64))
def forks(board: Board, cell: int, side: int) -> bool:
    """Whether a stone here would leave two different cells that win."""
    first = -1
    for n in range(board.line_count[cell]):
        line = board.lines_through[cell, n]
        if board.stones[side, line] == board.connect - 2 and board.stones[1 - side, line] == 0:
            gap = board.gaps[line] - cell
            if first >= 0 and gap != first:
                return True
            first = gap
    return False


def _worth(stones: int, connect: int) -> int:
    lacking = connect - stones
    heat = stones and stones + _EXTRA_HEAT.get(lacking, 0)
    return 1 + (heat << HEAT_SHIFT) + THREE * (lacking == 2) + FOUR * (lacking == 1)


@lru_cache(maxsize=4)
def _empty(shape: Geometry) -> dict[str, Any]:
    """The fields of an empty board that are not all zeros."""
    board = np.zeros(1, LAYOUT)[0]
    board["cells"], board["connect"] = len(shape.places), shape.connect
    through, counts = board["lines_through"], board["line_count"]
    for line, places in enumerate(shape.lines):
        cells = [shape.index(*where) for where in places]
        board["line_cells"][line, : shape.connect] = cells
        board["gaps"][line] = sum(cells)
        through[cells, counts[cells]] = line
        counts[cells] += 1
    for stones in range(shape.connect + 1):
        board["worth"][stones] = _worth(stones, shape.connect)
    board["tally"] = counts * board["worth"][0]
    board["cell_keys"] = np.random.default_rng(0).integers(1 << 62, size=(2, MAX_CELLS))
    return {name: board[name].copy() for name in LAYOUT.names or () if board[name].any()}


def empty_board(shape: Geometry) -> Board:
    board = np.zeros(1, LAYOUT)[0]
    for name, value in _empty(shape).items():
        board[name] = value
    return board


def place_all(board: Board, state: Marks, step: int) -> None:
    for side, stones in enumerate(state):
        for cell in range(stones.bit_length()):
            if stones >> cell & 1:
                place(board, cell, side, step)
