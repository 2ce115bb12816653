"""What the kill loops of the app and of the lobby share: reading the stores that a kill leaves."""

import shutil
import tempfile
from collections import namedtuple
from contextlib import contextmanager

from inarow.rating import Rating
from inarow_saves import Store

SCORES = {"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}
"""The first side's."""
Change = namedtuple("Change", "player source rating")


@contextmanager
def left_behind(folder):
    """A sound copy of the store, so that the program's next start still has to recover it."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        with Store(copy) as store:
            assert list(store.database.read("PRAGMA integrity_check")) == [("ok",)]
            yield store
            assert store.problem is None, store.problem


def changes(store, pool):
    """Every change of a rating in the pool, oldest first."""
    query = "SELECT player, source, rating, deviation FROM ratings WHERE pool = ? ORDER BY id"
    rows = store.database.read(query, [pool])
    return [Change(player, source, Rating(*rating)) for player, source, *rating in rows]
