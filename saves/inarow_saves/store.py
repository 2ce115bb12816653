"""A user's games and settings: on disk if possible, in memory until then."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

from inarow_saves import games
from inarow_saves.backlog import Backlog, TransactionHook
from inarow_saves.database import Database
from inarow_saves.errors import NotWrittenError
from inarow_saves.record import Record
from inarow_saves.schema import GAME_TABLES
from inarow_saves.selection import Filter, Selection

FILE_NAME = "inarow.db"
_MAX_INTEGER = 2**63 - 1
Rows = Mapping[str, tuple[Any, ...]]


def data_folder() -> Path:
    """`INAROW_HOME` if it is set, or else the platform's place. The folder may not exist yet."""
    if home := os.environ.get("INAROW_HOME"):
        # Path.expanduser raises for an unknown `~user`; this leaves it as it is.
        return Path(os.path.expanduser(home))  # noqa: PTH111
    from platformdirs import user_data_path

    return user_data_path("inarow", appauthor=False)


@dataclass(frozen=True)
class Deleted:
    """What `Store.delete` gives, to be passed to `Store.restore`. `record` is the game."""

    record: Record
    rows: Rows = field(default_factory=dict, hash=False, repr=False)
    """By table, as they were on the disk."""
    backlog_place: int | None = None
    """Its place if it was waiting to be saved."""


