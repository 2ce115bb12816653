"""Fitting the network to samples with Adam, in floats, and rounding it to integers."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from inarow import InarowError
from inarow.games.ultimate import OPEN, TURN
from inarow.kernels.machine import trailing_zeros
from inarow.kernels.ultimate.features import (
    BLOCK,
    BLOCKS,
    CAN_TAKE,
    FREE_CHOICE,
    INPUTS,
    PLAYABLE,
    TAKEABLE,
    block_bits,
    symmetries,
)
from inarow.kernels.ultimate.lanes import LANES, ONE
from inarow.kernels.ultimate.network import DRAW, OUTPUT_ONE, ROWS, VALUE, aligned, squash
from inarow.kernels.ultimate.position import Array
from tools.ultimate_net.samples import SPOILT
from tools.ultimate_net.selfplay import THREADS

BATCH = 4096
_DRAW_WEIGHT = 0.1
_LARGEST = 127 / OUTPUT_ONE
"""No weight is larger. A position sets under 128 inputs, so their sums fit 16 bits too."""


def fresh(width: int, seed: int) -> Array:
    if width % LANES:
        raise InarowError(f"a network's width is a multiple of {LANES}")
    weights = np.random.default_rng(seed).normal(0, 0.04, (ROWS, width)).astype(np.float32)
    weights[(BLOCKS - 1) * BLOCK + 19] = 0.2  # The input that is always set.
    return weights


def rounded(weights: Array) -> Array:
    """The weights as the kernels take them."""
    integers = aligned(weights.shape)
    integers[:INPUTS] = np.rint(weights[:INPUTS] * ONE)
    integers[INPUTS:] = np.rint(weights[INPUTS:] * OUTPUT_ONE)
    return integers


def unrounded(integers: Array) -> Array:
    weights = integers.astype(np.float32)
    weights[:INPUTS] /= ONE
    weights[INPUTS:] /= OUTPUT_ONE
    return weights


@numba.njit(nogil=True)
def set_inputs(position: Array, most_grids_win: bool, inputs: Array) -> int:
    """List the inputs that are set, for the side to move, and return their number."""
    count, playable = 0, position[OPEN]
    for block in range(BLOCKS):
        bits = block_bits(position, block, position[TURN], most_grids_win)
        if playable >> block & 1:
            bits |= 1 << (TAKEABLE if bits >> CAN_TAKE & 1 else PLAYABLE)
        while bits:
            inputs[count] = block * BLOCK + trailing_zeros(bits)
            bits &= bits - 1
            count += 1
    inputs[count] = FREE_CHOICE
    return int(count + (playable & playable - 1 != 0))


@numba.njit(nogil=True, fastmath=True, error_model="numpy")
def _gradient(weights: Array, samples: Array, turns: Array, slope: Array) -> float:
    """Put the gradient of the loss in `slope`, and return the value's summed squared error."""
    width = weights.shape[1]
    inputs, position = np.zeros(INPUTS, np.int64), np.zeros(TURN + 1, np.int64)
    units, back = np.zeros(width, np.float32), np.zeros(width, np.float32)
    slope[:] = 0
    loss = 0.0
    for number, sample in enumerate(samples):
        position[:] = sample.position
        count, turn = set_inputs(position, sample.most_grids_win, inputs), turns[number % 8]
        units[:] = back[:] = 0
        for n in range(count):
            row = weights[turn[inputs[n]]]
            for unit in range(width):
                units[unit] += row[unit]
        for unit in range(width):
            units[unit] = min(max(units[unit], np.float32(0)), np.float32(1))
        for head in range(VALUE, VALUE + 1 if sample.result == SPOILT else DRAW + 1):
            place, total = INPUTS + 2 * sample.most_grids_win + head, np.float32(0)
            reader, gain = weights[place], slope[place]
            for unit in range(width):
                total += units[unit] * units[unit] * reader[unit]
            miss = squash(np.float64(total)) - (
                sample.value if head == VALUE else 1 - 2 * abs(sample.result)
            )
            loss += miss * miss * (head == VALUE)
            # Softer than the squared error's own slope, which vanishes on a confident mistake.
            push = np.float32(miss / math.sqrt(1 + total * total) * (_DRAW_WEIGHT if head else 1))
            for unit in range(width):
                level = units[unit]
                gain[unit] += push * level * level
                back[unit] += push * reader[unit] * (level + level if level < 1 else np.float32(0))
        for n in range(count):
            row = slope[turn[inputs[n]]]
            for unit in range(width):
                row[unit] += back[unit]
    return loss


@numba.njit(nogil=True, fastmath=True, error_model="numpy")
def _adam(weights: Array, slopes: Array, moments: Array, rate: float) -> None:
    one, step, largest = np.float32(1), np.float32(rate), np.float32(_LARGEST)
    for n in range(len(weights)):
        slope = slopes[0, n] + slopes[1, n]
        moments[0, n] += np.float32(0.1) * (slope - moments[0, n])
        moments[1, n] += np.float32(0.005) * (slope * slope - moments[1, n])
        moved = weights[n] * (one - np.float32(0.02) * step)
        moved -= step * moments[0, n] / (np.sqrt(moments[1, n]) + np.float32(1e-4))
        weights[n] = min(max(moved, -largest), largest)


def fit(
    weights: Array,
    samples: Array,
    batches: int,
    rate: float,
    seed: int,
    progress: Callable[[], None] = lambda: None,
) -> float:
    """Improve `weights` in place, turning each sample by one of the eight symmetries.

    Returns the root mean squared error of the value over the last tenth of the batches.
    """
    turns, chances = symmetries(), np.random.default_rng(seed).spawn(THREADS)
    slopes = np.zeros((THREADS, *weights.shape), np.float32)
    moments, losses = np.zeros((2, weights.size), np.float32), []
    records = samples.view(f"V{samples.itemsize}")  # numpy gathers plain bytes much faster.

    def share(thread: int) -> float:
        picks = chances[thread].integers(len(samples), size=BATCH // THREADS)
        batch = records.take(picks).view(samples.dtype)
        return float(_gradient(weights, batch, turns, slopes[thread]))

    with ThreadPoolExecutor(THREADS) as threads:
        for batch in range(batches):
            losses.append(sum(threads.map(share, range(THREADS))) / BATCH)
            now = rate * min(1, (batch + 1) / 100) * (1 - batch / batches)
            _adam(weights.ravel(), slopes.reshape(THREADS, -1), moments, now)
            progress()
    return math.sqrt(np.mean(losses[-batches // 10 :]))
