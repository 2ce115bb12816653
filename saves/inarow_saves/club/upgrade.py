"""Copying the data of a 0.1 or 0.2 server into `club.db`.

Those servers kept a user's store in `lobby/`, with JSON under `KIND/KEY` in its settings and a
`Lobby` tag on each game, and an empty file in `banned/` for each banned key. Each key becomes an
account with the key's id, so its folder keeps its name.

Everything is copied in one transaction, which also adds a row to `upgrades`. Then the two old
folders are renamed. After a kill, the next start repeats whichever of these steps was not done.
"""

import json
import logging
import sqlite3
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from inarow import Player
from inarow_saves import games
from inarow_saves.club import games as club_games
from inarow_saves.club import rows
from inarow_saves.database import Database
from inarow_saves.errors import NotWrittenError
from inarow_saves.ratings import recompute
from inarow_saves.record import UNFINISHED, clean_name
from inarow_saves.store import Store

_OLD_FOLDERS = "lobby", "banned"
_FIELDS = [field.strip() for field in games.FIELDS.split(",")]
T = TypeVar("T")
log = logging.getLogger(__name__)


class _Member(Struct):
    name: str
    seen: float
    ranked: bool = False
    muted: dict[str, str] = {}


class _Pace(Struct):
    days: int
    rated: bool = False


class _Terms(Struct):
    game: str
    private: bool
    pace: _Pace


class _Offer(Struct):
    terms: _Terms
    side: Player | None
    code: str | None
    to_id: str
    to_name: str
    made: float


class _PostedOffer(Struct):
    offer: _Offer
    visitor_id: str
    name: str


class _Line(Struct):
    name: str
    text: str
    watcher: bool = False


class _Said(Struct):
    speaker: str
    line: _Line
    earlier: bool = False


class _Attempt(Struct):
    visitor_id: str
    game: str
    day: str
    opened: float
    slips: int = 0
    seconds: float | None = None


class _LobbyTag(Struct):
    players: tuple[tuple[str, str | None], tuple[str, str | None]]
    """Ids and folders. A guest has neither, nor has a player who has their copy of a result."""
    private: bool
    used: float
    draw: Player | None = None
    takeback: Player | None = None


class _OldLobby:
    """All that the old store holds, read at once so that a failure is known before any write."""

    def __init__(self, folder: Path) -> None:
        with Store(folder) as store:
            read = store.database.read
            recompute(store.database)
            self._settings = list(read("SELECT key, value FROM settings"))
            self.games = list(read(f"SELECT id, {games.FIELDS} FROM games ORDER BY id DESC"))
            changes = "player, pool, source, opponent, score, rating, deviation, date"
            self.rating_changes = list(read(f"SELECT {changes} FROM ratings ORDER BY id"))
            if store.failure:
                raise NotWrittenError(store.failure)

    def values(self, kind: str, form: type[T]) -> Iterator[tuple[str, T]]:
        for key, text in self._settings:
            if isinstance(key, str) and key.startswith(f"{kind}/"):
                try:
                    yield key.removeprefix(f"{kind}/"), msgspec.json.decode(text, type=form)
                except (msgspec.DecodeError, TypeError):
                    log.warning("The old lobby's value %a cannot be read, so it is left out.", key)


def is_due(server_folder: Path) -> bool:
    return any((server_folder / name).is_dir() for name in _OLD_FOLDERS)


def upgrade(server_folder: Path, club: Database) -> None:
    """Raises `NotWrittenError` or `OSError` if it cannot be done now."""
    if not list(club.read("SELECT 1 FROM upgrades")):
        old = _OldLobby(server_folder / "lobby")
        keys, banned = (_names_in(server_folder / name) for name in ("visitors", "banned"))

        def copy(connection: sqlite3.Connection) -> None:
            _copy_accounts(connection, old, keys, banned)
            _copy_results(connection, old)
            _copy_offers(connection, old)
            _copy_messages(connection, old)
            _copy_games(connection, old)
            connection.execute("INSERT INTO upgrades VALUES (?)", [time.time()])

        club.write(copy)
    for folder in (server_folder / name for name in _OLD_FOLDERS):
        if folder.is_dir():
            names = (Path(f"{folder}.old-{number}") for number in count(1))
            aside = folder.rename(next(name for name in names if not name.exists()))
            log.warning("%s is no longer used, and is kept as %s.", folder, aside.name)


def _names_in(folder: Path) -> set[str]:
    return {path.name for path in folder.iterdir()} if folder.is_dir() else set()


