"""The SQLite file: opening it with care, and carrying on when it fails."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from inarow_saves import errors, journal, repair
from inarow_saves.errors import (
    DISK_ERRORS,
    DamagedError,
    NotWrittenError,
    RefusedError,
    ReopenedError,
    ReplacedError,
    UnusableError,
)
from inarow_saves.record import fold
from inarow_saves.salvage import PAGE_BYTES
from inarow_saves.schema import OLDEST_SQLITE, STORE, Schema

# Seconds to wait for another app's lock: at first, and once a write has failed.
PATIENCE = 2.0
RETRY_PATIENCE = 0.02
# And for another app's repair, which copies every game.
REPAIR_PATIENCE = 30.0
# Larger files would delay the first frame, so their damage is found when a query meets it.
MAX_CHECKED_BYTES = 4 << 20
_OPEN_TRIES = 4
# The log is copied into the file when it outgrows this, and is cut back to this when it restarts.
MAX_LOG_BYTES = 4 << 20

T = TypeVar("T")
log = logging.getLogger(__name__)


class Database:
    """One SQLite file. Reads give what they can; writes happen whole or not at all."""

    def __init__(self, path: Path, schema: Schema = STORE) -> None:
        self.path = path.absolute()
        self._schema = schema
        self.problem: NotWrittenError | None = None
        """Why the last try at writing failed."""
        self.repaired: str | None = None
        """What was done about a damaged file, in words for the user."""
        self._file = Path(os.path.realpath(self.path))  # SQLite follows a link, too.
        self._log = Path(f"{self._file}-wal")
        self._file_id: repair.FileId | None = None
        self._damaged: repair.FileId | None = None
        self._in_transaction = False
        self._connection: sqlite3.Connection | None = None
        self._copy: sqlite3.Connection | None = None
        self._writable = False
        self._off_limits = False
        self._logged = False
        self._durable = True
        try:
            self._open()
        except DISK_ERRORS as error:
            self._fail(error)

    def read(self, query: str, values: Sequence[Any] = ()) -> Iterator[Any]:
        """The query's rows, as far as they can be read. A repaired file gives the rest."""
        given = 0
        while (connection := self._connection) is not None:
            try:
                for row in islice(connection.execute(query, values), given, None):
                    given += 1
                    yield row
                return
            except DISK_ERRORS as error:
                if self._in_transaction:
                    raise
                if connection is self._connection and not self._reopen_after(error):
                    return

    def write(self, job: Callable[[sqlite3.Connection], T], *, durable: bool = True) -> T:
        """Call `job` in a transaction, and again if the file was repaired. Gives its result."""
        with suppress(ReopenedError), self.transaction(durable=durable) as connection:
            return job(connection)
        with self.transaction(durable=durable) as connection:
            return job(connection)

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """A connection that holds the write lock. Raises `NotWrittenError` for disk trouble.

        A `durable` commit waits for the disk. Any other outlasts a crash, but not a power cut.
        """
        if self._off_limits:
            raise self._not_written(NotWrittenError)
        begun = False
        try:
            connection = self._connection if self._connection and self._writable else self._open()
            if self._logged and durable != self._durable:
                connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._durable = durable
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if self._is_replaced():
                    raise ReplacedError
                # This raises if a newer app has upgraded the file meanwhile.
                _version(connection, self._schema)
                begun = self._in_transaction = True
                try:
                    yield connection
                finally:
                    self._in_transaction = False
            self._recover(connection)
        except (*DISK_ERRORS, OverflowError, UnicodeEncodeError) as error:
            if begun and errors.is_refusal(error):
                self._recover(connection)
                raise RefusedError(self.refusal(error), "All else is saved.") from error
            if self._reopen_after(error):
                raise ReopenedError(f"The saves file {self.path} was being repaired.") from error
            # A disk that is nearly full may still take a smaller change.
            if begun and errors.transient_cause(error) in (errors.FULL, errors.FAILING):
                raise self._not_written(RefusedError) from error
            raise self._not_written(NotWrittenError) from error
        self._checkpoint_if_due(connection)

    def _not_written(self, kind: type[NotWrittenError]) -> NotWrittenError:
        if self.problem is None:
            return kind("The store is closed.")
        return kind(str(self.problem), self.problem.outlook)

    def _checkpoint_if_due(self, connection: sqlite3.Connection) -> None:
        """Copy a long log into the file, while no app can write.

        Before 3.51.3, SQLite can lose commits if one connection restarts the log just as another
        begins a checkpoint (the "WAL-reset bug", sqlite.org/wal.html). Only a writer restarts the
        log, so automatic checkpoints are off, and this one is made by a second connection while
        the first holds the write lock. The modes that take that lock themselves would not do: they
        go on without it when it is busy. The only other checkpoint is that of the last connection
        to close, which has the whole file to itself.
        """
        with suppress(*DISK_ERRORS):  # The change is safe in the log, and the next one tries again.
            if self._logged and self._log.stat().st_size > MAX_LOG_BYTES:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    if not self._is_replaced():
                        with closing(self._connect("mode=rw")) as second:
                            second.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def is_locked(self) -> bool:
        """Whether another app is writing just now. Work that can wait asks first."""
        if self._connection is None or not self._writable:
            return False
        try:
            self._connection.execute("PRAGMA busy_timeout = 0")
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            return errors.result_code(error) == sqlite3.SQLITE_BUSY
        finally:
            self._connection.execute(f"PRAGMA busy_timeout = {self._patience * 1000:.0f}")
        return False

    def refusal(self, error: Exception) -> str:
        """Why one change was refused, in words for the user."""
        return f"The saves file {self.path} cannot take one change ({error})."

    def close(self) -> None:
        self._off_limits = True
        if repair.is_under_way(self._file):
            self._let_go()
        self._use(None)
        self._drop_copy()

    def _recover(self, connection: sqlite3.Connection) -> None:
        if self.problem:
            self.problem = None
            connection.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000:.0f}")

    def _use(self, connection: sqlite3.Connection | None, writable: bool = False) -> None:
        if self._connection is not None and self._connection is not self._copy:
            self._connection.close()
        if writable:
            self._drop_copy()
        self._connection, self._writable = connection, writable

    def _drop_copy(self) -> None:
        if self._copy is not None:
            self._copy.close()
            self._copy = None

    @property
    def _patience(self) -> float:
        return RETRY_PATIENCE if self.problem else PATIENCE

    def _connect(self, mode: str) -> sqlite3.Connection:
        return _connect(f"{journal.file_uri(self.path)}?{mode}", self._patience)

    def _has(self, suffix: str) -> bool:
        return Path(f"{self._file}{suffix}").exists()

    def _open(self) -> sqlite3.Connection:
        self._let_go()
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            oldest = ".".join(map(str, OLDEST_SQLITE))
            raise UnusableError(
                f"needs SQLite {oldest} or later, and this Python has {sqlite3.sqlite_version}"
            )
        self.path.parent.mkdir(parents=True, exist_ok=True)
        for _ in range(_OPEN_TRIES):
            if self._damaged or repair.is_under_way(self._file):
                self._repair()
            self._file_id = repair.file_id(self._file)
            try:
                connection = self._open_as_it_is()
            except DISK_ERRORS as error:
                self._file_id = self._file_id or repair.file_id(self._file)
                if not self._can_reopen_after(error):
                    raise
            else:
                self._file_id = self._file_id or repair.file_id(self._file)
                if not self._is_replaced():
                    return connection
                self._let_go()
        raise ReplacedError

    def _repair(self) -> None:
        patience = RETRY_PATIENCE if self.problem else REPAIR_PATIENCE
        if outcome := repair.repair(self._file, self._schema, self._damaged, patience):
            self.repaired = outcome
            log.warning(outcome)  # In a command, this is a line on standard error.
        self._damaged = None

    def _open_as_it_is(self) -> sqlite3.Connection:
        try:
            return self._open_writer(logged=not journal.is_on_network(self.path))
        except sqlite3.Error as error:
            if not journal.lacks_shared_memory(error):
                raise
            try:
                self._end_log()
            except sqlite3.Error:
                raise error from None
            return self._open_writer(logged=False)

    def _open_writer(self, logged: bool) -> sqlite3.Connection:
        if self.path.exists():
            self._inspect()
        connection = self._connect("mode=rwc")
        try:
            self._prepare(connection, logged)
        except BaseException:
            repair.close_untouched(connection, self._file)
            raise
        self._use(connection, writable=True)
        self._logged, self._durable = logged, True
        return connection

    def _end_log(self) -> None:
        """Leave WAL mode, with all that the log holds. Its only user needs no shared memory."""
        with closing(self._connect("mode=ro&immutable=1")) as reader:
            _version(reader, self._schema)
        with closing(self._connect("mode=rw")) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            _version(connection, self._schema)
            connection.execute("PRAGMA journal_mode = DELETE")

    def _inspect(self) -> None:
        """Judge the file without the right to write: merely closing a writer can change it."""
        size = self.path.stat().st_size
        # SQLite takes a file of one byte for an empty one, and pads a torn page with zeros.
        if size % repair.SMALLEST_PAGE and not self._has("-wal") and not self._has("-journal"):
            raise DamagedError
        with closing(self._connect("mode=ro")) as reader:
            try:
                _version(reader, self._schema)
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
                    return  # Killed while making the file: only a writer can roll that back.
                raise
            check = "PRAGMA quick_check(1)"
            if size <= MAX_CHECKED_BYTES and reader.execute(check).fetchall() != [("ok",)]:
                raise DamagedError

    def _prepare(self, connection: sqlite3.Connection, logged: bool) -> None:
        _version(connection, self._schema)
        connection.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        deadline = time.monotonic() + self._patience
        while True:
            try:
                connection.execute(f"PRAGMA journal_mode = {'WAL' if logged else 'DELETE'}")
                break
            except sqlite3.OperationalError as error:
                # When two apps make the file at once, this fails without waiting for the lock.
                busy = errors.result_code(error) == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.005)
        # A rollback journal commits by being deleted, which only EXTRA waits for.
        connection.execute(f"PRAGMA synchronous = {'FULL' if logged else 'EXTRA'}")
        connection.execute(f"PRAGMA journal_size_limit = {MAX_LOG_BYTES}")
        if _version(connection, self._schema) < len(self._schema.migrations):
            _migrate(connection, self._schema)

    def _is_replaced(self) -> bool:
        return repair.is_under_way(self._file) or repair.file_id(self._file) != self._file_id

    def _can_reopen_after(self, error: Exception) -> bool:
        """Whether opening the file again may help. If it is damaged, `_open` then repairs it."""
        if self._off_limits:
            return False
        if self._is_replaced():
            return True
        # Damage that comes back after a repair is the disk's, and more copies would not help.
        if self.repaired is None and repair.is_damage(error, self._file, self._schema):
            self._damaged = self._file_id
            return self._damaged is not None
        return False

    def _reopen_after(self, error: Exception) -> bool:
        """Get over the error by opening the file again, or else note it as the `problem`."""
        if self._connection is not None and self._can_reopen_after(error):
            try:
                self._recover(self._open())
                return True
            except DISK_ERRORS as later:
                error = later
        self._fail(error)
        return False

    def _fail(self, error: Exception) -> None:
        if cause := errors.transient_cause(error):
            cause = f"{errors.DAMAGED}, and {cause}" if self._damaged else cause
        else:
            self._off_limits = True
            if repair.is_damage(error, self._file, self._schema):
                cause = errors.DAMAGED
            else:
                cause = str(error) if isinstance(error, UnusableError) else f"failed: {error}"
        if self._off_limits:
            effect = "It is left untouched, and new games last only until you quit."
        else:
            effect = "You can play on; games are saved once that is put right."
        self.problem = NotWrittenError(f"The saves file {self.path} {cause}.", effect)
        if self._connection is None or (self._off_limits and self._writable):
            self._let_go()
            self._use(self._reader())
        elif self._writable:
            if cause == errors.READ_ONLY:
                self._writable = False  # SQLite fell back to reading, and only a reopen undoes it.
            self._connection.execute(f"PRAGMA busy_timeout = {RETRY_PATIENCE * 1000:.0f}")

    def _let_go(self) -> None:
        """Close the connection without a checkpoint, which would change a damaged file."""
        if self._connection is not None and self._writable:
            repair.close_untouched(self._connection, self._file)
        self._use(None)

    def _reader(self) -> sqlite3.Connection | None:
        """A read-only connection, if the file is a store. An older one is upgraded in memory."""
        if self._copy is not None:
            return self._copy
        modes = ["mode=ro"]
        with suppress(OSError):
            # Readers of a logged file share an index, which a full or read-only disk cannot hold.
            if not (self._log.exists() and self._log.stat().st_size) and not self._has("-journal"):
                modes.append("mode=ro&immutable=1")
        for mode in modes:
            with suppress(*DISK_ERRORS):
                connection = self._connect(mode)
                # Without this, SQLite reads nothing of a file that is cut short.
                connection.execute("PRAGMA writable_schema = ON")
                with suppress(*DISK_ERRORS):
                    version = _version(connection, self._schema)
                    if version == len(self._schema.migrations):
                        return connection
                    if version:
                        self._copy = in_memory(connection, self._schema)
                connection.close()
            if self._copy is not None:
                return self._copy
        return None


