"""All that is needed to undo the deletion of a game."""

import sqlite3
from dataclasses import dataclass
from typing import Any

from inarow_saves.record import Record

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Deleted:
    """A game with its rows as they were on disk, and its place if it was waiting to be saved."""

    record: Record
    row: Row | None
    review: Row | None
    backlog_place: int | None

    def put_back(self, connection: sqlite3.Connection) -> None:
        for table, row in ("games", self.row), ("reviews", self.review):
            if row:
                marks = ", ".join("?" * len(row))
                connection.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)
