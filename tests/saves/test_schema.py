"""What the step to version 3 does to older stores, and what its triggers keep true."""

import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from inarow import Player, Termination
from inarow_saves import Record, Seat, Store
from tests.saves.test_trouble import execute, full_disk

FIXTURES = Path(__file__).parents[1] / "fixtures"
WON = Record("tictactoe", Seat("Ada"), Seat("Easy", "easy"), tuple("14253"), "1-0")


@pytest.fixture
def old(tmp_path):
    return shutil.copyfile(FIXTURES / "store-2.db", tmp_path / "inarow.db")


def rows(store, query):
    return list(store.database.read(query))


def test_an_old_game_has_an_owner_if_one_person_played_it_here(old):
    execute(old, "UPDATE games SET imported = 1 WHERE id = 5")
    with Store(old.parent) as store:
        games = store.games()[::-1]
    assert [game.owner for game in games] == [Player.FIRST, Player.SECOND, None, None, None]
    assert [game.ended_by for game in games[1:3]] == [Termination.RULES, Termination.RESIGNATION]


def test_an_old_game_keeps_its_start_and_stays_untimed(old):
    tags = '{"Position": "x../.o./...", "TimeControl": "180+2"}'
    execute(old, f"UPDATE games SET tags = '{tags}' WHERE id = 1")
    with Store(old.parent) as store:
        game = store.get(1)
    assert (game.match().position, game.control) == ("5 2 1 3 4 7 6", None)


def test_an_old_store_that_cannot_be_upgraded_yet_is_read_whole(old):
    before = old.read_bytes()
    with full_disk():
        store = Store(old.parent)
        store.save(WON)
        listed, owner = store.games(), store.get(1).owner
    with store:
        assert (len(listed), owner, old.read_bytes()) == (6, Player.FIRST, before)
        store.set_setting("key", 1)
        assert (store.get(6).moves, store.problem) == (WON.moves, None)


def test_a_summary_goes_with_the_moves_and_comes_back_with_a_deleted_game():
    with Store() as store:
        record = store.save(WON)
        with store.database.transaction() as connection:
            connection.execute("INSERT INTO summaries VALUES (1, 1, 90, 40, '{}')")
            connection.execute("INSERT INTO annotations VALUES (1, '{}')")
        both = "SELECT game_id FROM summaries UNION ALL SELECT game_id FROM annotations"
        deleted = store.delete(store.save(record))
        assert rows(store, both) == []
        record = store.restore(deleted)
        assert rows(store, both) == [(1,), (1,)]
        store.save(replace(record, moves=("1",), result="*"))
        assert rows(store, "SELECT * FROM summaries") == []


def test_the_owners_results_are_counted_from_an_index_alone(home):
    Store().close()
    columns = "game, first_player, second_player, owner, result, assisted"
    query = (
        f"SELECT {columns}, count(*) FROM games WHERE owner IS NOT NULL AND imported = 0"
        f" GROUP BY {columns}"
    )
    with closing(sqlite3.connect(home / "inarow.db")) as connection:
        plan = str(connection.execute(f"EXPLAIN QUERY PLAN {query}").fetchall())
    assert "COVERING INDEX own_results" in plan
    assert "TEMP B-TREE" not in plan


def test_no_query_needs_a_newer_sqlite_than_the_oldest_allowed():
    """There it would be a syntax error, which is taken for damage to the file."""
    newer = r"ON CONFLICT|RETURNING|\bOVER \(|FILTER \(|NULLS (FIRST|LAST)|\biif\(|DROP COLUMN"
    root = Path(__file__).parents[2]
    sources = [*root.glob("saves/**/*.py"), *root.glob("tui/**/*.py")]
    assert sources
    assert not [path.name for path in sources if re.search(newer, path.read_text("utf-8"))]
