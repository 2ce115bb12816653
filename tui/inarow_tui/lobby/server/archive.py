"""Refereed games on disk: the lobby's own store while they last, then the players' libraries."""

import asyncio
import json
import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from inarow import InarowError
from inarow_saves import Record, Store
from inarow_tui.lobby.server.table import Chair, Table

_SECRET = "Lobby"
"""The tag that says who the players are. It stays in the lobby's store."""
_NOBODY = ("", None)
log = logging.getLogger(__name__)


class Archive:
    """One thread does all the writing, in order, so the event loop never waits for a disk.

    A finished game is stored here, then copied to each library that lacks it, then removed.
    Wherever a crash falls, the next start finishes the job and makes no second copy.
    """

    def __init__(self, folder: Path, most_games: int, on_full: Callable[[Path], None]) -> None:
        """`on_full` is called, in the event loop, with each library that had no room for a game."""
        self._folder, self._most_games, self._on_full = folder, most_games, on_full
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "lobby")
        self._store = self._thread.submit(Store, folder).result()
        self._stored: dict[str, Record] = {}
        self._waiting: dict[str, tuple[Record, list[Path]]] = {}

    def load(self) -> list[Table]:
        """The unfinished games of the last run."""
        tables = []
        for stored in self._thread.submit(self._store.games, 1 << 32).result():
            try:
                table = self._table_of(stored)
                self._stored[table.id] = stored
            except (InarowError, KeyError, TypeError, ValueError):
                log.warning("Refereed game %s cannot be read, so it is left out.", stored.id)
                continue
            if table.record.finished:
                self.keep(table)
            else:
                tables.append(table)
        return tables

    def keep(self, table: Table) -> None:
        """Write the game as it stands. If the disk is behind, only the latest state is written."""
        players = [
            (c.visitor_id, os.path.relpath(c.library, self._folder))
            if c.library and not c.guest
            else _NOBODY
            for c in table.chairs
        ]
        secret = json.dumps({"players": players, "private": table.private, "used": table.used})
        record = replace(table.record, tags={**table.record.tags, _SECRET: secret})
        self._waiting[table.id] = record, [c.library for c in table.chairs if c.library]
        self._thread.submit(self._write, table.id)

    async def settled(self) -> None:
        await asyncio.wrap_future(self._thread.submit(lambda: None))

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._store.close))
        self._thread.shutdown()

    def _table_of(self, stored: Record) -> Table:
        secret = json.loads(stored.tags[_SECRET])
        first, second = (
            Chair(id, Path(os.path.normpath(self._folder / path)) if path else None, not path)
            for id, path in secret["players"]
        )
        return Table(_public(stored), [first, second], secret["private"], float(secret["used"]))

    def _write(self, id: str) -> None:
        if not (job := self._waiting.pop(id, None)):
            return
        record, libraries = job
        if before := self._stored.get(id):
            record = replace(record, id=before.id, revision=before.revision)
        record = self._stored[id] = self._store.save(record)
        if not self._store.saving:
            log.warning("Refereed games are not being saved: %s", self._store.problem)
        if not record.finished:
            return
        del self._stored[id]
        owed = [library for library in libraries if not self._deliver(_public(record), library)]
        if owed:
            secret = json.loads(record.tags[_SECRET])
            paths = [os.path.relpath(library, self._folder) for library in owed]
            secret["players"] = [p if p[1] in paths else _NOBODY for p in secret["players"]]
            self._store.save(replace(record, tags={**record.tags, _SECRET: json.dumps(secret)}))
        else:
            self._store.remove(record)

    def _deliver(self, record: Record, library: Path) -> bool:
        """False if it is worth trying again at the next start. A full library goes without."""
        with Store(library, most_games=self._most_games) as store:
            if store.find(record):
                return True
            if store.games(1, self._most_games - 1):
                self._loop.call_soon_threadsafe(self._on_full, library)
                return True
            store.save(record)
            if not store.saving:
                log.warning("A finished game waits for the next start: %s", store.problem)
            return store.saving


def _public(stored: Record) -> Record:
    tags = {name: value for name, value in stored.tags.items() if name != _SECRET}
    return replace(stored, tags=tags, id=None, revision=0)
