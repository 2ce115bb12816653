"""Games as labelled positions, for the network to learn from."""

import numba
import numpy as np

from inarow.games.ultimate.kernels.position import WIDTH, Array, play, worth
from inarow.games.ultimate.rules import TURN, UNFINISHED
from tools.ultimate_net.selfplay import VALUE_ONE, start

SAMPLE = np.dtype(
    [
        ("position", np.int32, WIDTH),
        ("value", np.float32),  # The label, for the side to move.
        ("result", np.int8),  # For the side to move, or SPOILT.
        ("most_grids_win", np.bool_),
    ],
    align=True,
)
SPOILT = 2
"""In place of a result that a random move may have changed."""
CARRY = 0.7
"""The weight in a label of what came later in the game, against the position's own search."""


@numba.njit(nogil=True)
def _label_game(plies: Array, samples: Array, ending: int, carry: float) -> None:
    label, spoilt = 0.0, False
    for number in range(len(plies) - 1, -1, -1):
        ply, sample = plies[number], samples[number]
        searched, spoilt = ply.value / VALUE_ONE, spoilt or ply.at_random
        if ply.proven or ply.at_random or number == len(plies) - 1:
            label = searched
        else:
            label = (1 - carry) * searched - carry * label
        sample.value = label
        if ply.proven:
            sample.result = round(searched)
        else:
            sample.result = SPOILT if spoilt else worth(ending, sample.position[TURN])


@numba.njit(nogil=True)
def _replay(plies: Array, samples: Array, carry: float) -> None:
    position, first = np.zeros(WIDTH, np.int64), 0
    start(position)
    for number in range(len(plies)):
        ply, sample = plies[number], samples[number]
        sample.position[:] = position
        sample.most_grids_win = ply.most_grids_win
        ending = play(position, ply.move, ply.most_grids_win)
        if ending != UNFINISHED:
            _label_game(plies[first : number + 1], samples[first : number + 1], ending, carry)
            first = number + 1
            start(position)


def samples_of(plies: Array, carry: float = CARRY) -> Array:
    """A sample for each ply of these whole games."""
    samples = np.zeros(len(plies), SAMPLE)
    _replay(plies, samples, carry)
    return samples
