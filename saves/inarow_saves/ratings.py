"""The `ratings` table: a row for each change of a rating."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from inarow import Player
from inarow.levels import first_rating, level_rating, level_ratings
from inarow.rating import PROVISIONAL_DEVIATION, Rating
from inarow_saves.database import Database
from inarow_saves.errors import NotWrittenError
from inarow_saves.record import PERSON, Record

OWNER = ""
"""The `player` that means the store's owner. In a 0.2 server's lobby, it is a visitor's id."""
FIRST_PUZZLE_RATING = Rating(1000)
"""Below the middle, so that the first puzzles are kind."""
PUZZLE_POOLS = "puzzles/"
"""With a game's name after it, this is the `pool` of that game's puzzles."""
OLD_GAME = "stored "
"""With a game's id after it, this is the `source` of a game from before there were ratings."""
OLD_GAMES_DEVIATION = PROVISIONAL_DEVIATION + 30
"""Old games do not say whether they had help, so the last of them leaves a rating provisional."""
_OUTDATED = "settings WHERE key = 'ratings_outdated'"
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


def lobby_rating(tags: Mapping[str, str], side: Player) -> Rating | None:
    """The rating that a side had in the lobby, with which the server tags a rated game."""
    try:
        name = side.name.title()
        return Rating(int(tags[f"{name}Elo"]), int(tags[f"{name}Deviation"]))
    except (KeyError, ValueError):
        return None


def ask_to_recompute(connection: sqlite3.Connection) -> None:
    connection.execute("REPLACE INTO settings VALUES ('ratings_outdated', 'true')")


def recompute(database: Database) -> None:
    """Work every rating out again from its results, if an upgrade or a server has asked for that.

    It happens once. If the disk refuses it, the next call tries again. A deleted lobby game no
    longer says how strong the opponent was, so its row keeps its rating, and later results go on
    from that.
    """
    if list(database.read(f"SELECT 1 FROM {_OUTDATED}")):
        with suppress(NotWrittenError), database.transaction() as connection:
            if connection.execute(f"DELETE FROM {_OUTDATED}").rowcount:
                _replay(connection)


def _replay(connection: sqlite3.Connection) -> None:
    """A row whose opponent is not known keeps its rating, and the next result starts from that."""
    rows = connection.execute(
        "SELECT id, player, pool, CAST(source AS TEXT), CAST(opponent AS TEXT), score, rating,"
        " deviation FROM ratings WHERE typeof(pool) = 'text' ORDER BY id"
    ).fetchall()
    last_old_games = {pool: id for id, _, pool, source, *_ in rows if source.startswith(OLD_GAME)}
    lobby_opponents = _lobby_opponents(connection)
    latest: dict[tuple[str, str], Rating] = {}
    # In a 0.2 server's lobby, a game has a row for each player. The second needs the rating that
    # the first had before the game.
    earlier: dict[tuple[str, str], Rating] = {}
    for id, player, pool, source, opponent, score, *stored in rows:
        before = latest.get((pool, player)) or _first_rating(pool, player)
        against: Rating | None
        if player != OWNER:
            earlier[source, player] = before
            against = earlier.get((source, opponent)) or latest.get((pool, opponent), Rating())
        elif opponent == PERSON:
            against = lobby_opponents.get(source)
        else:
            against = _fixed_rating(pool, opponent)
        if against and score in (0, 0.5, 1):
            after = before.after(against, score)
            if id == last_old_games.get(pool):
                after = Rating(after.value, max(after.deviation, OLD_GAMES_DEVIATION))
            update = "UPDATE ratings SET rating = ?, deviation = ? WHERE id = ?"
            connection.execute(update, [after.value, after.deviation, id])
            latest[pool, player] = after
        elif all(isinstance(number, float) for number in stored):
            latest[pool, player] = Rating(*stored)


def _first_rating(pool: str, player: str) -> Rating:
    if pool.startswith(PUZZLE_POOLS):
        return FIRST_PUZZLE_RATING
    return first_rating(pool) if player == OWNER and level_ratings(pool) else Rating()


def _fixed_rating(pool: str, opponent: str) -> Rating | None:
    """A level's or a puzzle's. A puzzle's row has that rating as its `opponent`."""
    if pool.startswith(PUZZLE_POOLS):
        return Rating(int(opponent), 0) if opponent.isdecimal() else None
    return level_rating(pool, opponent) if opponent in level_ratings(pool) else None


def _lobby_opponents(connection: sqlite3.Connection) -> dict[str, Rating | None]:
    """By the table, which is the `source`, for the owner's lobby games that are still stored."""
    query = f"""SELECT owner, tags FROM games WHERE owner IN (0, 1) AND imported = 0
        AND first_player = '{PERSON}' AND second_player = '{PERSON}'"""
    opponents = {}
    for owner, text in connection.execute(query):
        with suppress(ValueError, KeyError, TypeError):
            tags = json.loads(text)
            opponents[tags["Table"]] = lobby_rating(tags, Player(owner).other)
    return opponents
