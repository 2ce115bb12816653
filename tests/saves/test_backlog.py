"""One change that cannot be written holds up no other."""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from inarow import review_game
from inarow_saves import Record, Seat, Store, import_games
from inarow_saves.reviews import load_review, save_review

GAME = Record("tictactoe", Seat("Ada"), Seat("Bo"), tuple("1425"))


def on_disk(query="SELECT id FROM games"):
    with Store() as other:
        return [row[0] for row in other.database.read(query)]


@contextmanager
def locked(store):
    with closing(sqlite3.connect(store.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("inarow_saves.database.PATIENCE", 0.01)


def test_a_game_that_was_begun_is_saved_even_past_the_limit():
    with Store(most_games=2) as store:
        rooms = [store.room]
        for _ in range(3):
            store.save(GAME)
            rooms.append(store.room)
        assert (rooms, len(on_disk()), store.problem) == ([2, 1, 0, 0], 3, None)


def test_room_counts_the_changes_that_wait():
    with Store(most_games=5) as store:
        first, second = store.save(GAME), store.save(GAME)
        with locked(store):
            store.save(first)
            store.save(GAME)
            assert store.room == 2
            store.remove(second)
            assert store.room == 3


def test_a_batch_is_written_at_its_end_and_a_refused_change_spoils_no_other():
    with Store() as store:
        with store.backlog.batch():
            store.set_setting("\udcff", 1)
            record = store.save(GAME)
            assert (on_disk(), list(store.backlog.unsaved)) == ([], [record.id])
        assert (on_disk(), list(store.backlog.unsaved)) == ([1], [])


def test_an_import_adds_what_there_is_room_for():
    with Store(most_games=2) as store:
        report = import_games(store, [GAME] * 3)
        again = import_games(store, [GAME] * 2)
    assert (again.known, again.problem) == (2, None)
    assert (report.added, len(on_disk())) == (2, 2)
    assert "holds the 2 games" in report.problem


def test_a_game_too_large_for_the_disk_does_not_keep_a_small_one_off_it():
    with Store() as store:
        list(store.database.read("PRAGMA max_page_count = 1"))
        store.save(replace(GAME, tags={"Notes": "x" * 100_000}))
        small = store.save(GAME)
        assert on_disk() == [small.id]
        assert "disk is full" in store.problem


def test_a_value_that_sqlite_refuses_is_named_and_harms_nothing():
    with Store() as store:
        store.set_setting("\udcff", 1)
        assert [store.save(GAME).id] == on_disk()
        assert "cannot take one change" in store.problem


def test_a_programming_error_is_raised_once():
    with Store() as store:
        with pytest.raises(ZeroDivisionError):
            store.backlog.put(lambda *_: 1 / 0, "key", 1)
        assert (store.save(GAME).id, store.problem) == (1, None)


def test_a_companion_is_written_with_its_game_and_once():
    def note(connection, record):
        connection.execute("INSERT INTO annotations VALUES (?, 'once')", [record.id])

    with Store() as store:
        with locked(store):
            record = store.backlog.save(GAME, note)
        assert on_disk() == on_disk("SELECT game_id FROM annotations") == []
        store.save(store.save(record))
        assert on_disk() == on_disk("SELECT game_id FROM annotations") == [1]
        assert store.problem is None


def test_a_review_waits_for_its_game():
    review = review_game(GAME.match())
    with Store() as store, locked(store):
        record = store.save(GAME)
        save_review(store, record, review)
        assert load_review(store, record).pending() == []
    with Store() as store:
        assert load_review(store, store.get(1)).pending() == []
