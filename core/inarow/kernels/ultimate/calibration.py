"""The guided search's figures as the results that strong players go on to get.

The network learns from quick games, in which more slips and fewer draws happen. Each pair of
constants is for the usual rule, then for "most grids wins". `tools.ultimate_net calibrate`
fits them.
"""

import math

import numpy as np

LEADS = 0.0, 0.1, 0.25, 0.45, 0.7, 1.0
_RESULTS = (
    (0.0, 0.033, 0.184, 0.557, 0.933, 0.999),
    (0.0, 0.113, 0.396, 0.687, 0.961, 0.999),
)
"""What each of the `LEADS` comes to."""
_DRAW_ODDS = 28.8, 17.8
"""How many times likelier a draw is than the network's own odds say."""


def expected(value: float, most_grids_win: bool) -> float:
    """The expected result of a node. Slight leads shrink, clear ones grow, and order is kept."""
    return math.copysign(np.interp(abs(value), LEADS, _RESULTS[most_grids_win]), value)


def chance_of_draw(result: float, guess: float, most_grids_win: bool) -> float:
    """Of the chance that the expected `result` leaves free, the part that is a draw."""
    odds = _DRAW_ODDS[most_grids_win] * guess
    return (1 - abs(result)) * odds / (odds + 1 - guess)
