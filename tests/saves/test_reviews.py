import json
from dataclasses import replace

import pytest

from inarow import review_game
from inarow_saves import Record, Seat, Store
from inarow_saves.reviews import load_review, save_review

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
    (tmp_path / "inarow.db").write_bytes(b"not a database")
    with Store(tmp_path) as store:
        save_review(store, replace(GAME, id=1), review)
        assert load_review(store, replace(GAME, id=1)).thoughts == {}
