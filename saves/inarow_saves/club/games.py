"""The club's games, under way and finished, and the changes of rating that they bring.

A function that takes a connection, a key and a value is a `Writer` for the backlog.
"""

import math
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import msgspec

from inarow import Player
from inarow_saves import games
from inarow_saves.club.rows import CLOCKS, Checkpoint
from inarow_saves.database import Database
from inarow_saves.ratings import RatingChange
from inarow_saves.record import Record, clean_name

UNREADABLE = "The server could not read your game against {}. It is set aside."

_Accounts = tuple[str | None, str | None]
_Id = str | None
_Side = Player | None
_Seating = tuple[_Id, _Id, bool, int, float, _Side, _Side, _Id]
_SEATING = (
    "first_account, second_account, private, days, last_used, draw_offer, takeback, tournament"
)
_COLUMNS = f"{_SEATING}, {games.FIELDS}"
_MARKS = ", ".join("?" for _ in _COLUMNS.split(","))
_UPDATE = f"UPDATE games SET ({_COLUMNS}) = ({_MARKS}) WHERE table_id = ? AND result = '*'"
INSERT = f"INSERT OR IGNORE INTO games ({_COLUMNS}, table_id) VALUES ({_MARKS}, ?)"
INSERT_RATING_CHANGE = """INSERT OR IGNORE INTO rating_changes
    (account, game, table_id, opponent, score, value, deviation, date)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
_SELECT = f"SELECT table_id, unreadable, voided, first_name, second_name, {_COLUMNS} FROM games"
_OPEN = f"""{_SELECT} WHERE id IN (
    SELECT id FROM games WHERE result = '*'
    UNION SELECT id FROM games WHERE table_id IN (SELECT table_id FROM deliveries)
) ORDER BY id"""
_LATEST = """SELECT id FROM games WHERE {} = ?1 AND result != '*' AND last_used < ?3
    AND (NOT private OR ?4 IN (first_account, second_account)) ORDER BY last_used DESC LIMIT ?2"""
_FINISHED_BY = f"""WHERE id IN (
    SELECT id FROM ({_LATEST.format("first_account")})
    UNION ALL SELECT id FROM ({_LATEST.format("second_account")})
) ORDER BY last_used DESC, id DESC LIMIT ?2"""
_SUMMARIES = """SELECT table_id, last_used, game, first_name, second_name, first_account,
    second_account, result, rated, private, voided IS NOT NULL OR ended_by IS 'abandonment',
    tournament FROM games"""


class GameSummary(NamedTuple):
    """A finished game without its moves, which take long to check."""

    id: str
    ended: float
    game: str
    first: str
    second: str
    first_account: str | None
    second_account: str | None
    result: str
    rated: bool
    private: bool
    void: bool
    tournament: str | None


@dataclass(frozen=True)
class ClubGame:
    table_id: str
    record: Record
    accounts: _Accounts
    """None for a guest."""
    private: bool
    days: int
    """For each move of a correspondence game; 0 for a live one."""
    last_used: float
    draw_offer: Player | None = None
    takeback: Player | None = None
    tournament: str | None = None
    reported: bool = False
    """Whether its players were once told that it could not be read."""
    voided: bool = False
    """Whether the host has taken its result back."""


@dataclass(frozen=True)
class UnreadableGame:
    """A game that cannot be loaded. Its row is kept, since a missing plug-in may come back."""

    table_id: str
    names: tuple[str, str]
    accounts: _Accounts
    reported: bool
    """Whether its players have been told."""


def write_game(connection: sqlite3.Connection, table_id: str, game: ClubGame) -> None:
    """A finished game is never written over, so a move that is written late cannot reopen it."""
    offers = game.draw_offer, game.takeback
    seating = *game.accounts, game.private, game.days, game.last_used, *offers, game.tournament
    values = *seating, *games.field_values(game.record), table_id
    if not connection.execute(_UPDATE, values).rowcount:
        connection.execute(INSERT, values)


def write_delivery(connection: sqlite3.Connection, key: tuple[str, str], owed: bool) -> None:
    """Note whether a table's game is owed to an account. `key` has the ids of the two."""
    if owed:
        connection.execute("INSERT OR IGNORE INTO deliveries VALUES (?, ?)", key)
    else:
        connection.execute("DELETE FROM deliveries WHERE table_id = ? AND account = ?", key)


