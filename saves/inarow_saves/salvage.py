"""Reading all that is left of a damaged store into a new one.

SQLite does the reading, from a scratch copy whose first page is replaced. So neither the header
nor the schema has to be sound: each table is read as our own schema declares it, from its root
page. The offsets are those of sqlite.org/fileformat.html.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from inarow_saves.errors import FOREIGN, NEWER, UnusableError
from inarow_saves.schema import Schema

PAGE_BYTES = 4096
"""Every store is made with pages of this size, so a damaged header need not be believed."""
_HEADER_BYTES = 100
_PAGE_COUNT, _VERSION, _OWNER = slice(28, 32), slice(60, 64), slice(68, 72)
_TABLE_LEAF = 13
_MAX_ROWID = 2**63 - 1
_GAMES_A_PAGE = 100
"""More than one page holds. If more are missing, a page above them may be the damaged one."""
_SINGLE_STEPS = 1000
"""Past damage, this many rowids are tried one by one before the steps begin to double."""
# sqlite3 raises UnicodeDecodeError when its own message quotes damage.
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
_SCHEMA = "CREATE TABLE t (type, name, tbl_name, rootpage, sql)"


@dataclass
class Salvage:
    """What was carried over."""

    games: int = 0
    lost_games: int | None = 0
    """None if some are lost and their number is not known."""
    incomplete: list[str] = field(default_factory=list)
    """The other tables that could not be read whole."""


def salvage(copy: Path, target: Path, schema: Schema) -> Salvage:
    """Make a store at `target` from the damaged `copy`, which is spoilt on the way.

    The new store has the old one's version, so that it is upgraded as any other is. Raises
    `UnusableError` if the copy is of a file that is not ours to replace.
    """
    source = _Source(copy)
    roots = source.roots()
    if source.owner == schema.application_id and source.version > len(schema.migrations):
        raise UnusableError(NEWER)
    if source.owner != schema.application_id and roots and schema.own_index not in roots:
        raise UnusableError(FOREIGN)
    known = source.owner == schema.application_id and source.version > 0
    with closing(_connect(target)) as new:
        schema.migrate(new, 0, source.version if known else _likeliest_version(schema, roots))
        new.execute("BEGIN")
        result = Salvage()
        # The explorer's tables follow from the games, and are counted again.
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE ?"
        tables = dict(new.execute(query, ["explorer%"]))
        del tables["sqlite_sequence"]
        for name, sql in tables.items():
            failures = source.failures
            _insert(new, name, source.rows(name, sql, roots.get(name), _key(new, name, sql)))
            if name == "games":
                whole = source.failures == failures
                _finish_games(source, new, sql, roots, schema.own_index, result, whole)
            elif source.failures > failures:
                result.incomplete.append(name)
        _retire_ids(source, new, roots, tables)
        new.execute("COMMIT")
    return result


def _finish_games(
    source: "_Source",
    new: sqlite3.Connection,
    sql: str,
    roots: dict[str, int],
    own_index: str,
    result: Salvage,
    whole: bool,
) -> None:
    """Count what is lost, and look for the games that a damaged page above them has cut off."""

    def stored() -> set[int]:
        return {id for (id,) in new.execute("SELECT id FROM games")}

    failures = source.failures
    index = "CREATE TABLE t (played, id, PRIMARY KEY (played, id)) WITHOUT ROWID"
    ids = {id for _, id in source.rows("t", index, roots.get(own_index), ["played", "id"])}
    ids_known = source.failures == failures
    source.used_ids += (id for id in ids if isinstance(id, int))
    cut_off = len(ids - stored()) > _GAMES_A_PAGE if ids_known else not whole
    if cut_off:
        for page in source.leaves():
            # Other tables have too few columns to pass. A free page may hold a deleted game.
            rows = source.rows("games", sql, page)
            _insert(new, "games", (row for row in rows if row[0] in ids or not ids_known))
    found = stored()
    result.games = len(found)
    if ids_known or not whole:
        result.lost_games = len(ids - found) if ids_known else None


def _retire_ids(
    source: "_Source", new: sqlite3.Connection, roots: dict[str, int], tables: Iterable[str]
) -> None:
    """See that no new game gets the id of a lost one, and with it that game's notes."""
    sequence = source.rows("t", "CREATE TABLE t (name, seq)", roots.get("sqlite_sequence"))
    ids = [*source.used_ids, *(last for name, last in sequence if name == "games")]
    for table in tables:
        if table == "games" or "game_id" in _columns(new, table):
            ids += new.execute(f"SELECT max(rowid) FROM {table}").fetchone()
    last = max((id for id in ids if isinstance(id, int) and id < _MAX_ROWID // 2), default=0)
    new.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
    new.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", [last])


def _likeliest_version(schema: Schema, roots: dict[str, int]) -> int:
    """The version whose tables and indexes are most like those that were found."""
    if not roots:
        return len(schema.migrations)
    versions = range(len(schema.migrations), 0, -1)
    return min(versions, key=lambda version: len(_names(schema, version) ^ set(roots)))


def _names(schema: Schema, version: int) -> set[str]:
    with closing(_connect(":memory:")) as empty:
        schema.migrate(empty, 0, version)
        return {name for (name,) in empty.execute("SELECT name FROM sqlite_master WHERE rootpage")}


def _columns(connection: sqlite3.Connection, table: str) -> list[str]:
    return [
        name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table])
    ]


def _key(connection: sqlite3.Connection, table: str, sql: str) -> list[str]:
    """The columns of the primary key, if the table has no rowid."""
    query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
    return (
        [name for (name,) in connection.execute(query, [table])] if "WITHOUT ROWID" in sql else []
    )


