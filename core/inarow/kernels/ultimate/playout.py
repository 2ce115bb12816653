"""Judging a position by one fast game: random, but for taking and avoiding a win in one."""

import numpy as np

from inarow.games.ultimate import BIG, OPEN, TURN, UNFINISHED
from inarow.kernels.compiler import inline, kernel
from inarow.kernels.machine import popcount
from inarow.kernels.ultimate.position import (
    COMPLETING,
    NTH_CELL,
    Array,
    free_cells,
    marks,
    place,
    result,
    sent_to,
    settle,
    taking_cells,
    unclosed,
)
from inarow.kernels.ultimate.proof import worth


@inline
def below(bound: int, dice: Array) -> int:
    """A random number under `bound`, from the top of Knuth's 64-bit congruential generator."""
    dice[0] = state = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(state >> np.uint64(32)) * bound >> 32)


@inline
def _any_of(cells: int, dice: Array) -> int:
    return int(np.int64(NTH_CELL[cells, below(popcount(cells), dice)]))


@kernel("int64(int64[::1], boolean, uint64[::1])")
def playout(position: Array, most_grids_win: bool, dice: Array) -> int:
    """The result for the side to move in an unfinished game: 1, 0 or -1. It spoils `position`."""
    first = side = position[TURN]
    big, grids = position[BIG], position[OPEN]
    # The grids that the side to move, and the other side, could take with one mark.
    ours = theirs = 0
    for index in range(9):
        ours |= (taking_cells(position[index], side) != 0) << index
        theirs |= (taking_cells(position[index], 1 - side) != 0) << index
    while True:
        if COMPLETING[marks(big, side)] & ours & grids:
            return worth(side, first)
        index = _any_of(grids, dice)
        grid = position[index]
        cells = free_cells(grid)
        fatal = COMPLETING[marks(big, 1 - side)] & theirs & unclosed(big)
        if fatal:
            cells = cells & unclosed(big) & ~fatal or cells
        cell = _any_of(cells, dice)
        position[index] = grid = place(grid, cell, side)
        before, big = big, settle(big, index, grid, side)
        ending = UNFINISHED if big == before else result(big, most_grids_win)
        if ending != UNFINISHED:
            return worth(ending, first)
        others = ~(1 << index)
        ours, theirs = (
            theirs & others | (taking_cells(grid, 1 - side) != 0) << index,
            ours & others | (taking_cells(grid, side) != 0) << index,
        )
        grids, side = sent_to(big, cell), 1 - side
