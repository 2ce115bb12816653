"""The network's inputs: ten blocks of 48 bits, as one side sees a position.

    each small grid                                 the big board
     0- 8  my cells         9-17  theirs             0- 8  grids that would win me the game
    18-26  cells that take it for me                 9-17  the same for them
    27-35  the same for them                        18     most grids win
    36-38  it is mine, theirs, drawn                19     always set
    39-40  I, they can no longer take it            20     * I have a free choice
    41-42  I, they could take it with one mark
    43     * I may play here, but not take it     44  * I may take it now

A closed grid shows only bits 36 to 38, since its cells no longer matter. The starred bits change
with every move, so they are added at the last moment rather than kept in a running sum.
"""

import numpy as np

from inarow.games.square import FULL, has_line
from inarow.games.ultimate import BIG
from inarow.kernels.compiler import inline
from inarow.kernels.ultimate.position import COMPLETING, Array, free_cells, marks, unclosed

BLOCK, BLOCKS = 48, 10
INPUTS = BLOCK * BLOCKS
FREE_CHOICE = BIG * BLOCK + 20
PLAYABLE, TAKEABLE = 43, 44
CAN_TAKE = 41

_SHUT_OUT = np.array([not has_line(FULL ^ cells) for cells in range(FULL + 1)], np.int8)
"""For each set of cells, whether it leaves the other side no line."""


@inline
def grid_bits(grid: int, index: int, big: int, side: int) -> int:
    if big >> index + 18 & 1:
        if marks(big, side) >> index & 1:
            return 1 << 36
        return 1 << 37 if marks(big, 1 - side) >> index & 1 else 1 << 38
    mine, theirs, free = marks(grid, side), marks(grid, 1 - side), free_cells(grid)
    my_takes, their_takes = COMPLETING[mine] & free, COMPLETING[theirs] & free
    bits: int = mine | theirs << 9 | my_takes << 18 | their_takes << 27
    bits |= _SHUT_OUT[theirs] << 39 | _SHUT_OUT[mine] << 40
    return int(bits | (my_takes != 0) << CAN_TAKE | (their_takes != 0) << CAN_TAKE + 1)


@inline
def big_bits(big: int, side: int, most_grids_win: bool) -> int:
    mine: int = COMPLETING[marks(big, side)] & unclosed(big)
    theirs: int = COMPLETING[marks(big, 1 - side)] & unclosed(big)
    return mine | theirs << 9 | most_grids_win << 18 | 1 << 19


@inline
def block_bits(position: Array, block: int, side: int, most_grids_win: bool) -> int:
    """One block of the inputs, but for its starred bits."""
    if block == BIG:
        return big_bits(position[BIG], side, most_grids_win)
    return grid_bits(position[block], block, position[BIG], side)


def symmetries() -> Array:
    """For each of the board's eight symmetries, where it takes each input."""
    square = np.arange(9).reshape(3, 3)
    turns = [np.rot90(face, n).ravel() for face in (square, square.T) for n in range(4)]
    table = np.empty((len(turns), BLOCKS, BLOCK), np.int64)
    for images, turn in zip(table, turns, strict=True):
        for block in range(BLOCKS):
            bits = np.arange(BLOCK)
            for start in range(0, 18 if block == BIG else 36, 9):
                bits[start : start + 9] = start + turn
            images[block] = BLOCK * (BIG if block == BIG else turn[block]) + bits
    return table.reshape(len(turns), INPUTS)
