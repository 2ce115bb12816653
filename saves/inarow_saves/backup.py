"""A whole data folder as one zip file, made while apps and a server go on using it."""

import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from inarow import InarowError
from inarow_saves import journal
from inarow_saves.club.store import FILE_NAME as CLUB_FILE

_MARK = b"inarow backup 1"
"""The comment of the zip file."""
_DATABASES = ("inarow.db", CLUB_FILE)
_JOURNALS = tuple(name + end for name in _DATABASES for end in ("-wal", "-shm", "-journal"))
_TRANSIENT = ("server/lock", "server/guests")
_MARGIN_SECONDS = 60


class BackupError(InarowError):
    """Nothing was written."""


def back_up(folder: Path, path: Path) -> int:
    """Write the backup, and return the number of files in it.

    Only the owner may read it, since it holds a server's host key.
    """
    if path.exists() and not _is_backup(path):
        raise BackupError(f"{path} exists and is no backup, so it is left as it is")
    began, files = time.time(), [f for f in _files(folder) if f.resolve() != path.resolve()]
    if not files:
        raise BackupError(f"{folder} holds nothing to back up")
    # The club's store comes last, so that no member has a result that it lacks.
    files.sort(key=lambda file: file.name == CLUB_FILE)
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as scratch:
        draft, copy = Path(scratch, "draft"), Path(scratch, "copy")
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.comment = _MARK
            for file in files:
                if file.name in _DATABASES:
                    _snapshot(file, copy, began - _MARGIN_SECONDS)
                archive.write(copy if file.name in _DATABASES else file, file.relative_to(folder))
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    return len(files)


def _files(folder: Path) -> Iterator[Path]:
    def stop(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    transient = {folder / name for name in _TRANSIENT}
    for parent, folders, names in os.walk(folder, onerror=stop, followlinks=True):
        folders[:] = sorted(name for name in folders if Path(parent, name) not in transient)
        paths = (Path(parent, name) for name in sorted(names) if name not in _JOURNALS)
        yield from (path for path in paths if path.is_file() and path not in transient)


def _snapshot(file: Path, copy: Path, since: float) -> None:
    copy.unlink(missing_ok=True)
    try:
        with (
            closing(
                sqlite3.connect(f"{journal.file_uri(file)}?mode=ro", timeout=30, uri=True)
            ) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target)
            if file.name == CLUB_FILE:
                _redeliver(target, since)
    except sqlite3.Error as error:
        raise BackupError(f"{file} cannot be copied: {error}") from None


def _redeliver(club: sqlite3.Connection, since: float) -> None:
    """Have a restored server deliver its latest results and repeat its latest merges.

    A member's store may have been copied before the server wrote them to it.
    """
    with club:
        for side in "first_account", "second_account":
            club.execute(
                f"INSERT OR IGNORE INTO deliveries SELECT table_id, {side} FROM games"
                f" WHERE result != '*' AND {side} IS NOT NULL"
                " AND (last_used >= ?1 OR voided >= ?1)",
                [since],
            )
        club.execute("UPDATE merges SET copied = NULL WHERE copied >= ?", [since])


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _MARK
    except zipfile.BadZipFile:
        return False


def restore(path: Path, folder: Path) -> int:
    """Unpack a backup into a folder that is empty or missing, and count the files."""
    if not _is_backup(path):
        raise BackupError(f"{path} is not a backup of inarow's, or is cut short")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise BackupError(
            f"{folder} is not empty; move it aside, or set INAROW_HOME to another folder"
        )
    with (
        zipfile.ZipFile(path) as archive,
        tempfile.TemporaryDirectory(prefix=".restore-", dir=folder) as scratch,
    ):
        try:
            for member in archive.infolist():
                Path(archive.extract(member, scratch)).chmod(0o600)
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise BackupError(f"{path} is damaged: {error}") from None
        for restored in Path(scratch).iterdir():
            shutil.move(restored, folder)
        return len(archive.infolist())
