"""The `ratings` table: a row for each change of a rating."""

import sqlite3
from dataclasses import dataclass

from inarow.rating import Rating
from inarow_saves.database import Database

OWNER = ""
"""The `player` who stands for the store's owner. On a server, a player is a visitor's id."""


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


def latest_ratings(database: Database) -> dict[tuple[str, str], tuple[Rating, int]]:
    """By pool and player, the rating now and the number of results behind it."""
    # Beside max(), SQLite takes the bare columns from the row that has the maximum.
    rows = database.read(
        "SELECT pool, player, rating, deviation, count(*), max(id) FROM ratings"
        " GROUP BY pool, player"
    )
    return {(pool, player): (Rating(*rating), count) for pool, player, *rating, count, _ in rows}
