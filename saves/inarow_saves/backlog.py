"""The store's one write queue. Each change waits here until it is on the disk."""

import sqlite3
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from inarow_saves import games
from inarow_saves.database import Database
from inarow_saves.errors import NotWrittenError, RefusedError
from inarow_saves.record import Record

Writer = Callable[[sqlite3.Connection, Any, Any], object]
"""Writes a value under a key. It may be tried many times, and one try is committed."""
TransactionHook = Callable[[sqlite3.Connection, Record], object]
"""Writes what must reach the disk together with a game, or not at all.

It is given the game as stored. Like a `Writer`, it may be tried many times.
"""
_Id = int | None
_Slot = tuple[Writer, Hashable]


@dataclass(frozen=True)
class _Game:
    """The key of a value that belongs to a game."""

    id: _Id


class _Value(NamedTuple):
    value: Any
    durable: bool


class Backlog:
    """Every change joins the backlog, and then all that wait are written. Reads look here first.

    The changes are tried in one transaction, which waits for the disk once. If one of them is
    refused, each is tried alone, so that it holds up no other. A new game has a negative id for as
    long as it is only here.
    """

    def __init__(self, database: Database) -> None:
        self.problem: NotWrittenError | None = None
        """Why something still waits."""
        self.unsaved: dict[_Id, Record] = {}
        self.removed: dict[_Id, Record] = {}
        self.imported: set[_Id] = set()
        """Those of the unsaved games that came from elsewhere, and have not been played on."""
        self.durable = True
        """If False, no commit waits for the disk. It then outlasts a crash, but not a power cut."""
        self._database = database
        self._hooks: dict[_Id, TransactionHook] = {}
        self._values: dict[_Slot, _Value] = {}
        self._spare_ids = count(-1, -1)
        # (id, revision) as a caller was told them -> as the game was later written.
        self._moved: dict[tuple[_Id, int], tuple[_Id, int]] = {}
        self._last_written: Record | None = None
        self._open_batches = 0

    def put(self, writer: Writer, key: Hashable, value: Any, *, durable: bool = True) -> None:
        """Have `writer` called with the key and value, in place of any earlier value that waits.

        A value that is not `durable`, such as a cache, outlasts a crash but not a power cut.
        """
        self._values[writer, key] = _Value(value, durable)
        self.flush()

    def waiting(self, writer: Writer) -> dict[Any, Any]:
        """The values that wait for `writer`, by their keys."""
        return {key: held.value for (own, key), held in self._values.items() if own == writer}

    def put_for_game(
        self, writer: Writer, record: Record, value: Any, *, durable: bool = True
    ) -> None:
        """As `put`. It waits until the game is on the disk, and the key is the game's id there.

        Nothing is kept for a game that is not in the store.
        """
        id = self.current(record).id
        stored = list(self._database.read("SELECT 1 FROM games WHERE id = ?", [id]))
        if stored or id in self.unsaved:
            self.put(writer, _Game(id), value, durable=durable)

    def waiting_for_game(self, writer: Writer, record: Record) -> Any:
        """The value that waits for `writer` and this game, or None."""
        held = self._values.get((writer, _Game(self.current(record).id)))
        return held.value if held else None

    def save(
        self, record: Record, companion: TransactionHook | None = None, imported: bool = False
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
            self._hooks[record.id] = companion
        self.flush()
        saved = self.current(record)
        if not waited:  # Only the caller has the old id and revision, and it gets the new ones.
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

    def current_id(self, id: int) -> _Id:
        return self._moved.get((id, 0), (id, 0))[0]

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Hold back the changes that are made inside, and write them together at the end."""
        self._open_batches += 1
        try:
            yield
        finally:
            self._open_batches -= 1
            self.flush()

    def flush(self) -> None:
        """Write all that can be written. Removals go first, since they make room."""
        if self._open_batches:
            return
        self.problem = None
        try:
            if len(self.removed) + len(self.unsaved) + len(self._values) > 1:
                self._try_together()
            for id in list(self.removed):
                self._try_alone(self.removed, id, removals=[id])
            for id in list(self.unsaved):
                self._try_alone(self.unsaved, id, saves=[id])
            for slot in self._ready_slots():
                self._try_alone(self._values, slot, slots=[slot])
        except NotWrittenError as error:
            self.problem = error

    def _is_off_disk(self, id: _Id) -> bool:
        return id is None or id < 0 or id in self.unsaved

    def _ready_slots(self, along_with: Sequence[_Id] = ()) -> list[_Slot]:
        """The values that need no game, or whose game is on the disk or in `along_with`."""
        return [
            (writer, key)
            for writer, key in self._values
            if not isinstance(key, _Game) or not self._is_off_disk(key.id) or key.id in along_with
        ]

    def _try_together(self) -> None:
        saves = list(self.unsaved)
        try:
            self._write(list(self.removed), saves, self._ready_slots(saves))
        except Exception as error:
            # Any other error is met again, and dealt with, when its change is tried alone.
            if isinstance(error, NotWrittenError) and not isinstance(error, RefusedError):
                raise

    def _try_alone(self, queue: dict[Any, Any], key: Hashable, **change: Sequence[Any]) -> None:
        try:
            self._write(**change)
        except RefusedError as error:
            self.problem = self.problem or error
        except NotWrittenError:
            raise
        except Exception:
            del queue[key]  # A programming error is raised once, not by every later change.
            raise

    def _write(
        self, removals: Sequence[_Id] = (), saves: Sequence[_Id] = (), slots: Sequence[_Slot] = ()
    ) -> None:
        """Write these changes in one transaction, and then take them off the backlog."""

        def write(connection: sqlite3.Connection) -> dict[_Id, Record]:
            for id in removals:
                games.delete(connection, self.removed[id])
            written = {}
            for id in saves:
                written[id] = games.write(connection, self.unsaved[id], id in self.imported)
                if id in self._hooks:
                    self._hooks[id](connection, written[id])
            for writer, key in slots:
                value = self._values[writer, key].value
                if isinstance(key, _Game):
                    key = written[key.id].id if key.id in written else key.id
                writer(connection, key, value)
            return written

        durable = self.durable and (
            bool(removals)
            or not all(map(self._is_tick, saves))
            or any(self._values[slot].durable for slot in slots)
        )
        written = self._database.write(write, durable=durable)
        for id in removals:
            del self.removed[id]
        for slot in slots:
            del self._values[slot]
        for id, record in written.items():
            self._note_written(self.unsaved.pop(id), record)

    def _is_tick(self, id: _Id) -> bool:
        """Whether only the clock has moved since this game was written."""
        record, last = self.unsaved[id], self._last_written
        if last is None or id in self._hooks:
            return False
        return vars(record) | {"used": last.used} == vars(last)

    def _note_written(self, old: Record, new: Record) -> None:
        self._hooks.pop(old.id, None)
        self.imported.discard(old.id)
        self._moved[old.id, old.revision] = new.id, new.revision
        self._last_written = new
        for writer, key in list(self._values):
            if key == _Game(old.id):
                self._values[writer, _Game(new.id)] = self._values.pop((writer, key))
