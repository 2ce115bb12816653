"""The upgrade of a released server's folder: after a kill, on a failing disk, and by a command."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from inarow_saves.club import games, rows
from inarow_saves.club.store import ClubError, ClubStore
from inarow_server.home import Home
from tests.server.lobby.test_second_folder import IDS
from tests.tui.cli.test_keys import keys

FIXTURES = Path(__file__).parents[1] / "fixtures"
KILLED_AFTER = """
import os, pathlib, signal, sys
from inarow_saves.club import store, upgrade

owner = pathlib.Path if sys.argv[2] == "rename" else upgrade
step = getattr(owner, sys.argv[2])
setattr(owner, sys.argv[2], lambda *a: (step(*a), os.kill(os.getpid(), signal.SIGKILL)))
store.ClubStore(pathlib.Path(sys.argv[1]))
"""


def contents(folder):
    with ClubStore(folder) as club:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'upgrades'"
        tables = [name for (name,) in club.database.read(query)]
        return {name: list(club.database.read(f"SELECT * FROM {name}")) for name in tables}


def edit_old(folder, statement, *values):
    with closing(sqlite3.connect(folder / "lobby" / "inarow.db")) as connection, connection:
        connection.execute(statement, values)


@pytest.fixture
def old(home):
    return shutil.copytree(FIXTURES / "server-0.2", home / "server")


@pytest.mark.parametrize("step", ["recompute", "_copy_games", "rename"])
@pytest.mark.parametrize("release", ["server", "server-0.2"])
def test_an_upgrade_that_is_killed_comes_to_the_same_at_the_next_start(tmp_path, release, step):
    killed, whole = (shutil.copytree(FIXTURES / release, tmp_path / name) for name in "ab")
    done = subprocess.run([sys.executable, "-c", KILLED_AFTER, killed, step])
    assert done.returncode == -signal.SIGKILL
    assert contents(killed) == contents(whole)
    assert contents(whole)["games"] and not (killed / "lobby").exists()


def test_every_key_becomes_an_account_and_no_server_state_stays_in_a_tag(old):
    with ClubStore(old) as club:
        owners = {key: row.account for key, row in rows.KEYS.read(club.database).items()}
        assert owners == {id: id for id in IDS.values()}
        assert not any("Lobby" in game.record.tags for game in games.open_games(club.database))


def test_a_ban_that_was_lifted_after_the_upgrade_stays_lifted(old):
    assert "may come again" in keys("unban", "Eve")
    assert contents(old)["bans"] == []


def test_a_command_upgrades_nothing_under_an_older_server_that_is_running(old):
    with closing(Home(old, 10)):
        assert "restart it first" in keys("list")
    assert (old / "lobby").is_dir() and not (old / "club.db").exists()


def test_an_old_store_that_cannot_be_opened_stops_the_start_and_loses_nothing(old):
    edit_old(old, "PRAGMA user_version = 99")
    with pytest.raises(ClubError, match=r"cannot be upgraded.*newer version"):
        ClubStore(old)
    edit_old(old, "PRAGMA user_version = 3")
    assert len(contents(old)["games"]) == 2


def test_a_server_does_not_start_without_its_bans(tmp_path):
    ClubStore(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "club.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(ClubError, match="newer version"):
        ClubStore(tmp_path)


def test_alerts_are_kept_and_what_cannot_be_read_holds_up_nothing_else(old):
    edit_old(old, "INSERT INTO settings VALUES (?, ?)", f"alerts/{IDS['Bo']}", '["You won."]')
    edit_old(old, "UPDATE settings SET value = '{' WHERE key = 'chat/lobby'")
    edit_old(old, "UPDATE games SET tags = '{' WHERE first_name = 'Bo'")
    edit_old(old, "UPDATE games SET game = 'a-missing-plug-in' WHERE first_name = 'Ada'")
    with ClubStore(old) as club:
        alerts = [alert.text for alert in rows.ALERTS.read(club.database)[IDS["Bo"]]]
        assert alerts == ["You won.", games.UNREADABLE.format("Di")]
        assert [game.record.game for game in games.open_games(club.database)] == [
            "a-missing-plug-in"
        ]
        assert len(rows.CHAT.read(club.database)) == 1


@pytest.mark.parametrize("query", [games._OPEN, f"{games._SUMMARIES} {games._FINISHED_BY}"])
def test_neither_a_start_nor_an_accounts_games_read_the_whole_archive(tmp_path, query):
    with ClubStore(tmp_path) as club:
        values = ["ada", 10, 1e9, "bo"] if "?1" in query else []
        plan = [row[-1] for row in club.database.read(f"EXPLAIN QUERY PLAN {query}", values)]
    scans = [step for step in plan if step.startswith("SCAN games")]
    assert sum("TEMP B-TREE FOR ORDER BY" in step for step in plan) <= 1  # Of the few it found.
    assert plan and all("games_under_way" in step for step in scans), plan
