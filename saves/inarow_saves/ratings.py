"""The `ratings` table: a row for each change of a rating."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from inarow import Player
from inarow.rating import Rating
from inarow_saves.database import Database
from inarow_saves.record import Record

OWNER = ""
"""The `player` who stands for the store's owner. On a server, a player is a visitor's id."""
SOUND_ROWS = "player = ? AND pool = ? AND typeof(rating) = 'real' AND typeof(deviation) = 'real'"
LATEST = f"SELECT rating, deviation, date FROM ratings WHERE {SOUND_ROWS} ORDER BY id DESC LIMIT ?"


@dataclass(frozen=True)
class RatingChange:
    player: str
    pool: str
    """What is rated, such as a game."""
    source: str
    """Names the result, which counts once for a player in a pool."""
    opponent: str
    score: float
    rating: Rating
    """The rating that came of it."""
    date: str


def score_of(record: Record, side: Player | None) -> float:
    """The side's 1, 0.5 or 0 in a finished game."""
    assert record.ending is not None
    winner = record.ending.outcome.winner
    return 0.5 if winner is None else float(winner == side)


def add_change(connection: sqlite3.Connection, change: RatingChange) -> None:
    """Write the change, unless its source has been counted."""
    rating = change.rating.value, change.rating.deviation
    names = change.player, change.pool, change.source, change.opponent
    connection.execute(
        "INSERT OR IGNORE INTO ratings"
        " (player, pool, source, opponent, score, rating, deviation, date)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [*names, change.score, *rating, change.date],
    )


def owner_rating(read: Callable[[str, Sequence[Any]], Iterable[Any]], pool: str) -> Rating | None:
    """The latest that is not damaged. `read` is `Database.read`, or a transaction's `execute`."""
    rows = list(read(LATEST, [OWNER, pool, 1]))
    return Rating(*rows[0][:2]) if rows else None


def latest_ratings(database: Database) -> dict[tuple[str, str], tuple[Rating, int]]:
    """By pool and player, the rating now and the number of results behind it."""
    # Beside max(), SQLite takes the bare columns from the row that has the maximum.
    rows = database.read(
        "SELECT pool, player, rating, deviation, count(*), max(id) FROM ratings"
        " GROUP BY pool, player"
    )
    return {(pool, player): (Rating(*rating), count) for pool, player, *rating, count, _ in rows}
