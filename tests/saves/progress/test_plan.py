from datetime import date, timedelta

import pytest

from inarow_saves import Store
from inarow_saves.openings import OpeningStudy
from inarow_saves.progress.plan import Task, steps_of, todays_plan
from inarow_saves.study_days import days_in_a_row, mark_studied, studied_days

DAY = date(2027, 3, 1)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def left(store, day):
    return {step.task: step.left for step in steps_of(store, todays_plan(store, day))}


def test_a_first_plan_has_openings_puzzles_a_lesson_and_a_game(store):
    assert left(store, DAY) == {Task.OPENINGS: 4, Task.PUZZLES: 3, Task.LESSON: 1, Task.GAME: 1}
    assert Task.OPENINGS not in {s.task for s in steps_of(store, todays_plan(store, DAY, "gomoku"))}


def test_a_plan_holds_for_its_day_and_a_damaged_one_is_made_again(store):
    plan = todays_plan(store, DAY, "ultimate")
    assert todays_plan(store, DAY) == plan != todays_plan(store, DAY + timedelta(1))
    store.set_setting("plan", {"day": str(DAY), "game": 5})
    assert todays_plan(store, DAY).game == "connect4"


def test_a_missed_opening_returns_the_next_day_and_a_known_one_later(store):
    study = OpeningStudy(store, "connect4", DAY)
    missed, *known = study.new(4)
    for key in (missed, *known):
        study.answer(key, right=key != missed)
    assert left(store, DAY)[Task.OPENINGS] == 0
    due = [set(OpeningStudy(store, "connect4", DAY + timedelta(n)).due()) for n in range(3)]
    assert due == [set(), {missed}, {missed, *known}]


def test_a_run_lasts_until_a_whole_day_is_missed(store):
    for back in (0, 1, 3):
        mark_studied(store, DAY - timedelta(back))
    days = studied_days(store)
    assert [days_in_a_row(days, DAY + timedelta(n)) for n in range(3)] == [2, 2, 0]
