"""The levels' ratings, which are the fixed points of a person's own.

`tests/benchmarks/level_ratings.py` measures them. Each game's scale has `medium` at 1500.
"""

from inarow.rating import Rating
from inarow.registry import LEVELS

_RATINGS = {
    "connect4": (750, 1210, 1500, 1680, 1900, 2400),
    "ultimate": (610, 1100, 1500, 1660, 1970, 2430),
    "tictactoe": (1300, 1440, 1500, 1560, 1610, 1620),
}
LEVEL_RATINGS = {game: dict(zip(LEVELS, row, strict=True)) for game, row in _RATINGS.items()}
"""By a game's spec. Other games, sizes and rules have not been measured, and so are not rated."""
FIRST_LEVEL = "easy"
_LEAST_FIRST_DEVIATION = 250


def first_rating(game: str) -> Rating:
    """What is assumed of a person who has not played yet. The doubt spans the levels."""
    levels = LEVEL_RATINGS[game]
    span = max(levels.values()) - min(levels.values())
    return Rating(levels[FIRST_LEVEL], max(span / 3, _LEAST_FIRST_DEVIATION))


def level_rating(game: str, level: str) -> Rating:
    return Rating(LEVEL_RATINGS[game][level], 0)


def expected_score(game: str, level: str, rating: Rating) -> float:
    """The share of the points that a person of this rating takes off the level."""
    return 1 / (1 + 10 ** ((LEVEL_RATINGS[game][level] - rating.value) / 400))


def nearest_level(game: str, rating: Rating) -> str:
    """The level that gives a person of this rating the most even game."""
    levels = LEVEL_RATINGS[game]
    return min(levels, key=lambda level: abs(levels[level] - rating.value))
