"""The app's kill loop is too slow for the suite, but its checks must be able to fail."""

import random
from dataclasses import replace

import pytest

from inarow_saves import Store
from inarow_saves.progress.rated_games import save_game
from inarow_saves.puzzles import save_attempt
from tests.test_promises import ATTEMPTS, RATED
from tests.tui.kill_loop import GameRun, check_ratings
from tests.tui.kills import left_behind

SCREEN = "│  Easy wins  │\n╭─ Moves ─╮\n│ 1. 5  2. 6 │\n│ 3. 1  4. 9 │\n│ 5. 2  6. 3 │"


@pytest.mark.parametrize("fault", ["DELETE FROM ratings", "UPDATE ratings SET rating = rating + 1"])
def test_a_rating_that_its_results_do_not_give_is_noticed(home, fault):
    with Store(home) as store:
        save_game(store, RATED)
        save_attempt(store, ATTEMPTS[0])
    with left_behind(home) as store:
        assert check_ratings(store) == 2
        with store.database.transaction() as connection:
            connection.execute(fault)
        with pytest.raises(AssertionError):
            check_ratings(store)


def test_a_move_that_was_shown_and_not_stored_is_noticed(home):
    run = GameRun("Ada", random.Random(0))
    with Store(home) as store:
        record = store.save(RATED)
        assert len(run.check(store, SCREEN)["moves"]) == 6
        store.save(replace(record, moves=record.moves[:5], result="*", ended_by=None))
        with pytest.raises(IndexError):
            run.check(store, SCREEN)
