"""Stores on a network."""

import shutil
import sqlite3
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from inarow_saves import Record, Seat, Store, journal

GAME = Record("connect4", Seat("Ada"), Seat("Bo"), ("4",))


def mode(store):
    return next(store.database.read("PRAGMA journal_mode"))[0]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\my games\inarow.db"), "file:////nas/my%20games/inarow.db"),
        (PureWindowsPath(r"C:\a#b\inarow.db"), "file:///C:/a%23b/inarow.db"),
        (PurePosixPath("/a?b/inarow.db"), "file:///a%3Fb/inarow.db"),
    ],
)
def test_a_uri_names_no_host(path, uri):
    assert journal.file_uri(path) == uri


@pytest.mark.parametrize(("kind", "expected"), [("nfs4", "delete"), ("ext4", "wal")])
def test_a_store_on_a_network_mount_keeps_no_log(tmp_path, monkeypatch, kind, expected):
    folder, mounts = tmp_path.resolve() / "my home", tmp_path / "mounts"
    with Store(folder) as store:
        store.save(GAME)
    escaped = str(folder).replace(" ", r"\040")
    mounts.write_text(f"root / cifs rw 0 0\nnas:/home {escaped} {kind} rw 0 0\n")
    monkeypatch.setattr(journal, "MOUNTS", mounts)
    with Store(folder) as one, Store(folder) as two:
        one.save(GAME)
        two.save(GAME)
        assert (mode(one), len(one.games()), one.problem, two.problem) == (expected, 3, None, None)


def test_without_shared_memory_the_log_is_taken_in_and_saving_goes_on(tmp_path, monkeypatch):
    with Store(tmp_path / "a") as store:
        store.save(GAME)
        shutil.copytree(tmp_path / "a", tmp_path / "b", ignore=shutil.ignore_patterns("*-shm"))
    connect = sqlite3.connect

    def unmapped(name, **options):  # This kind of locking has no shared memory.
        return connect(f"{name}&vfs=unix-dotfile", **options)

    monkeypatch.setattr(sqlite3, "connect", unmapped)
    with Store(tmp_path / "b") as store:
        store.save(GAME)
        assert (mode(store), len(store.games()), store.problem) == ("delete", 2, None)