def _insert(connection: sqlite3.Connection, table: str, rows: Iterable[Sequence[Any]]) -> None:
    marks = ", ".join("?" for _ in _columns(connection, table))
    connection.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)


def _connect(path: Path | str) -> sqlite3.Connection:
    """A connection to a file that nobody else uses, and that a crash may ruin."""
    connection = sqlite3.connect(path, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.execute("PRAGMA writable_schema = ON")  # This also overlooks a damaged schema.
    with suppress(*_UNREADABLE):
        connection.execute("PRAGMA synchronous = OFF")
    return connection


class _Source:
    """The scratch copy."""

    def __init__(self, path: Path) -> None:
        self.failures = 0
        """How often reading has met damage."""
        self.used_ids: list[int] = []
        self.owner = self.version = 0
        self._path = path
        with path.open("rb") as file:
            old = file.read(_HEADER_BYTES).ljust(_HEADER_BYTES, b"\0")
        first_page = self._first_page()
        header = first_page[:_HEADER_BYTES]
        header[_VERSION], header[_OWNER] = old[_VERSION], old[_OWNER]
        self._overwrite(header)
        self._schema = self._take_in_log()
        self._overwrite(first_page)

    def roots(self) -> dict[str, int]:
        """The root page of each table and index, by its name."""
        rows = self._schema
        if self.failures:
            found = (self.rows("t", _SCHEMA, page) for page in self.leaves(holding=b"CREATE "))
            rows = [*(row for page in found for row in page), *rows]
        return {
            name: root
            for kind, name, _, root, _ in rows
            if kind in ("table", "index") and isinstance(root, int)
        }

    def leaves(self, holding: bytes = b"") -> list[int]:
        """The pages that look like a table's leaves, whether or not anything points to them."""
        with self._path.open("rb") as file:
            pages = enumerate(iter(lambda: file.read(PAGE_BYTES), b""), 1)
            return [number for number, page in pages if page[0] == _TABLE_LEAF and holding in page]

    def rows(
        self, table: str, sql: str, root: int | None, key: Sequence[str] = ()
    ) -> Iterator[Any]:
        """The readable rows of the table that `sql` declares, if it begins at the page `root`."""
        if root is None:
            self.failures += 1
            return
        with closing(_connect(self._path)) as connection:
            connection.execute("PRAGMA journal_mode = OFF")
            query = "UPDATE sqlite_master SET name = ?1, tbl_name = ?1, rootpage = ?2, sql = ?3"
            connection.execute(query, [table, root, sql])
        with closing(_connect(self._path)) as connection:
            if key:
                yield from self._from_both_ends(connection, table, key)
            else:
                yield from self._by_rowid(connection, table)

    def _first_page(self) -> bytearray:
        """That of a database with one table. It gives no page count, so the file's size counts."""
        path = self._path.with_name("blank.db")
        with closing(_connect(path)) as connection:
            connection.execute(f"PRAGMA page_size = {PAGE_BYTES}")
            connection.execute("CREATE TABLE t (a)")
        page = bytearray(path.read_bytes()[:PAGE_BYTES])
        page[_PAGE_COUNT] = bytes(4)
        return page

    def _overwrite(self, start: bytearray) -> None:
        with self._path.open("r+b") as file:
            file.write(start)

    def _take_in_log(self) -> list[Any]:
        """Have SQLite apply the log or the journal, and give the rows of the old schema."""
        with closing(_connect(self._path)) as connection:
            with suppress(*_UNREADABLE):
                (self.owner,) = connection.execute("PRAGMA application_id").fetchone()
                (self.version,) = connection.execute("PRAGMA user_version").fetchone()
                # SQLite does not copy a log into a file that has been cut far too short.
                (pages,) = connection.execute("PRAGMA page_count").fetchone()
                os.truncate(self._path, max(pages * PAGE_BYTES, self._path.stat().st_size))
            schema = list(self._by_rowid(connection, "sqlite_master"))
        Path(f"{self._path}-wal").unlink(missing_ok=True)
        return schema

    def _stream(self, connection: sqlite3.Connection, query: str, *values: int) -> Iterator[Any]:
        """The rows before any damage. sqlite3 reads ahead, so the last of them needs `LIMIT 1`."""
        try:
            yield from connection.execute(query, values)
        except _UNREADABLE:
            self.failures += 1

    def _by_rowid(self, connection: sqlite3.Connection, table: str) -> Iterator[Any]:
        """Where a row cannot be read, this seeks the next rowid that can."""
        query = f"SELECT rowid, * FROM {table} NOT INDEXED WHERE rowid >= ? ORDER BY rowid"
        start, misses, step = 1, 0, 1
        while start <= _MAX_ROWID:
            failures = self.failures
            first = list(self._stream(connection, f"{query} LIMIT 1", start))
            if self.failures > failures:
                misses += 1
                step *= 2 if misses > _SINGLE_STEPS else 1
                start += step
            elif step > 1:  # The last step may have passed sound rows.
                start, misses, step = start - step + 1, 0, 1
            else:
                last, misses = start, 0
                for row in chain(first, islice(self._stream(connection, query, start), 1, None)):
                    last = row[0]
                    yield row[1:]
                if self.failures == failures:
                    return
                start = max(start, last) + 1

    def _from_both_ends(
        self, connection: sqlite3.Connection, table: str, key: Sequence[str]
    ) -> Iterator[Any]:
        """A table without rowids is read up to the damage, and then from its end back to it."""
        for direction in "ASC", "DESC":
            order = ", ".join(f"{column} {direction}" for column in key)
            query, count, failures = f"SELECT * FROM {table} ORDER BY {order}", 0, self.failures
            for row in self._stream(connection, query):
                count += 1
                yield row
            if self.failures == failures:
                return
            yield from self._stream(connection, f"{query} LIMIT 1 OFFSET ?", count)
