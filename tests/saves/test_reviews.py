import json
from dataclasses import replace

import pytest

from inarow import Review, review_game
from inarow_saves import Record, Seat, Store
from inarow_saves.reviews import (
    finished_review,
    key_moment_comments,
    load_review,
    load_summaries,
    save_review,
)
from tests.saves.test_trouble import make_unusable

GAME = Record("tictactoe", Seat("Ada"), Seat("Bo"), tuple("52134"))


@pytest.fixture(scope="module")
def review():
    return review_game(GAME.match())


@pytest.fixture
def store():
    with Store() as store:
        yield store


@pytest.fixture
def record(store, review):
    record = store.save(GAME)
    save_review(store, record, review)
    return record


def stored(store):
    return [data for (data,) in store.database.read("SELECT data FROM reviews")]


def overwrite(store, data):
    with store.database.transaction() as connection:
        connection.execute("UPDATE reviews SET data = ?", [data])


def test_a_review_reopens_complete(record, review):
    with Store() as other:
        loaded = load_review(other, record)
    assert (loaded.thoughts, loaded.judgements) == (review.thoughts, review.judgements)


@pytest.mark.parametrize(("moves", "pending"), [("521", []), ("521347", [6]), ("52934", [5, 4, 3])])
def test_thoughts_hold_for_the_moves_still_in_common(store, record, moves, pending):
    changed = store.save(replace(record, moves=tuple(moves)))
    assert load_review(store, changed).pending() == pending


def test_a_game_that_is_not_in_the_store_keeps_no_review(store, record, review):
    store.remove(record)
    for absent in (GAME, replace(GAME, id=-1), record):
        save_review(store, absent, review)
        assert load_review(store, absent).thoughts == {}
    assert stored(store) == []


@pytest.mark.parametrize(
    "data", ["", "[]", "null", '{"game": "tictactoe"}', "[" * 9999, b"\xff"], ids=range(6)
)
def test_a_damaged_review_is_worked_out_afresh(store, record, data):
    overwrite(store, data)
    assert load_review(store, record).thoughts == {}


@pytest.mark.parametrize(
    "score", [None, ["x", True, 1], [float("nan"), False, 0], [1, True, 1e999], [7, True, 1], []]
)
def test_one_damaged_or_unfinished_thought_costs_only_itself(store, record, score):
    data = json.loads(stored(store)[0])
    data["thoughts"]["2"]["scores"]["9"] = score
    del data["thoughts"]["4"]["scores"]["8"]
    overwrite(store, json.dumps(data))
    assert load_review(store, record).pending() == [4, 2]


def test_an_unusable_store_raises_nothing(tmp_path, review):
    make_unusable(tmp_path)
    with Store(tmp_path) as store:
        save_review(store, replace(GAME, id=1), review)
        assert load_review(store, replace(GAME, id=1)).thoughts == {}


def test_a_finished_review_leaves_a_summary_that_goes_with_the_moves(store, record, review):
    (summary,) = load_summaries(store, [record.id, None, 99]).values()
    assert summary.accuracy == (review.accuracy(0), review.accuracy(1))
    assert summary.motifs == ({"missed-win": 1}, {"fork": 1, "missed-block": 1})
    store.save(replace(record, moves=tuple("521")))
    save_review(store, record, review)
    assert load_summaries(store, [record.id]) == {}


def test_a_review_of_the_first_release_stands_in_until_it_is_made_again(store):
    record = store.save(Record("connect4", Seat("Ada"), Seat("Bo"), tuple("4151316")))
    fresh = finished_review(store, record)
    data = json.loads(stored(store)[0])
    for thought in data["thoughts"].values():
        del thought["line"][1:]
    overwrite(store, json.dumps({key: data[key] for key in ("game", "moves", "thoughts")}))

    old = load_review(store, record)
    assert (len(old.pending()), old.turning_points) == (7, [4])
    old.add(6, fresh.searched[6])
    save_review(store, record, old)
    assert len(load_review(store, record).pending()) == 6
    assert finished_review(store, record).judgements == fresh.judgements
    assert load_review(store, record).pending() == []


def test_lessons_become_comments(store, record):
    comments = key_moment_comments(store, record)
    assert comments[2].startswith("Blunder. X can now win in 3 moves")
    assert sorted(comments) == sorted(load_review(store, record).lessons)


def test_a_window_that_is_behind_takes_nothing_from_the_stored_review(store, review):
    record = store.save(GAME)
    behind = load_review(store, record)
    behind.add(0, review.searched[0])
    save_review(store, record, review)
    save_review(store, record, behind)
    assert load_review(store, record).pending() == []


def test_a_quick_review_does_not_replace_a_deep_one(store, review):
    record = store.save(GAME)
    deep = load_review(store, record)
    deep.deep = True
    for ply, thought in review.searched.items():
        deep.add(ply, replace(thought, nodes=12345))
    save_review(store, record, deep)
    save_review(store, record, review)
    stored = load_review(store, record)
    assert (stored.deep, stored.pending(), stored.searched[0].nodes) == (True, [], 12345)


def test_the_checks_of_recommended_moves_are_kept_with_the_review(store):
    game = "tictactoe:width=6,height=6,connect=4"
    record = store.save(Record(game, Seat("Ada"), Seat("Bo"), ("c3", "a1", "d3", "a6")))
    fresh = finished_review(store, record)
    behind = Review(record.match(), fresh.searched)
    assert fresh.checks and behind.pending()
    save_review(store, record, behind)
    loaded = load_review(store, record)
    assert (loaded.pending(), loaded.judgements) == ([], fresh.judgements)


def test_an_earlier_coachs_summary_stands_in_until_the_review_is_made_again(store, record, review):
    with store.database.transaction() as connection:
        connection.execute("UPDATE summaries SET coach = 1, second_accuracy = 43")
    assert load_summaries(store, [record.id])[record.id].accuracy[1] == 43
    finished_review(store, record)
    assert load_summaries(store, [record.id])[record.id].accuracy[1] == review.accuracy(1) != 43
