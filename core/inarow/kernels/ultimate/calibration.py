"""The guided search's figures as the results that strong players go on to get.

The network learns from quick games, in which more slips and fewer draws happen. Each pair of
constants is for the usual rule, then for "most grids wins". They were fitted to 2,400 games of
1,000 simulations a move.
"""

_FADING = 0.6, 0.1
"""The share of a slight lead that comes to nothing."""
_DRAW_ODDS = 30.0, 20.0
"""How many times likelier a draw is than the network's own odds say."""


def expected(value: float, most_grids_win: bool) -> float:
    """The expected result of a node. Slight leads shrink, clear ones grow, and order is kept."""
    fading, lead = _FADING[most_grids_win], abs(value)
    value += value * (1 - lead) * ((1 + fading) * lead - fading)
    return max(-0.999, min(0.999, value))


def chance_of_draw(result: float, guess: float, most_grids_win: bool) -> float:
    """Of the chance that the expected `result` leaves free, the part that is a draw."""
    odds = _DRAW_ODDS[most_grids_win] * guess
    return (1 - abs(result)) * odds / (odds + 1 - guess)