def write_reported(connection: sqlite3.Connection, table_id: str, reported: bool) -> None:
    connection.execute("UPDATE games SET unreadable = ? WHERE table_id = ?", [reported, table_id])


def write_clocks(connection: sqlite3.Connection, _: None, clocks: Mapping[str, Checkpoint]) -> None:
    """Replace every table's checkpoint."""
    connection.execute("DELETE FROM clocks")
    rows = [(table_id, *clock) for table_id, clock in clocks.items()]
    connection.executemany("INSERT INTO clocks VALUES (?, ?, ?, ?)", rows)


def add_rating_change(connection: sqlite3.Connection, change: RatingChange) -> None:
    """The change's `player` is an account, its `pool` a game, and its `source` a table."""
    names = change.player, change.pool, change.source, change.opponent
    rating = change.rating.value, change.rating.deviation
    connection.execute(INSERT_RATING_CHANGE, [*names, change.score, *rating, change.date])


def as_void(record: Record) -> Record:
    """The record of a game whose result the host has taken back."""
    return replace(record, rated=False, tags={**record.tags, "Void": "by the host"})


def checkpoint(record: Record, used: float) -> Checkpoint:
    """The clock's state. Any move or take-back changes `plies` or `spent`, and so outdates it."""
    return Checkpoint(len(record.moves), round(sum(record.times), 3), used)


def open_games(database: Database) -> list[ClubGame | UnreadableGame]:
    """The games under way, as at their last checkpoints, and those that are owed to a player."""
    clocks = CLOCKS.read(database)
    found = [_parse(row) for row in list(database.read(_OPEN))]
    return [_at_checkpoint(game, clocks) if isinstance(game, ClubGame) else game for game in found]


def deliveries(database: Database) -> set[tuple[str, str]]:
    """The finished games that a player's own store lacks, as the ids of table and account."""
    return set(database.read("SELECT table_id, account FROM deliveries"))


def find_game(database: Database, table_id: str) -> ClubGame | None:
    rows = list(database.read(f"{_SELECT} WHERE table_id = ?", [table_id]))
    return next((game for game in map(_parse, rows) if isinstance(game, ClubGame)), None)


def games_of(
    database: Database, account: str, reader: str, limit: int, before: float = math.inf
) -> list[GameSummary]:
    """An account's latest finished games, less the private ones that `reader` did not play."""
    return _summaries(
        database.read(f"{_SUMMARIES} {_FINISHED_BY}", [account, limit, before, reader])
    )


def latest_results(database: Database, limit: int) -> list[GameSummary]:
    query = f"{_SUMMARIES} WHERE result != '*' ORDER BY last_used DESC LIMIT ?"
    return _summaries(database.read(query, [limit]))


def _summaries(rows: Iterable[Any]) -> list[GameSummary]:
    found = []
    for row in rows:
        with suppress(msgspec.ValidationError):
            found.append(msgspec.convert(row, GameSummary, strict=False))
    return found


def _at_checkpoint(game: ClubGame, clocks: Mapping[str, Checkpoint]) -> ClubGame:
    clock = clocks.get(game.table_id)
    if clock is None or game.record.finished or clock != checkpoint(game.record, clock.used):
        return game
    return replace(game, record=replace(game.record, used=max(0.0, clock.used)))


def _parse(row: Sequence[Any]) -> ClubGame | UnreadableGame:
    table_id, reported, voided, first_name, second_name, *rest = row
    size = len(_SEATING.split(","))
    record = games.parse([None, 0, *rest[size:]])
    try:
        first, second, *seating = msgspec.convert(rest[:size], _Seating, strict=False)
    except msgspec.ValidationError:
        record = None
    if record is None or not isinstance(table_id, str):
        first, second = (account if isinstance(account, str) else None for account in rest[:2])
        names = clean_name(str(first_name)), clean_name(str(second_name))
        return UnreadableGame(table_id, names, (first, second), bool(reported))
    facts: list[Any] = [*seating, bool(reported), voided is not None]
    return ClubGame(table_id, record, (first, second), *facts)
