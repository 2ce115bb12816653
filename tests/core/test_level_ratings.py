import pytest

from inarow.levels import level_on_offer, level_ratings, rated_specs
from inarow.rating import Rating
from tests.benchmarks.level_ratings import fit, match_table


@pytest.mark.parametrize("game", rated_specs())
def test_the_levels_ratings_rise_and_fit_the_measured_games(game):
    ratings = list(level_ratings(game).values())
    assert ratings == sorted(set(ratings))
    assert ratings == pytest.approx([rating for rating, _ in fit(match_table(game))], abs=5)


@pytest.mark.parametrize(
    ("before", "deviation", "level"),
    [(2000, 140, "master"), (2200, 140, "expert"), (2000, 50, "expert")],
)
def test_a_rating_that_rises_while_in_doubt_is_offered_the_level_above(before, deviation, level):
    assert level_on_offer("ultimate", Rating(before), Rating(2100, deviation)) == level
