"""All that is needed to undo the deletion of a game."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from inarow_saves.database import Database
from inarow_saves.record import Record
from inarow_saves.schema import GAME_TABLES

Rows = Mapping[str, tuple[Any, ...]]


@dataclass(frozen=True)
class Deleted:
    """What `Store.delete` gives, to be passed to `Store.restore`. `record` is the game."""

    record: Record
    rows: Rows = field(default_factory=dict, hash=False, repr=False)
    """By table, as they were on the disk."""
    backlog_place: int | None = None
    """Its place if it was waiting to be saved."""


def rows_of(database: Database, record: Record) -> Rows:
    """The game's row in each table. Empty if it is not stored, or another app has changed it."""
    query = "SELECT * FROM games WHERE id = ? AND revision = ?"
    found = list(database.read(query, [record.id, record.revision]))
    if not found:
        return {}
    rows = {"games": found[0]}
    for table in GAME_TABLES:
        for row in database.read(f"SELECT * FROM {table} WHERE game_id = ?", [record.id]):
            rows[table] = row
    return rows


def put_back(connection: sqlite3.Connection, rows: Rows) -> None:
    for table, row in rows.items():
        marks = ", ".join("?" * len(row))
        added = connection.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)
        if table == "games" and not added.rowcount:
            return  # It is back already.
    connection.execute(
        "INSERT INTO explorer_changes SELECT 1, id, game, start, moves, result, owner, imported"
        " FROM games JOIN explorer_progress USING (game)"
        " WHERE id = ? AND id <= last_id AND result != '*'",
        rows["games"][:1],
    )
