"""Setting a damaged store aside, and putting what can be read of it in its place.

One app at a time repairs, and it works in a folder beside the file. While that folder exists, no
app writes to the file or opens it. The new store is built there, and is renamed to `ready.db` when
it is whole on the disk. After a kill, the next app discards the folder or, if it holds `ready.db`,
finishes the renames. An app that still has the old file open sees at its next write that the path
leads to another, and opens that.
"""

import errno
import os
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from inarow.wording import plural
from inarow_saves import errors
from inarow_saves.errors import DISK_ERRORS, DamagedError
from inarow_saves.journal import file_uri
from inarow_saves.salvage import Salvage, salvage
from inarow_saves.schema import Schema

FileId = tuple[int, int]
SMALLEST_PAGE = 512
_LOGS = ("-wal", "-journal")
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_COLUMNS = (
    "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
    " WHERE t.type = 'table'"
)


def file_id(path: Path) -> FileId | None:
    """What tells the file from another that takes its name. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def is_under_way(path: Path) -> bool:
    """Whether an app is repairing the file, or was killed while it did."""
    return os.path.lexists(f"{path}-repair")


def is_damage(error: Exception, path: Path, schema: Schema) -> bool:
    """Whether the file is to blame for the error, and not the disk or a query."""
    code = errors.result_code(error)
    if code == sqlite3.SQLITE_ERROR:
        return _lacks_a_column(path, schema)
    if code == sqlite3.SQLITE_CONSTRAINT:
        return not errors.is_refusal(error)
    return code in _DAMAGE_CODES or isinstance(error, DamagedError | UnicodeDecodeError)


def close_untouched(connection: sqlite3.Connection, path: Path) -> None:
    """Close a writer. The last one to close copies the log into the file, so it is not the last."""
    with suppress(*DISK_ERRORS), closing(_connect(path, "ro")) as witness:
        with suppress(*DISK_ERRORS):
            witness.execute("PRAGMA user_version")
        connection.close()
    connection.close()


def repair(path: Path, schema: Schema, damaged: FileId | None, patience: float) -> str | None:
    """Finish any repair that was cut short, and repair the file if it is still the `damaged` one.

    Gives what was done, in words for the user, or None if another app has done it all.
    """
    work = Path(f"{path}-repair")
    # The lock is SQLite's, which works on every system and ends with its process. Its file stays,
    # because two apps could hold the lock at once if one removed it while the other waited.
    with closing(_connect(Path(f"{path}.lock"), "rwc", patience)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (work / "ready.db").exists():
            shutil.rmtree(work, ignore_errors=True)
            if damaged is None or damaged != file_id(path):
                return None
            try:
                _build(path, schema, work, patience)
            except BaseException:
                shutil.rmtree(work, ignore_errors=True)
                raise
        outcome = (work / "outcome.txt").read_text("utf-8")
        aside = _swap(path, work / "ready.db")
        shutil.rmtree(work)
    return f"The saves file {path} was damaged, and is set aside as {aside.name}. {outcome}"


def _connect(path: Path, mode: str, patience: float = 0) -> sqlite3.Connection:
    uri = f"{file_uri(path)}?mode={mode}"
    return sqlite3.connect(uri, timeout=patience, isolation_level=None, uri=True)


def _lacks_a_column(path: Path, schema: Schema) -> bool:
    try:
        with closing(_connect(path, "ro")) as file, closing(sqlite3.connect(":memory:")) as sound:
            schema.migrate(sound, 0, file.execute("PRAGMA user_version").fetchone()[0])
            return not set(sound.execute(_COLUMNS)) <= set(file.execute(_COLUMNS))
    except DISK_ERRORS as error:
        return errors.transient_cause(error) is None


def _build(path: Path, schema: Schema, work: Path, patience: float) -> None:
    size = path.stat().st_size
    if shutil.disk_usage(path.parent).free < 2 * size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    work.mkdir(mode=0o700)
    if size >= SMALLEST_PAGE:
        _wait_for_writer(path, patience)
    copy, new = work / "copy.db", work / "new.db"
    # The log is copied first, since another app that closes meanwhile moves it into the file.
    for suffix in _LOGS:
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
    shutil.copyfile(path, copy)
    (work / "outcome.txt").write_text(_describe(salvage(copy, new, schema)), "utf-8")
    _sync(work / "outcome.txt")
    _sync(new)
    shutil.copymode(path, new)
    new.rename(work / "ready.db")
    _sync(work)
    _sync(path.parent)


def _wait_for_writer(path: Path, patience: float) -> None:
    """Let a transaction end that another app began before the repair did."""
    connection = _connect(path, "rw", patience)
    try:
        connection.execute("PRAGMA writable_schema = ON")  # Else a short file cannot be locked.
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("ROLLBACK")
    except DISK_ERRORS as error:
        if errors.result_code(error) == sqlite3.SQLITE_BUSY:
            raise
    finally:
        close_untouched(connection, path)


def _swap(path: Path, ready: Path) -> Path:
    """Rename the old file and then the new. Gives the old one's name. It can be begun again."""
    names = (Path(f"{path}.damaged-{number}") for number in count(1))
    aside = last = next(names)
    while aside.exists():
        last, aside = aside, next(names)
    if not path.exists():
        aside = last
    for suffix in _LOGS:
        log = Path(f"{path}{suffix}")
        if log.exists() and log.stat().st_size:
            log.replace(f"{aside}{suffix}")
        log.unlink(missing_ok=True)
    Path(f"{path}-shm").unlink(missing_ok=True)
    if path.exists():
        path.rename(aside)
    _sync(path.parent)  # The old log must never be found beside the new file.
    ready.rename(path)
    _sync(path.parent)
    return aside


def _sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    is_folder = path.is_dir()
    if is_folder and sys.platform == "win32":
        return
    descriptor = os.open(path, os.O_RDONLY if is_folder else os.O_RDWR)
    try:
        os.fsync(descriptor)
    except OSError:
        if not is_folder:  # Some network file systems cannot do it for a folder.
            raise
    finally:
        os.close(descriptor)


def _describe(salvaged: Salvage) -> str:
    lost = [f"some {table.replace('_', ' ')}" for table in salvaged.incomplete]
    if salvaged.lost_games != 0:
        lost.insert(0, plural(salvaged.lost_games, "game") if salvaged.lost_games else "some games")
    if not salvaged.games and salvaged.lost_games is None:
        return "No game in it could be read. Saving goes on in a new file."
    losses = f"Lost: {', '.join(lost)}." if lost else "Nothing is known to be lost."
    games = plural(salvaged.games, "game")
    return f"Saving goes on in a new file, with {games} and all else that could be read. {losses}"
