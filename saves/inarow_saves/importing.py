"""Adding many games to a store, each only once."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from inarow.wording import plural
from inarow_saves import games
from inarow_saves.annotations import merge_into
from inarow_saves.record import Record
from inarow_saves.store import Store
from inarow_saves.text.decoding import ReadError
from inarow_saves.text.draft import Rejection
from inarow_saves.trouble import NotWrittenError, is_refusal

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
            parts.append(f"{self.known:,} already in the library")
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
    fresh = True
    for batch in _batches(items, report):
        refusal = None
        if batch:
            try:
                with store.database.transaction() as connection:
                    if fresh:
                        _start_counting(connection)
                    added, refusal = _add_all(connection, batch)
            except NotWrittenError as error:
                report.problem = str(error)
                break
            fresh = False
            report.added += added.count(True)
            report.known += added.count(False)
        if progress:
            progress(report)
        if refusal:
            report.problem = store.database.refusal(refusal)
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
                report.rejected += 1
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


def _start_counting(connection: sqlite3.Connection) -> None:
    """Count each game's unmatched copies in a temporary table, which keeps memory flat."""
    connection.execute(
        "CREATE TEMP TABLE IF NOT EXISTS unmatched"
        " (fingerprint BLOB PRIMARY KEY, copies INTEGER) WITHOUT ROWID"
    )
    connection.execute("DELETE FROM unmatched")


def _add_all(
    connection: sqlite3.Connection, batch: list[Record]
) -> tuple[list[bool], Exception | None]:
    """Whether each game was new, up to one that the store refuses, and the error that it gave."""
    added = []
    try:
        for record in batch:
            added.append(_add(connection, record))
    except sqlite3.Error as error:
        if not is_refusal(error):
            raise
        return added, error
    return added, None


def _add(connection: sqlite3.Connection, record: Record) -> bool:
    key = [games.fingerprint(record)]
    row = connection.execute("SELECT copies FROM unmatched WHERE fingerprint = ?", key).fetchone()
    (copies,) = (
        row
        or connection.execute("SELECT count(*) FROM games WHERE fingerprint = ?", key).fetchone()
    )
    connection.execute("REPLACE INTO unmatched VALUES (?, ?)", [*key, max(copies - 1, 0)])
    if not copies:
        games.add_imported(connection, record, key[0])
    if record.annotations:
        # A game that is known may still bring new comments. Copies are matched oldest first.
        query = "SELECT id FROM games WHERE fingerprint = ? ORDER BY id DESC LIMIT 1 OFFSET ?"
        for (game_id,) in connection.execute(query, [*key, max(copies - 1, 0)]).fetchall():
            merge_into(connection, game_id, record)
    return not copies
