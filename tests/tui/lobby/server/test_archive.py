"""Games that cannot be written: they wait where they can, and their players are told."""

import shutil
import sqlite3

import pytest

from inarow_saves import database
from inarow_tui.lobby.messages import Enter, Exit, Move, Rematch, Resign, Stand
from tests.tui.lobby.house import play

UNSAVED = "Not saved: server disk full or failing. Play on."
UNWRITABLE = "Game not kept yet: server disk full or failing."
NO_ROOM = "Game not kept: past games are full. Delete some."


@pytest.fixture
def disk(monkeypatch):
    """While `disk.full` is set, SQLite fails every write as it does on a full disk."""

    class Disk(sqlite3.Connection):
        full = False

        def execute(self, statement, *values):
            if Disk.full and statement.startswith("BEGIN IMMEDIATE"):
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise error
            return super().execute(statement, *values)

    connect = sqlite3.connect
    monkeypatch.setattr(database.sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Disk))
    return Disk


async def notices_on_entering(house, key):
    caller = await house.enter(key)
    await house.settle(caller)
    await caller.hang_up()
    return set(caller.notices)


def counts(house):
    return [len(house.games(key)) for key in ("ada", "bo", "lobby")]


async def test_players_hear_of_each_move_that_a_full_disk_did_not_take(disk, house):
    await house.restart()
    ada, bo = await house.game("5")
    await house.settle(ada)
    disk.full = True
    await play(ada, bo, "1")
    await ada.until(lambda: ada.notices and bo.notices)
    disk.full = False
    await play(ada, bo, "2")
    await house.settle(ada)
    assert ada.notices == bo.notices == [UNSAVED]
    assert house.games("lobby")[0].moves == ("5", "1", "2")


async def test_a_game_that_ends_on_a_full_disk_is_kept_as_soon_as_there_is_room(disk, house):
    await house.restart()
    ada, bo = await house.game("1425")
    await bo.hang_up()
    disk.full = True
    ada.act(Move, 4, "3")
    await ada.until(lambda: UNWRITABLE in ada.notices)
    assert await notices_on_entering(house, "bo") == {UNWRITABLE}
    disk.full = False
    assert await notices_on_entering(house, "bo") == set()
    ada.ask(Stand())
    await house.settle(ada)
    assert counts(house) == [1, 1, 0]


async def test_a_store_that_cannot_be_written_gets_its_game_at_the_next_start(house):
    (house.folder / "bo").write_text("in the way")
    ada, bo = await house.game("14253")
    await bo.until(lambda: bo.notices)
    assert (ada.notices, bo.notices) == ([], [UNWRITABLE])
    await house.close()
    (house.folder / "bo").unlink()
    shutil.rmtree(house.folder / "ada")
    await house.restart()
    await house.close()
    assert counts(house) == [0, 1, 0] and house.games("bo")[0].owner == 1


async def test_nothing_waits_for_a_guest_who_has_left(house):
    (house.folder / "bo").write_text("in the way")
    _, bo = await house.game("14253", guest=True)
    await bo.hang_up()
    assert house.games("lobby") == []


async def test_a_player_with_no_room_is_told_until_they_have_had_time_to_read_it(house):
    await house.fill("bo")
    ada, bo = await house.game("14253")
    await bo.until(lambda: bo.notices)
    assert (ada.notices, bo.notices) == ([], [NO_ROOM])
    await house.restart(max_games=1)
    assert await notices_on_entering(house, "bo") == {NO_ROOM}
    bo = await house.enter("bo")
    await house.settle(bo)
    bo.heard.clear()
    bo.ask(Enter())
    await bo.until(lambda: bo.notices)
    await house.timer.advance(5)
    bo.ask(Exit())
    await house.settle(bo)
    assert await notices_on_entering(house, "bo") == set()
    assert counts(house) == [1, 1, 0]


async def test_only_one_game_waits_for_a_player_with_no_room(house):
    await house.fill("bo")
    ada, bo = await house.game("14253")
    for _ in range(2):
        ada.act(Rematch)
        bo.act(Rematch)
        await ada.until(lambda: ada.table.result == "*")
        ada.act(Resign)
        await ada.until(lambda: ada.table.result != "*" and bo.table.result != "*")
    await house.close()
    assert counts(house) == [1, 1, 1]