def _copy_accounts(
    connection: sqlite3.Connection, old: _OldLobby, keys: set[str], banned: set[str]
) -> None:
    """Version 0.1 kept no names, so its accounts get theirs at their next visit."""
    members = dict(old.values("member", _Member))
    for id in sorted(keys | banned | set(members)):
        member = members.get(id, _Member("", 0.0))
        account = rows.StoredAccount(member.name, member.seen, member.ranked)
        rows.ACCOUNTS.write(connection, id, account)
        rows.KEYS.write(connection, id, rows.StoredKey(id, member.seen))
        rows.MUTES.write(connection, id, tuple(map(rows.StoredMute._make, member.muted.items())))
    connection.executemany("INSERT OR IGNORE INTO bans VALUES (?)", [[id] for id in banned])


def _copy_results(connection: sqlite3.Connection, old: _OldLobby) -> None:
    connection.executemany(club_games.INSERT_RATING_CHANGE, old.rating_changes)
    # Beside max(), SQLite takes the bare columns from the row that has the maximum.
    connection.execute(
        "REPLACE INTO ratings (account, game, value, deviation, games)"
        " SELECT account, game, value, deviation, games FROM ("
        "SELECT *, count(*) AS games, max(id) FROM rating_changes GROUP BY account, game)"
    )
    for key, score in old.values("score", tuple[int, int, int]):
        account, _, opponent = key.partition(" ")
        rows.SCORES.write(connection, (account, opponent), rows.StoredScore(*score))
    for _, was in old.values("daily", _Attempt):
        attempt = rows.DailyAttempt(was.day, was.opened, was.slips, was.seconds)
        rows.DAILY_ATTEMPTS.write(connection, (was.visitor_id, was.game), attempt)


def _copy_offers(connection: sqlite3.Connection, old: _OldLobby) -> None:
    for id, posted in old.values("offer", _PostedOffer):
        offer, terms = posted.offer, posted.offer.terms
        stored = rows.StoredOffer(
            account=posted.visitor_id,
            name=posted.name,
            game=terms.game,
            private=terms.private,
            days=terms.pace.days,
            rated=terms.pace.rated,
            side=offer.side,
            code=offer.code,
            to_account=offer.to_id,
            to_name=offer.to_name,
            made=offer.made,
        )
        rows.OFFERS.write(connection, id, stored)


def _copy_messages(connection: sqlite3.Connection, old: _OldLobby) -> None:
    for room, lines in old.values("chat", list[_Said]):
        stored = (
            rows.StoredLine(s.speaker, s.line.name, s.line.text, s.line.watcher, s.earlier)
            for s in lines
        )
        rows.CHAT.write(connection, room, tuple(stored))
    for account, texts in old.values("alerts", list[str]):
        rows.ALERTS.write(connection, account, tuple(map(rows.StoredAlert, texts)))


def _copy_games(connection: sqlite3.Connection, old: _OldLobby) -> None:
    """The records are copied unchecked, so a game whose plug-in is missing is kept too."""
    reported = dict(old.values("unreadable", bool))
    for id, *values in old.games:
        fields = dict(zip(_FIELDS, values, strict=True))
        try:
            table_id = _copy_game(connection, fields)
        except (msgspec.DecodeError, KeyError, TypeError, ValueError):
            log.warning("Game %s of the old lobby cannot be read, so it is left there.", id)
            if str(id) not in reported:
                _tell_players(connection, fields)
        else:
            club_games.write_reported(connection, table_id, str(id) in reported)
    for _, clocks in old.values("clocks", dict[str, float]):
        for position, used in clocks.items():
            table_id, *moment = position.split()
            # SQLite turns the digits into numbers, and reading leaves out a row that has none.
            row = [table_id, *moment, "", ""][:3]
            connection.execute("REPLACE INTO clocks VALUES (?, ?, ?, ?)", [*row, used])


def _copy_game(connection: sqlite3.Connection, fields: dict[str, Any]) -> str:
    tags = msgspec.json.decode(fields["tags"], type=dict[str, str])
    tag = msgspec.json.decode(tags.pop("Lobby"), type=_LobbyTag)
    table_id, days = tags["Table"], int(tags.get("DaysPerMove", 0))
    accounts = [id if folder else None for id, folder in tag.players]
    seating = *accounts, tag.private, days, tag.used, tag.draw, tag.takeback, None
    record = (fields | {"tags": json.dumps(tags)}).values()
    connection.execute(club_games.INSERT, [*seating, *record, table_id])
    if fields["result"] != UNFINISHED:
        for account in filter(None, accounts):
            club_games.write_delivery(connection, (table_id, account), True)
    return table_id


def _tell_players(connection: sqlite3.Connection, fields: dict[str, Any]) -> None:
    """A row without a readable `Lobby` tag names no account, so its players are found by name."""
    names = [clean_name(str(fields[column])) for column in ("first_name", "second_name")]
    for name, opponent in zip(names, reversed(names), strict=True):
        connection.execute(
            "INSERT INTO alerts SELECT id, ? FROM accounts WHERE name = ?"
            " ORDER BY owns_name DESC, seen DESC LIMIT 1",
            [club_games.UNREADABLE.format(opponent), name],
        )
