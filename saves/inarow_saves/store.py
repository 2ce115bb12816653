"""A user's games and settings: on disk if possible, in memory until then."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, Self

from inarow_saves import games
from inarow_saves.database import Database, NotWrittenError
from inarow_saves.deleted import Deleted
from inarow_saves.filter import Filter
from inarow_saves.folder import data_folder
from inarow_saves.record import Record
from inarow_saves.selection import Selection

FILE_NAME = "inarow.db"
_MAX_INTEGER = 2**63 - 1


class Store:
    """The games and settings in `folder`. Disk trouble raises nothing: see `problem`.

    Every change joins a backlog, which reads consult first and which each change tries to write
    out. A new game has a negative id for as long as it is only in the backlog.
    """

    def __init__(self, folder: Path | str | None = None, most_games: int | None = None) -> None:
        """A store that holds `most_games` takes no more, as if its disk were full."""
        self.database = Database(Path(folder or data_folder(), FILE_NAME), most_games)
        self._skipped: str | None = None
        self._unsaved: dict[int | None, Record] = {}
        self._removed: dict[int | None, Record] = {}
        self._settings: dict[str, str] = {}
        self._spare_ids = count(-1, -1)
        # (id, revision) as a caller was told them -> as the backlog was later written.
        self._moved: dict[tuple[int | None, int], tuple[int | None, int]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def problem(self) -> str | None:
        """What is wrong with the store, in words for the user, or None."""
        return self.database.problem or self._skipped

    @property
    def saving(self) -> bool:
        """Whether changes reach the disk."""
        return self.database.problem is None

    def close(self) -> None:
        self._flush()
        self.database.close()

    def save(self, record: Record) -> Record:
        """Store the game, and return the record to pass to the next `save`.

        If another app has changed or removed the game since, this copy becomes a new game.
        """
        record = self._current(record)
        if record.id is None:
            record = replace(record, id=next(self._spare_ids), revision=0)
        self._removed.pop(record.id, None)
        waited = self._unsaved.pop(record.id, None)
        self._unsaved[record.id] = record
        self._flush()
        saved = self._current(record)
        if not waited:  # Nobody holds the old numbers but the caller, who is given the new.
            self._moved.pop((record.id, record.revision), None)
        return saved

    def remove(self, record: Record) -> None:
        """Forget the game, unless another app has played on in it."""
        record = self._current(record)
        self._unsaved.pop(record.id, None)
        if record.revision:
            self._removed[record.id] = record
            self._flush()

    def delete(self, record: Record) -> Deleted | None:
        """Remove the game so that `restore` can undo it. None if another app has changed it."""
        record = self._current(record)
        place = list(self._unsaved).index(record.id) if record.id in self._unsaved else None
        key = [record.id, record.revision]
        rows = list(self.database.read("SELECT * FROM games WHERE id = ? AND revision = ?", key))
        if not rows and place is None:
            return None
        reviews = list(self.database.read("SELECT * FROM reviews WHERE game_id = ?", key[:1]))
        self.remove(record)
        return Deleted(record, next(iter(rows), None), next(iter(reviews), None), place)

    def restore(self, deleted: Deleted) -> Record:
        """Bring a game back with its id, its place and its review.

        If the disk can no longer be written, it joins the backlog as a new game does.
        """
        record, place = deleted.record, deleted.backlog_place
        if not self._removed.pop(record.id, None) and deleted.row:
            try:
                with self.database.transaction() as connection:
                    deleted.put_back(connection)
            except NotWrittenError:
                place = len(self._unsaved)
        if place is not None:
            backlog = list(self._unsaved.items())
            backlog.insert(place, (record.id, record))
            self._unsaved = dict(backlog)
            self._flush()
        return self._current(record)

    def select(self, wanted: Filter | None = None) -> Selection:
        """The games that pass the filter, saved or not."""
        hidden = [*self._unsaved, *self._removed]
        return Selection(self.database, wanted or Filter(), list(self._unsaved.values()), hidden)

    def get(self, id: int) -> Record | None:
        number, _ = self._moved.get((id, 0), (id, 0))
        if number in self._unsaved:
            return self._unsaved[number]
        if abs(id) > _MAX_INTEGER:
            return None
        return next(self._read(games.BY_ID, [number]), None)

    def find(self, record: Record) -> Record | None:
        """The stored game that an import would take for a copy of this one."""
        key = games.fingerprint(record)
        for unsaved in reversed(self._unsaved.values()):
            if games.fingerprint(unsaved) == key:
                return unsaved
        query = "SELECT id FROM games WHERE fingerprint = ? ORDER BY id DESC"
        ids = list(self.database.read(query, [key]))
        return next(filter(None, (self.get(id) for (id,) in ids)), None)

    def last_played(self) -> Record | None:
        """The game that was saved last. Importing a game is not playing it."""
        return next(chain(reversed(self._unsaved.values()), self._read(games.OWN)), None)

    def unfinished(self) -> Record | None:
        """The last unfinished game that can be played on. Imports come after the user's own."""
        stored = chain(self._read(games.OWN_UNFINISHED), self._read(games.UNFINISHED))
        records = chain(reversed(self._unsaved.values()), stored)
        return next((r for r in records if not r.finished and games.playable(r)), None)

    def games(self, limit: int = 100, offset: int = 0) -> list[Record]:
        """Games, the last played first. A damaged one is left out but counts towards `offset`."""
        offset = min(max(offset, 0), _MAX_INTEGER)
        unsaved = list(reversed(self._unsaved.values()))
        query = games.recent([*self._unsaved, *self._removed])
        stored = self._read(query, [max(offset - len(unsaved), 0)])
        return list(islice(chain(unsaved[offset:], stored), min(max(limit, 0), _MAX_INTEGER)))

    def setting(self, key: str, default: Any = None) -> Any:
        """The value last given to `set_setting`, or `default` if it is missing or damaged."""
        if key in self._settings:
            return json.loads(self._settings[key])
        for (text,) in list(self.database.read("SELECT value FROM settings WHERE key = ?", [key])):
            try:
                return json.loads(text)
            except (ValueError, TypeError, RecursionError):
                break
        return default

    def set_setting(self, key: str, value: Any) -> None:
        """Keep `value`, which is anything that JSON can hold."""
        self._settings[key] = json.dumps(value)
        self._flush()

    def _current(self, record: Record) -> Record:
        moved = self._moved.get((record.id, record.revision))
        return replace(record, id=moved[0], revision=moved[1]) if moved else record

    def _read(self, query: str, values: Sequence[Any] = ()) -> Iterator[Record]:
        for row in self.database.read(query, values):
            if row[0] in self._unsaved or row[0] in self._removed:
                continue
            if record := games.parse(row):
                yield record
            else:
                self._skipped = f"Saved game {row[0]} cannot be read, so it is left out."

    def _flush(self) -> None:
        if not (self._unsaved or self._removed or self._settings):
            return
        try:
            with self.database.transaction() as connection:
                for record in self._removed.values():
                    games.delete(connection, record)
                written = [(old, games.write(connection, old)) for old in self._unsaved.values()]
                connection.executemany(
                    "REPLACE INTO settings VALUES (?, ?)", self._settings.items()
                )
        except NotWrittenError:
            return
        for old, new in written:
            self._moved[old.id, old.revision] = new.id, new.revision
        self._unsaved.clear()
        self._removed.clear()
        self._settings.clear()
