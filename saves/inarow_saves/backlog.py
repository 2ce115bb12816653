"""Changes on their way to the disk. Each waits here until it is written."""

import sqlite3
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from inarow_saves import games
from inarow_saves.database import Database
from inarow_saves.record import Record
from inarow_saves.trouble import NotWrittenError, RefusedError

Writer = Callable[[sqlite3.Connection, Any, Any], object]
"""Writes a value under a key. It may be tried many times, and one try is committed."""
Companion = Callable[[sqlite3.Connection, Record], object]
"""Writes what must reach the disk together with a game, or not at all. Gets the game as stored."""


@dataclass(frozen=True)
class _Game:
    """The key of a value that belongs to a game."""

    id: int | None


class Backlog:
    """Every change joins the backlog, and then all that wait are tried, each in a transaction of
    its own, so that one which cannot be written holds up no other. Reads must look here first.

    A new game has a negative id for as long as it is only here.
    """

    def __init__(self, database: Database) -> None:
        self.problem: str | None = None
        """Why something still waits."""
        self.unsaved: dict[int | None, Record] = {}
        self.removed: dict[int | None, Record] = {}
        self.imported: set[int | None] = set()
        """Those of the unsaved games that came from elsewhere, and have not been played on."""
        self._database = database
        self._companions: dict[int | None, Companion] = {}
        self._values: dict[tuple[Writer, Hashable], Any] = {}
        self._spare_ids = count(-1, -1)
        # (id, revision) as a caller was told them -> as the game was later written.
        self._moved: dict[tuple[int | None, int], tuple[int | None, int]] = {}

    def put(self, writer: Writer, key: Hashable, value: Any) -> None:
        """Have `writer` called with the key and value, in place of any earlier value that waits."""
        self._values[writer, key] = value
        self.flush()

    def waiting(self, writer: Writer) -> dict[Any, Any]:
        """The values that wait for `writer`, by their keys."""
        return {key: value for (own, key), value in self._values.items() if own == writer}

    def put_for_game(self, writer: Writer, record: Record, value: Any) -> None:
        """As `put`. It waits until the game is on the disk, and the key is the game's id there.

        Nothing is kept for a game that is not in the store.
        """
        id = self.current(record).id
        stored = list(self._database.read("SELECT 1 FROM games WHERE id = ?", [id]))
        if stored or id in self.unsaved:
            self.put(writer, _Game(id), value)

    def waiting_for_game(self, writer: Writer, record: Record) -> Any:
        """The value that waits for `writer` and this game, or None."""
        return self._values.get((writer, _Game(self.current(record).id)))

    def save(
        self, record: Record, companion: Companion | None = None, imported: bool = False
    ) -> Record:
        """Store the game. `companion` is called in the transaction that writes it."""
        record = self.current(record)
        if record.id is None:
            record = games.renumbered(record, next(self._spare_ids), 0)
        self.removed.pop(record.id, None)
        waited = self.unsaved.pop(record.id, None)
        self.unsaved[record.id] = record
        self.imported.discard(record.id)
        if imported:
            self.imported.add(record.id)
        if companion:
            self._companions[record.id] = companion
        self.flush()
        saved = self.current(record)
        if not waited:  # Nobody holds the old numbers but the caller, who is given the new.
            self._moved.pop((record.id, record.revision), None)
        return saved

    def remove(self, record: Record) -> None:
        record = self.current(record)
        self.unsaved.pop(record.id, None)
        if record.revision:
            self.removed[record.id] = record
        self.flush()

    def reinstate(self, record: Record, place: int) -> None:
        """Put a removed game back among those that wait."""
        waiting = list(self.unsaved.items())
        waiting.insert(place, (record.id, record))
        self.unsaved = dict(waiting)
        self.flush()

    def current(self, record: Record) -> Record:
        """The record with the id and revision that it got, if it was written late."""
        moved = self._moved.get((record.id, record.revision))
        return games.renumbered(record, *moved) if moved else record

    def current_id(self, id: int) -> int | None:
        return self._moved.get((id, 0), (id, 0))[0]

    def flush(self) -> None:
        """Write all that can be written. Removals go first, since they make room."""
        self.problem = None
        try:
            for id in list(self.removed):
                self._attempt(self.removed, id, partial(self._delete_game, id))
            for id in list(self.unsaved):
                self._attempt(self.unsaved, id, partial(self._write_game, id))
            for writer, key in list(self._values):
                if not (isinstance(key, _Game) and self._is_off_disk(key.id)):
                    write = partial(self._write_value, writer, key)
                    self._attempt(self._values, (writer, key), write)
        except NotWrittenError as error:
            self.problem = str(error)

    def _is_off_disk(self, id: int | None) -> bool:
        return id is None or id < 0 or id in self.unsaved

    def _attempt(self, queue: dict[Any, Any], key: Hashable, write: Callable[[], None]) -> None:
        try:
            write()
        except RefusedError as error:
            self.problem = self.problem or str(error)
            return
        except NotWrittenError:
            raise
        except Exception:
            del queue[key]  # A programming error is raised once, not by every later change.
            raise
        del queue[key]

    def _delete_game(self, id: int | None) -> None:
        with self._database.transaction() as connection:
            games.delete(connection, self.removed[id])

    def _write_game(self, id: int | None) -> None:
        old = self.unsaved[id]
        with self._database.transaction() as connection:
            new = games.write(connection, old, id in self.imported)
            if id in self._companions:
                self._companions[id](connection, new)
        self._companions.pop(id, None)
        self.imported.discard(id)
        self._moved[old.id, old.revision] = new.id, new.revision
        for writer, key in list(self._values):
            if isinstance(key, _Game) and key.id == id:
                self._values[writer, _Game(new.id)] = self._values.pop((writer, key))

    def _write_value(self, writer: Writer, key: Hashable) -> None:
        with self._database.transaction() as connection:
            writer(connection, key.id if isinstance(key, _Game) else key, self._values[writer, key])
