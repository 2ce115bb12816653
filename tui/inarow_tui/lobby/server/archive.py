"""Refereed games on disk: the lobby's own store while they last, then the players' past games."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

import msgspec

from inarow import InarowError, Player
from inarow_saves import Record, Store
from inarow_tui.lobby.server.table import Chair, Table

_SEATING_TAG = "Lobby"
log = logging.getLogger(__name__)


class Failure(Enum):
    """Why a player's game is not on disk."""

    UNSAVED = auto()
    """The lobby's own store did not take the latest state of an unfinished game."""
    UNWRITABLE = auto()
    """The player's store did not take a finished game."""
    NO_ROOM = auto()
    """The player has as many past games as the server allows."""


class _Seating(msgspec.Struct):
    """The value of a tag that says who the players are. It stays in the lobby's store."""

    players: tuple[tuple[str, str | None], tuple[str, str | None]]
    """Ids and relative folders. A guest has neither, nor has a player who has their copy."""
    private: bool
    last_used: float = msgspec.field(name="used")


@dataclass
class _Entry:
    """A table as it stood at one moment, for the writing thread."""

    record: Record
    chairs: list[Chair]
    private: bool
    last_used: float

    def side_owed_to(self, visitor_id: str) -> Player | None:
        for side, chair in zip(Player, self.chairs, strict=True):
            if chair.visitor_id == visitor_id and chair.folder:
                return side
        return None


class Archive:
    """One thread does all the writing, in order, so the event loop never waits for a disk.

    A finished game is stored here, then copied to each player who lacks it, then removed.
    Wherever a crash falls, the next start finishes the job and makes no second copy.
    """

    def __init__(
        self, folder: Path, max_games: int, on_failure: Callable[[str, Failure], None]
    ) -> None:
        """`on_failure` is called, in the event loop, with the id of the player whom it concerns."""
        self._folder, self._max_games, self._on_failure = folder, max_games, on_failure
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "lobby")
        self._store = self._thread.submit(Store, folder).result()
        self._waiting: dict[str, _Entry] = {}
        self._stored: dict[str, Record] = {}
        self._owed: dict[str, _Entry] = {}
        """The finished games that a player lacks: the one whose chair still has its folder."""

    def load(self, now: float) -> list[Table]:
        """The unfinished games of the last run."""
        tables = []
        for stored in self._thread.submit(self._store.games, 1 << 32).result():
            try:
                table = self._table_of(stored, now)
                self._stored[table.id] = stored
            except (InarowError, KeyError, msgspec.DecodeError):
                log.warning("Refereed game %s cannot be read, so it is left out.", stored.id)
                continue
            if table.finished:
                self.keep(table)
            else:
                tables.append(table)
        return tables

    def keep(self, table: Table) -> None:
        """Write the game as it stands. If the disk is behind, only the latest state is written."""
        chairs = [replace(chair) for chair in table.chairs]
        self._waiting[table.id] = _Entry(table.record, chairs, table.terms.private, table.last_used)
        self._submit(self._write, table.id)

    def retry(self, visitor_id: str) -> None:
        """Try again to give a player the finished games that they lack."""
        self._submit(self._deliver_owed, visitor_id)

    def give_up(self, visitor_id: str) -> None:
        """Stop holding the finished games that a player lacks."""
        self._submit(self._drop_owed, visitor_id)

    async def settled(self) -> None:
        await asyncio.wrap_future(self._thread.submit(lambda: None))

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._store.close))
        self._thread.shutdown()

    def _submit(self, job: Callable[[str], None], id: str) -> None:
        self._thread.submit(job, id).add_done_callback(_log_error)

    def _table_of(self, stored: Record, now: float) -> Table:
        seating = msgspec.json.decode(stored.tags[_SEATING_TAG], type=_Seating)
        chairs = [
            Chair(id, Path(os.path.normpath(self._folder / path)) if path else None, not path)
            for id, path in seating.players
        ]
        tags = {name: value for name, value in stored.tags.items() if name != _SEATING_TAG}
        table = Table(replace(stored, tags=tags, id=None, revision=0), chairs, seating.private, now)
        table.last_used = seating.last_used
        return table

    # The rest runs in the writing thread.

    def _write(self, id: str) -> None:
        if not (entry := self._waiting.pop(id, None)):
            return
        self._save(id, entry)
        if entry.record.finished:
            self._owed[id] = entry
            for side in Player:
                if self._deliver(id, side) is Failure.NO_ROOM:
                    # One waits, so that its player is told. More would get round the limit.
                    self._drop_owed(entry.chairs[side].visitor_id, but=id)
            self._note_debts(id)
        elif not self._store.saving:
            for chair in entry.chairs:
                self._report(chair, Failure.UNSAVED)

    def _save(self, id: str, entry: _Entry) -> None:
        first, second = (
            (chair.visitor_id, os.path.relpath(chair.folder, self._folder))
            if chair.folder and not chair.guest
            else ("", None)
            for chair in entry.chairs
        )
        seating = msgspec.json.encode(_Seating((first, second), entry.private, entry.last_used))
        record = replace(entry.record, tags={**entry.record.tags, _SEATING_TAG: seating.decode()})
        if before := self._stored.get(id):
            record = replace(record, id=before.id, revision=before.revision)
        was_saving = self._store.saving
        self._stored[id] = self._store.save(record)
        if not self._store.saving and (was_saving or not before):
            log.warning("Refereed games are not being saved: %s", self._store.problem)

    def _deliver_owed(self, visitor_id: str) -> None:
        for id, entry in list(self._owed.items()):
            if (side := entry.side_owed_to(visitor_id)) is not None:
                if self._deliver(id, side):
                    return
                self._note_debts(id)

    def _drop_owed(self, visitor_id: str, but: str = "") -> None:
        for id, entry in list(self._owed.items()):
            if id != but and (side := entry.side_owed_to(visitor_id)) is not None:
                entry.chairs[side].folder = None
                self._note_debts(id)

    def _deliver(self, id: str, side: Player) -> Failure | None:
        record, chair = self._owed[id].record, self._owed[id].chairs[side]
        if chair.folder and (failure := self._copy(replace(record, owner=side), chair.folder)):
            self._report(chair, failure)
            return failure
        chair.folder = None
        return None

    def _copy(self, record: Record, folder: Path) -> Failure | None:
        with Store(folder, most_games=self._max_games) as store:
            if store.find(record):
                return None
            if store.games(1, self._max_games - 1):
                return Failure.NO_ROOM
            store.save(record)
            if store.saving:
                return None
            log.warning("A finished game waits to be saved: %s", store.problem)
            return Failure.UNWRITABLE

    def _note_debts(self, id: str) -> None:
        """Write down who still lacks a finished game, or remove it if nobody does."""
        if any(chair.folder for chair in self._owed[id].chairs):
            self._save(id, self._owed[id])
        else:
            del self._owed[id]
            self._store.remove(self._stored.pop(id))

    def _report(self, chair: Chair, failure: Failure) -> None:
        self._loop.call_soon_threadsafe(self._on_failure, chair.visitor_id, failure)


def _log_error(job: Future[None]) -> None:
    if error := job.exception():
        log.error("A refereed game could not be written.", exc_info=error)
