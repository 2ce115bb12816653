"""Adding many games to a store, each only once."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from inarow.wording import plural
from inarow_saves import games
from inarow_saves.annotations import merge_into
from inarow_saves.errors import NotWrittenError, is_refusal
from inarow_saves.formats.decoding import ReadError
from inarow_saves.formats.draft import Rejection
from inarow_saves.record import Record
from inarow_saves.store import Store

BATCH = 1000
BATCH_BYTES = 4_000_000
"""A batch ends at this much memory, or at `BATCH` games."""
_STRING_BYTES = 64
MAX_REJECTIONS_KEPT = 100


@dataclass
class ImportReport:
    """How an import went. `added` counts only games that are on the disk."""

    added: int = 0
    known: int = 0
    rejected: int = 0
    rejections: list[Rejection] = field(default_factory=list)
    """The first hundred."""
    problem: str | None = None
    """Why the import stopped early: the source could not be read, or the store written."""
    empty: int = 0
    """The games that were left out for having no moves, no position and no result."""

    def __str__(self) -> str:
        parts = [f"{plural(self.added, 'game')} added"]
        if self.known:
            parts.append(f"{self.known:,} already in Past games")
        if self.empty:
            parts.append(f"{self.empty:,} left out as empty")
        if self.rejected:
            parts.append(f"{self.rejected:,} rejected")
        return ", ".join(parts)


def is_empty(record: Record) -> bool:
    return not (record.moves or record.start or record.finished)


def import_games(
    store: Store,
    items: Iterable[Record | Rejection],
    progress: Callable[[ImportReport], None] | None = None,
) -> ImportReport:
    """Add the games of one source, calling `progress` after each batch.

    A game that the source holds n times ends up in the store at least n times: identical rounds
    stay apart, and a second import adds nothing.
    """
    report = ImportReport()
    for batch in _batches(items, report):
        stopped = None
        if batch:
            is_first = not (report.added or report.known)
            try:
                added, stopped = store.database.write(partial(_add_all, store, batch, is_first))
            except NotWrittenError as error:
                report.problem = str(error)
                break
            report.added += added.count(True)
            report.known += added.count(False)
        if progress:
            progress(report)
        if stopped:
            report.problem = stopped
            break
    return report


def _batches(items: Iterable[Record | Rejection], report: ImportReport) -> Iterator[list[Record]]:
    """Games are read between transactions, so a slow source never holds the write lock."""
    batch: list[Record] = []
    size = 0
    try:
        for count, item in enumerate(items, 1):
            if isinstance(item, Record) and is_empty(item):
                report.empty += 1
            elif isinstance(item, Record):
                batch.append(item)
                size += _size(item)
            else:
                report.rejected += item.count
                if len(report.rejections) < MAX_REJECTIONS_KEPT:
                    report.rejections.append(item)
            if count % BATCH == 0 or size >= BATCH_BYTES:
                yield batch
                batch, size = [], 0
    except ReadError as error:
        report.problem = str(error)
    yield batch


def _size(record: Record) -> int:
    """Roughly the bytes that the record takes in memory."""
    texts = [*record.moves, *record.tags, *record.tags.values()]
    texts += record.game, record.first.player, record.second.player
    texts += (text for _, *note in record.annotations for text in note)
    return _STRING_BYTES * (len(texts) + len(record.times)) + sum(map(len, texts))


def _add_all(
    store: Store, batch: list[Record], is_first: bool, connection: sqlite3.Connection
) -> tuple[list[bool], str | None]:
    """Whether each game was new, up to one that the store does not take, and why it does not."""
    # Each game's unmatched copies are counted in a temporary table, which keeps memory flat.
    connection.execute(
        "CREATE TEMP TABLE IF NOT EXISTS unmatched"
        " (fingerprint BLOB, result TEXT, copies INTEGER, PRIMARY KEY (fingerprint, result))"
        " WITHOUT ROWID"
    )
    if is_first:
        connection.execute("DELETE FROM unmatched")
    added: list[bool] = []
    room = store.room
    try:
        for record in batch:
            is_new = _add(connection, record, has_room=room != 0)
            if is_new is None:
                return added, (
                    f"The saves file {store.database.path} holds the {store.most_games:,} games"
                    " that it may: delete some past games."
                )
            added.append(is_new)
            if room and is_new:
                room -= 1
    except sqlite3.Error as error:
        if not is_refusal(error):
            raise
        return added, store.database.refusal(error)
    return added, None


def _add(connection: sqlite3.Connection, record: Record, has_room: bool) -> bool | None:
    """Whether the game was new. None if it is new and there is no room for it."""
    key = games.fingerprint(record), record.result
    copies = _unmatched(connection, key)
    if not copies and record.former:
        former = games.fingerprint(record.former), record.result
        if copies := _unmatched(connection, former):
            key = former
    if not (copies or has_room):
        return None
    connection.execute("REPLACE INTO unmatched VALUES (?, ?, ?)", [*key, max(copies - 1, 0)])
    if not copies:
        games.add_imported(connection, record, key[0])
    if record.annotations:
        # A game that is known may still bring new comments. Copies are matched oldest first.
        query = f"SELECT id FROM games WHERE {games.SAME} ORDER BY id DESC LIMIT 1 OFFSET ?"
        for (game_id,) in connection.execute(query, [*key, max(copies - 1, 0)]).fetchall():
            merge_into(connection, game_id, record)
    return not copies


def _unmatched(connection: sqlite3.Connection, key: tuple[bytes, str]) -> int:
    """The stored copies of a game that this import has not yet met."""
    row = connection.execute(f"SELECT copies FROM unmatched WHERE {games.SAME}", key).fetchone()
    query = f"SELECT count(*) FROM games WHERE {games.SAME}"
    return int((row or connection.execute(query, key).fetchone())[0])