def _migrate(connection: sqlite3.Connection, schema: Schema) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        schema.migrate(connection, _version(connection, schema), len(schema.migrations))


def _connect(uri: str, patience: float = 0) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, timeout=patience, isolation_level=None, uri=True)
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.create_function("fold", 1, _fold_bytes)  # For a search by name.
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # See `_checkpoint_if_due`.
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops short of the disk.
    return connection


@lru_cache(maxsize=4096)
def _fold_bytes(data: bytes) -> str:
    return fold(data.decode(errors="replace"))


def in_memory(
    source: sqlite3.Connection | None = None, schema: Schema = STORE
) -> sqlite3.Connection:
    """A store of this version that is in memory: a copy of `source`, or empty."""
    connection = _connect(":memory:")
    if source is not None:
        source.backup(connection)
    _migrate(connection, schema)
    return connection


def _version(connection: sqlite3.Connection, schema: Schema) -> int:
    """The store's version, 0 for an empty file. Raises for a file that is not ours to write."""
    owner, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != schema.application_id and (owner or version or tables):
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        if connection.execute(query, [schema.own_index]).fetchall():
            raise DamagedError
        raise UnusableError(errors.FOREIGN)
    if version > len(schema.migrations):
        raise UnusableError(errors.NEWER)
    if owner and version < 1:
        raise DamagedError
    return int(version)
