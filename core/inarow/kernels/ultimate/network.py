"""The evaluation network: one hidden layer of squared, clipped units, in 16-bit integers.

Its weights are one array with a column for each hidden unit. The first `INPUTS` rows feed the
units; four more read them: the value and the chance of a draw, under each tie-break rule.

A `view` is the hidden layer's sums for one side, with the input bits that they stand for. Bringing
it to another position costs only the inputs that differ.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np
from numba import types

from inarow.games.ultimate import BIG, OPEN, TURN
from inarow.kernels.compiler import inline, kernel
from inarow.kernels.machine import trailing_zeros
from inarow.kernels.ultimate.features import (
    BLOCK,
    BLOCKS,
    CAN_TAKE,
    FREE_CHOICE,
    INPUTS,
    PLAYABLE,
    TAKEABLE,
    big_bits,
    block_bits,
    grid_bits,
)
from inarow.kernels.ultimate.lanes import LANES, ONE, activate_and_sum, add, load, store, subtract
from inarow.kernels.ultimate.position import INTEGERS, Array

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
ROWS = INPUTS + 4
VALUE, DRAW = 0, 1
OUTPUT_ONE = 128
"""The integer that stands for an output weight of 1. No weight may pass 127."""
SHORT_ROWS = types.int16[:, ::1]
INTEGER_ROWS = types.int64[:, ::1]

_SCALE = 1 / (ONE * ONE * OUTPUT_ONE)


def aligned(shape: tuple[int, int]) -> Array:
    """Zeroed 16-bit rows that start on a cache line, so that no vector straddles two."""
    size = shape[0] * shape[1]
    room = np.zeros(size + 32, np.int16)
    start = -room.ctypes.data % 64 // 2
    return room[start : start + size].reshape(shape)


def read_weights(path: Path) -> Array:
    stored = np.load(path)
    weights = aligned(stored.shape)
    weights[:] = stored
    return weights


@cache
def shipped_weights() -> Array:
    return read_weights(WEIGHTS_FILE)


def empty_views(weights: Array) -> tuple[Array, Array]:
    """The sums and the bits of both sides' views, with no input set."""
    return aligned((2, weights.shape[1])), np.zeros((2, BLOCKS), np.int64)


@inline
def _changed(vector: Array, weights: Array, start: int, before: int, after: int) -> Array:
    """The sums once one block's bits go from `before` to `after`. `start` is its first weight."""
    width = weights.shape[1]
    gained, lost = after & ~before, before & ~after
    while gained:
        vector = add(vector, load(weights, start + width * trailing_zeros(gained)))
        gained &= gained - 1
    while lost:
        vector = subtract(vector, load(weights, start + width * trailing_zeros(lost)))
        lost &= lost - 1
    return vector


@inline
def bring_view(
    weights: Array, sums: Array, bits: Array, position: Array, side: int, most_grids_win: bool
) -> None:
    """Make `side`'s view that of this position."""
    width = weights.shape[1]
    for block in range(BLOCKS):
        before, after = bits[side, block], block_bits(position, block, side, most_grids_win)
        if before != after:
            bits[side, block] = after
            for lane in range(0, width, LANES):
                vector = load(sums, side * width + lane)
                vector = _changed(vector, weights, block * BLOCK * width + lane, before, after)
                store(sums, side * width + lane, vector)


@inline
def output(
    weights: Array,
    sums: Array,
    bits: Array,
    position: Array,
    index: int,
    most_grids_win: bool,
    head: int,
) -> float:
    """One output for the side to move, whose view may be a move in grid `index` behind."""
    side, width = position[TURN], weights.shape[1]
    grid = grid_bits(position[index], index, position[BIG], side)
    big = big_bits(position[BIG], side, most_grids_win)
    total = 0
    for lane in range(0, width, LANES):
        vector = load(sums, side * width + lane)
        vector = _changed(vector, weights, index * BLOCK * width + lane, bits[side, index], grid)
        vector = _changed(vector, weights, BIG * BLOCK * width + lane, bits[side, BIG], big)
        grids = position[OPEN]
        if grids & grids - 1:
            vector = add(vector, load(weights, FREE_CHOICE * width + lane))
        while grids:
            playable = trailing_zeros(grids)
            grids &= grids - 1
            takes = (grid if playable == index else bits[side, playable]) >> CAN_TAKE & 1
            row = playable * BLOCK + (TAKEABLE if takes else PLAYABLE)
            vector = add(vector, load(weights, row * width + lane))
        row = INPUTS + 2 * most_grids_win + head
        total += activate_and_sum(vector, load(weights, row * width + lane))
    return total * _SCALE


@inline
def squash(x: float) -> float:
    """An output as a value from -1 to 1. It is shaped like tanh, at a fraction of the cost."""
    return x / math.sqrt(1 + x * x)


@kernel(
    types.UniTuple(types.float64, 2)(SHORT_ROWS, SHORT_ROWS, INTEGER_ROWS, INTEGERS, types.boolean)
)
def estimate(
    weights: Array, sums: Array, bits: Array, position: Array, most_grids_win: bool
) -> tuple[float, float]:
    """The value of an unfinished game for the side to move, and the chance of a draw."""
    bring_view(weights, sums, bits, position, position[TURN], most_grids_win)
    value = output(weights, sums, bits, position, 0, most_grids_win, VALUE)
    draw = output(weights, sums, bits, position, 0, most_grids_win, DRAW)
    return squash(value), (1 + squash(draw)) / 2
