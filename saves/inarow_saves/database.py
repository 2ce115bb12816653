"""The SQLite file: opening it with care, and turning its failures into messages."""

import errno
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from inarow_saves.schema import APPLICATION_ID, MIGRATIONS, OLDEST_SQLITE

# Seconds to wait for another app's lock: at first, and once a write has failed.
PATIENCE = 2.0
RETRY_PATIENCE = 0.02
# Larger files would delay the first frame, so their damage is found when a query meets it.
MAX_CHECKED_BYTES = 4 << 20
SMALLEST_PAGE = 512

_DAMAGED = "is damaged"
_FULL = "cannot be written: the disk is full"
_READ_ONLY = "cannot be written: it or its folder is read-only"
_LOCKED = "is locked by another program"
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_PROTOCOL: _LOCKED,  # It lost the race for the log's locks many times over.
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "cannot be written: the disk is full or failing",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: its folder is read-only or out of reach",
}
_OS_CAUSES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _READ_ONLY,
}


class NotWrittenError(Exception):
    """A transaction changed nothing. `Database.problem` says why."""


class _UnusableError(Exception):
    """The file holds something that must not be written to."""


# sqlite3 raises UnicodeDecodeError when its own message quotes a damaged schema.
_TROUBLE = (sqlite3.Error, OSError, UnicodeDecodeError, _UnusableError)


class Database:
    """One SQLite file. Reads give what they can; writes happen whole or not at all."""

    def __init__(self, path: Path, most_games: int | None = None) -> None:
        self._most_games = most_games
        self.path = path.absolute()
        self.problem: str | None = None
        self.before_close: list[Callable[[], None]] = []
        """Each is a last try at writing something that waits in memory."""
        self._connection: sqlite3.Connection | None = None
        self._writable = False
        self._off_limits = False
        try:
            self._open()
        except _TROUBLE as error:
            self._fail(error)

    def read(self, query: str, values: Sequence[Any] = ()) -> Iterator[Any]:
        """The query's rows, as far as they can be read."""
        if self._connection is not None:
            try:
                yield from self._connection.execute(query, values)
            except _TROUBLE as error:
                self._fail(error)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """A connection that holds the write lock. Raises `NotWrittenError` for disk trouble."""
        if self._off_limits:
            raise NotWrittenError
        try:
            connection = self._connection if self._connection and self._writable else self._open()
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                _version(connection)  # A newer app may have upgraded the file meanwhile.
                yield connection
            if self.problem:
                self.problem = None
                connection.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000:.0f}")
        except _TROUBLE as error:
            self._fail(error)
            raise NotWrittenError from error

    def close(self) -> None:
        for flush in self.before_close:
            flush()
        self._off_limits = True
        self._use(None)

    def _use(self, connection: sqlite3.Connection | None, writable: bool = False) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection, self._writable = connection, writable

    @property
    def _patience(self) -> float:
        return RETRY_PATIENCE if self.problem else PATIENCE

    def _connect(self, mode: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?{mode}", timeout=self._patience, isolation_level=None, uri=True
        )
        connection.text_factory = lambda data: data.decode(errors="replace")
        return connection

    def _has(self, suffix: str) -> bool:
        return Path(f"{self.path}{suffix}").exists()

    def _open(self) -> sqlite3.Connection:
        self._use(None)
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            oldest = ".".join(map(str, OLDEST_SQLITE))
            raise _UnusableError(
                f"needs SQLite {oldest} or later, and this Python has {sqlite3.sqlite_version}"
            )
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists():
            self._inspect()
        connection = self._connect("mode=rwc")
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        self._use(connection, writable=True)
        return connection

    def _inspect(self) -> None:
        """Judge the file without the right to write: merely closing a writer can change it."""
        size = self.path.stat().st_size
        # SQLite takes a file of one byte for an empty one, and pads a torn page with zeros.
        if size % SMALLEST_PAGE and not self._has("-wal") and not self._has("-journal"):
            raise _UnusableError(_DAMAGED)
        with closing(self._connect("mode=ro")) as reader:
            try:
                _version(reader)
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
                    return  # Killed while making the file: only a writer can roll that back.
                raise
            if size <= MAX_CHECKED_BYTES and reader.execute("PRAGMA quick_check(1)").fetchall() != [
                ("ok",)
            ]:
                raise _UnusableError(_DAMAGED)

    def _prepare(self, connection: sqlite3.Connection) -> None:
        outdated = _version(connection) < len(MIGRATIONS)
        deadline = time.monotonic() + self._patience
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                # When two apps make the file at once, this fails without waiting for the lock.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.005)
        # A commit then outlives the process without waiting for the disk.
        connection.execute("PRAGMA synchronous = NORMAL")
        if outdated:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for migration in MIGRATIONS[_version(connection) :]:
                    for statement in migration:
                        connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        if self._most_games is not None:
            connection.execute(
                f"""CREATE TEMP TRIGGER most_games BEFORE INSERT ON main.games
                WHEN (SELECT count(*) FROM games) >= {self._most_games:d}
                BEGIN SELECT RAISE(ABORT, 'full'); END"""
            )

    def _fail(self, error: Exception) -> None:
        if isinstance(error, OSError):
            cause = _OS_CAUSES.get(error.errno or 0, f"cannot be opened: {error.strerror}")
        elif getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CONSTRAINT_TRIGGER:
            cause = f"holds the {self._most_games:,} games that it may: delete some past games"
        elif _code(error) in _CAUSES:
            cause = _CAUSES[_code(error)]
        else:
            cause = str(error) if isinstance(error, _UnusableError) else _DAMAGED
            self._off_limits = True
        if self._off_limits:
            effect = "It is left untouched, and new games last only until you quit."
        else:
            effect = "You can play on; games are saved once that is put right."
        self.problem = f"The saves file {self.path} {cause}. {effect}"
        if self._connection is None:
            self._use(self._reader())
        elif self._off_limits and self._writable:
            # A writer that is the last to close copies its log into the file, so it is not last.
            with suppress(*_TROUBLE), closing(self._connect("mode=ro")) as witness:
                witness.execute("PRAGMA user_version")
                self._use(None)
            self._use(self._reader())
        elif self._writable:
            if cause == _READ_ONLY:
                self._writable = False  # SQLite fell back to reading, and only a reopen undoes it.
            self._connection.execute(f"PRAGMA busy_timeout = {RETRY_PATIENCE * 1000:.0f}")

    def _reader(self) -> sqlite3.Connection | None:
        """A read-only connection, if the file is a store of this version."""
        modes = ["mode=ro"]
        with suppress(OSError):
            log = Path(f"{self.path}-wal")
            # Readers of a logged file share an index, which a full or read-only disk cannot hold.
            if not log.exists() or not log.stat().st_size:
                modes.append("mode=ro&immutable=1")
        for mode in modes:
            with suppress(*_TROUBLE):
                connection = self._connect(mode)
                with suppress(*_TROUBLE):
                    if _version(connection) == len(MIGRATIONS):
                        return connection
                connection.close()
        return None


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error from elsewhere."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _version(connection: sqlite3.Connection) -> int:
    """The store's version, 0 for an empty file. Raises for a file that is not ours to write."""
    owner, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise _UnusableError("belongs to another program")
    if version > len(MIGRATIONS):
        raise _UnusableError("was made by a newer version of inarow")
    if owner and version < 1:
        raise _UnusableError(_DAMAGED)
    return int(version)