class Store:
    """The games and settings in `folder`. Disk trouble raises nothing: see `problem`.

    Every change goes through `backlog`, which reads consult first.
    """

    def __init__(self, folder: Path | str | None = None, most_games: int | None = None) -> None:
        """`most_games` sets `room`. `save` ignores it: a game that was begun is never refused."""
        self.most_games = most_games
        self.database = Database(Path(folder or data_folder(), FILE_NAME))
        self.backlog = Backlog(self.database)
        self._skipped: str | None = None
        self._last_saved: Record | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def problem(self) -> str | None:
        """What is wrong with the store, in words for somebody who plays on, or None."""
        if error := self.database.problem or self.backlog.problem:
            return error.for_player()
        return self._skipped or self.database.repaired

    @property
    def failure(self) -> str | None:
        """Why the store is not saving, or None. Unlike `problem`, it promises no later try."""
        error = self.database.problem or self.backlog.problem
        return str(error) if error else None

    @property
    def saving(self) -> bool:
        """Whether every change has reached the disk, and the next is likely to."""
        return self.database.problem is None and self.backlog.problem is None

    @property
    def room(self) -> int | None:
        """How many more games may be begun or added, or None if there is no limit."""
        if self.most_games is None:
            return None
        new = sum(not record.revision for record in self.backlog.unsaved.values())
        stored = sum(count for (count,) in self.database.read(games.COUNT))
        return max(0, self.most_games - int(stored) - new + len(self.backlog.removed))

    def close(self) -> None:
        self.backlog.flush()
        self.database.close()

    def save(self, record: Record, companion: TransactionHook | None = None) -> Record:
        """Store the game, and return the record to pass to the next `save`.

        If another app has changed or removed the game since, this copy becomes a new game.
        `companion` is called in the transaction that writes it.
        """
        self._last_saved = self.backlog.save(record, companion)
        return self._last_saved

    def remove(self, record: Record) -> None:
        """Forget the game, unless another app has played on in it."""
        self.backlog.remove(record)

    def delete(self, record: Record) -> Deleted | None:
        """Remove the game so that `restore` can undo it. None if another app has changed it."""
        record, waiting = self.backlog.current(record), list(self.backlog.unsaved)
        place = waiting.index(record.id) if record.id in waiting else None
        rows = _rows_of(self.database, record)
        if not rows and place is None:
            return None
        self.remove(record)
        return Deleted(record, rows, place)

    def restore(self, deleted: Deleted) -> Record:
        """Bring a game back with its id, its place and its review.

        If the disk can no longer be written, it joins the backlog as a new game does.
        """
        record, place = deleted.record, deleted.backlog_place
        if not self.backlog.removed.pop(record.id, None) and deleted.rows:
            try:
                self.database.write(lambda connection: _put_back(connection, deleted.rows))
            except NotWrittenError:
                place = len(self.backlog.unsaved)
        if place is not None:
            self.backlog.reinstate(record, place)
        return self.backlog.current(record)

    def select(self, wanted: Filter | None = None) -> Selection:
        """The games that pass the filter, saved or not."""
        hidden = [*self.backlog.unsaved, *self.backlog.removed]
        return Selection(
            self.database, wanted or Filter(), list(self.backlog.unsaved.values()), hidden
        )

    def get(self, id: int) -> Record | None:
        number = self.backlog.current_id(id)
        if number in self.backlog.unsaved:
            return self.backlog.unsaved[number]
        if abs(id) > _MAX_INTEGER:
            return None
        return next(self._read(games.BY_ID, [number]), None)

    def find(self, record: Record) -> Record | None:
        """The stored game that an import would take for a copy of this one."""
        key = games.fingerprint(record)
        for unsaved in reversed(self.backlog.unsaved.values()):
            if games.fingerprint(unsaved) == key and unsaved.result == record.result:
                return unsaved
        query = f"SELECT id FROM games WHERE {games.SAME} ORDER BY id DESC"
        ids = list(self.database.read(query, [key, record.result]))
        found = next(filter(None, (self.get(id) for (id,) in ids)), None)
        return found or (self.find(record.former) if record.former else None)

    def last_played(self) -> Record | None:
        """The game that was saved last. Importing a game is not playing it."""
        return next(chain(self._waiting(), self._read(games.OWN)), None)

    def unfinished(self, *, undated: bool = True) -> Record | None:
        """The last unfinished game that can be played on. Imports come after the user's own.

        An imported board is no game, and nor, without `undated`, are imported moves with no date.
        """
        imported = games.UNFINISHED if undated else games.DATED_UNFINISHED
        stored = chain(self._read(games.OWN_UNFINISHED), self._read(imported))
        records = chain(self._waiting(), stored)
        return next((r for r in records if not r.finished and games.playable(r)), None)

    def games(self, limit: int = 100, offset: int = 0) -> list[Record]:
        """Games, the last played first. A damaged one is left out but counts towards `offset`."""
        offset = min(max(offset, 0), _MAX_INTEGER)
        unsaved = list(reversed(self.backlog.unsaved.values()))
        query = games.recent([*self.backlog.unsaved, *self.backlog.removed])
        stored = self._read(query, [max(offset - len(unsaved), 0)])
        return list(islice(chain(unsaved[offset:], stored), min(max(limit, 0), _MAX_INTEGER)))

    def setting(self, key: str, default: Any = None) -> Any:
        """The value last given to `set_setting`, or `default` if it is missing or damaged."""
        if key in (waiting := self.backlog.waiting(write_setting)):
            return json.loads(waiting[key])
        for (text,) in list(self.database.read("SELECT value FROM settings WHERE key = ?", [key])):
            try:
                return json.loads(text)
            except (ValueError, TypeError, RecursionError):
                break
        return default

    def set_setting(self, key: str, value: Any) -> None:
        """Keep `value`, which is anything that JSON can hold."""
        self.backlog.put(write_setting, key, json.dumps(value))

    def _waiting(self) -> list[Record]:
        """The unsaved games, the last played first, behind any saved game that was played since."""
        unsaved, last = reversed(self.backlog.unsaved.values()), self._last_saved
        waiting = [record for record in unsaved if record.id not in self.backlog.imported]
        if waiting and last and last.id is not None and (record := self.get(last.id)):
            return [record, *waiting]
        return waiting

    def _read(self, query: str, values: Sequence[Any] = ()) -> Iterator[Record]:
        for row in self.database.read(query, values):
            if row[0] in self.backlog.unsaved or row[0] in self.backlog.removed:
                continue
            if record := games.parse(row):
                yield record
            else:
                self._skipped = f"Saved game {row[0]} cannot be read, so it is left out."


def write_setting(connection: sqlite3.Connection, key: str, text: str) -> None:
    connection.execute("REPLACE INTO settings VALUES (?, ?)", [key, text])


def _rows_of(database: Database, record: Record) -> Rows:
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


def _put_back(connection: sqlite3.Connection, rows: Rows) -> None:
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
