"""What can go wrong with the file, and what to tell the user of it."""

import errno
import sqlite3

DAMAGED = "is damaged"
FOREIGN = "belongs to another program"
NEWER = "was made by a newer version of inarow"
FULL = "cannot be written: the disk is full"
FAILING = "cannot be written: the disk is full or failing"
READ_ONLY = "cannot be written: it or its folder is read-only"
LOCKED = "is locked by another program"
_CAUSES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_PROTOCOL: LOCKED,  # It lost the race for the log's locks many times over.
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: its folder is read-only or out of reach",
}
_OS_CAUSES = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EROFS: READ_ONLY,
    errno.EACCES: READ_ONLY,
}


class NotWrittenError(Exception):
    """A transaction changed nothing. The message names the file and the cause."""

    def __init__(self, cause: str, outlook: str = "") -> None:
        super().__init__(cause)
        self.outlook = outlook
        """What it means for somebody who plays on. A command that is about to end leaves it out."""

    def for_player(self) -> str:
        return f"{self} {self.outlook}".strip()


class RefusedError(NotWrittenError):
    """This change cannot be written, but others may be."""


class ReopenedError(NotWrittenError):
    """A repair has replaced the file, so the same change can be tried again at once."""


class UnusableError(Exception):
    """The file holds something that must not be written to."""


class DamagedError(UnusableError):
    """The file is damaged in a way that SQLite itself does not report."""


class ReplacedError(Exception):
    """Another app is replacing the file that is open, or has done so."""


# sqlite3 raises UnicodeDecodeError when its own message quotes a damaged schema.
DISK_ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError, UnusableError, ReplacedError)


def result_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error from elsewhere."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def transient_cause(error: Exception) -> str | None:
    """The cause, if it is one that the user can put right while the app runs."""
    if isinstance(error, OSError):
        return _OS_CAUSES.get(error.errno or 0, f"cannot be opened: {error.strerror}")
    return LOCKED if isinstance(error, ReplacedError) else _CAUSES.get(result_code(error))


def is_refusal(error: Exception) -> bool:
    """Whether the fault lies with what was to be written, and not with the file."""
    if isinstance(error, sqlite3.IntegrityError):
        # The one CHECK is on a value worked out from stored ones, so it fails only for damage.
        return error.sqlite_errorcode != sqlite3.SQLITE_CONSTRAINT_CHECK
    return isinstance(error, sqlite3.DataError | OverflowError | UnicodeEncodeError)
