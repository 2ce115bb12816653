"""What a server does to its members' own stores. Each job can be done twice without harm."""

import logging
import sqlite3
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from inarow_saves import games
from inarow_saves.club.games import as_void
from inarow_saves.errors import NotWrittenError
from inarow_saves.ratings import ask_to_recompute
from inarow_saves.record import Record
from inarow_saves.schema import GAME_TABLES
from inarow_saves.store import FILE_NAME, Store, write_setting

log = logging.getLogger(__name__)

_GAME = f"{games.FIELDS}, fingerprint, imported, revision"
_RATING = "player, pool, source, opponent, score, rating, deviation, volatility, date"


def add_game(folder: Path, record: Record) -> bool:
    """Whether the store now has the game. One that has begun is kept even past the limit."""
    with Store(folder) as store:
        if store.find(record):
            return True
        store.save(record)
        return _is_saved(store)


def void_game(folder: Path, record: Record) -> bool:
    """Keep the game, but take it out of the member's record and rating."""

    def uncount(connection: sqlite3.Connection, stored: Record) -> None:
        connection.execute("REPLACE INTO copies VALUES (?1, ?1, 1)", [stored.id])
        connection.execute("DELETE FROM ratings WHERE source = ?", [record.tags.get("Table")])
        ask_to_recompute(connection)

    void = as_void(record)
    with Store(folder) as store:
        if store.find(void):
            return True
        if copy := store.find(record):
            void = replace(void, id=copy.id, revision=copy.revision)
        store.save(void, uncount)
        return _is_saved(store)


def _is_saved(store: Store) -> bool:
    if not store.saving:
        log.warning("A finished game waits to be saved: %s", store.problem)
    return store.saving


def merge_stores(source: Path, target: Path) -> bool:
    """Add one store's games, study and brains to another, whose settings stay as they are."""
    if not (source / FILE_NAME).exists():
        return True
    with Store(source) as old, Store(target) as new:

        def copy(connection: sqlite3.Connection) -> None:
            _copy_games(old, connection)
            _copy_study(old, connection)
            _copy_brains(old, connection)
            if old.failure:  # A read that fails just ends early.
                raise NotWrittenError(old.failure)
            write_setting(connection, mark, "true")

        try:
            if not new.setting(mark := f"merged/{source.name}"):
                new.database.write(copy)
        except NotWrittenError as error:
            log.warning("The games of %s wait to be merged: %s", source.name[:12], error)
            return False
    return True


def _insert(connection: sqlite3.Connection, into: str, row: tuple[Any, ...]) -> sqlite3.Cursor:
    marks = ", ".join("?" for _ in row)
    return connection.execute(f"INSERT OR IGNORE INTO {into} VALUES ({marks})", row)


def _copy_games(old: Store, connection: sqlite3.Connection) -> None:
    (played,) = connection.execute("SELECT coalesce(max(played), 0) FROM games").fetchone()
    ids = {}
    for id, *row in old.database.read(f"SELECT id, {_GAME} FROM games ORDER BY played"):
        played += 1
        ids[id] = _insert(connection, f"games ({_GAME}, played)", (*row, played)).lastrowid
    for table in GAME_TABLES:
        for id, *row in old.database.read(f"SELECT * FROM {table}"):
            if id in ids:
                _insert(connection, table, (ids[id], *row))
    for id, original, repeated in old.database.read("SELECT * FROM copies"):
        if id in ids:
            _insert(connection, "copies", (ids[id], ids.get(original, ids[id]), repeated))


def _copy_study(old: Store, connection: sqlite3.Connection) -> None:
    for table in "puzzle_attempts", "cards", "study_days":
        for row in old.database.read(f"SELECT * FROM {table}"):
            _insert(connection, table, row)
    for row in old.database.read("SELECT name, step, finished FROM lessons"):
        connection.execute("DELETE FROM lessons WHERE name = ? AND step < ?", row[:2])
        _insert(connection, "lessons", row)
    for row in old.database.read(f"SELECT {_RATING} FROM ratings ORDER BY id"):
        _insert(connection, f"ratings ({_RATING})", row)
    ask_to_recompute(connection)


def _copy_brains(old: Store, connection: sqlite3.Connection) -> None:
    """A brain whose name is taken gets a number after it."""
    for name, *rest in old.database.read("SELECT * FROM brains"):
        for number in count(1):
            free = name if number == 1 else f"{name}-{number}"
            if _insert(connection, "brains", (free, *rest)).rowcount:
                break
