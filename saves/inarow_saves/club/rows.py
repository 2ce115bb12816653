"""The club's small tables, which a server reads whole at its start and writes a key at a time."""

import logging
import sqlite3
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

import msgspec

from inarow import Player
from inarow_saves.database import Database

K = TypeVar("K", bound=Hashable)
R = TypeVar("R", bound=tuple[Any, ...])
V = TypeVar("V")
log = logging.getLogger(__name__)


class KeyedTable(Protocol[K, V]):
    def read(self, database: Database) -> dict[K, V]: ...

    def write(self, connection: sqlite3.Connection, key: K, value: V | None, /) -> None:
        """Replace what the key has. None removes it. This is a `Writer` for the backlog."""


class ListTable(Generic[K, R]):
    """A table with any number of rows for a key, in order.

    The fields of `row`, a named tuple, are the table's other columns. A key of several columns is
    a tuple.
    """

    def __init__(self, name: str, key: Sequence[str], row: type[R]) -> None:
        self._name, self._row, self._key_size = name, row, len(key)
        columns = [*key, *row.__annotations__]
        self._select = f"SELECT {', '.join(columns)} FROM {name} ORDER BY rowid"
        self._delete = f"DELETE FROM {name} WHERE {' AND '.join(f'{c} = ?' for c in key)}"
        marks = ", ".join("?" for _ in columns)
        self._insert = f"REPLACE INTO {name} ({', '.join(columns)}) VALUES ({marks})"

    def read(self, database: Database) -> dict[K, tuple[R, ...]]:
        found: dict[K, list[R]] = {}
        for key, row in self._sound_rows(database):
            found.setdefault(key, []).append(row)
        return {key: tuple(rows) for key, rows in found.items()}

    def write(self, connection: sqlite3.Connection, key: K, rows: tuple[R, ...] | None) -> None:
        parts = key if isinstance(key, tuple) else (key,)
        connection.execute(self._delete, parts)
        connection.executemany(self._insert, [(*parts, *row) for row in rows or ()])

    def _sound_rows(self, database: Database) -> Iterator[tuple[Any, R]]:
        for values in list(database.read(self._select)):
            try:
                key = msgspec.convert(values[: self._key_size], tuple[str, ...])
                # It is not strict, since SQLite gives 0 and 1 for a bool.
                row = msgspec.convert(values[self._key_size :], self._row, strict=False)
            except msgspec.ValidationError as error:
                log.warning("A row of the table %s is left out: %s", self._name, error)
            else:
                yield key[0] if self._key_size == 1 else key, row


class RowTable(Generic[K, R]):
    """As `ListTable`, with one row for a key."""

    def __init__(self, name: str, key: Sequence[str], row: type[R]) -> None:
        self._rows = ListTable[K, R](name, key, row)

    def read(self, database: Database) -> dict[K, R]:
        return {key: rows[-1] for key, rows in self._rows.read(database).items()}

    def write(self, connection: sqlite3.Connection, key: K, row: R | None) -> None:
        self._rows.write(connection, key, None if row is None else (row,))


class StoredAccount(NamedTuple):
    name: str = ""
    seen: float = 0.0
    """When the account last connected."""
    owns_name: bool = False
    """Whether the name has been confirmed, so that nobody else can have it."""
    organiser: bool = False


class StoredKey(NamedTuple):
    account: str
    added: float
    browser: bool = False
    sponsor: str = ""


class StoredCode(NamedTuple):
    account: str
    expires: float
    sponsor: str = ""


class StoredMerge(NamedTuple):
    target: str
    copied: float | None = None


class StoredMute(NamedTuple):
    muted: str
    name: str


class StoredRating(NamedTuple):
    value: float
    deviation: float
    games: int


class StoredScore(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


class StoredOffer(NamedTuple):
    account: str
    name: str
    game: str
    private: bool
    days: int
    rated: bool
    side: Player | None
    code: str | None
    to_account: str
    to_name: str
    made: float


class StoredLine(NamedTuple):
    speaker: str
    name: str
    text: str
    watcher: bool
    earlier: bool = False
    """Whether it was said at the game before a rematch, so that the players have seen it."""
    said: float = 0.0


class StoredAlert(NamedTuple):
    text: str


class DailyAttempt(NamedTuple):
    """An account's one attempt at a day's puzzle. Leaving and coming back does not restart it."""

    day: str
    opened: float
    slips: int = 0
    seconds: float | None = None


class StoredTournament(NamedTuple):
    name: str
    system: Literal["swiss", "round-robin"]
    game: str
    clock: str
    days: int
    rated: bool
    rounds: int
    made: float
    next_at: float | None = None
    round: int = 0
    finished: bool = False


class Entrant(NamedTuple):
    name: str
    seed: float
    active: bool = True


class Board(NamedTuple):
    """One pairing of a round. Its id is its table's, if it has a game."""

    round: int
    board: int
    first: str
    second: str
    first_points: float | None = None
    second_points: float | None = None
    played: bool = False


class Checkpoint(NamedTuple):
    plies: int
    spent: float
    used: float


_Pair = tuple[str, str]
ACCOUNTS = RowTable[str, StoredAccount]("accounts", ["id"], StoredAccount)
KEYS = RowTable[str, StoredKey]("keys", ["id"], StoredKey)
CODES = RowTable[str, StoredCode]("codes", ["id"], StoredCode)
MERGES = RowTable[str, StoredMerge]("merges", ["source"], StoredMerge)
NOTICES = RowTable[str, StoredAlert]("notices", ["id"], StoredAlert)
TOURNAMENTS = RowTable[str, StoredTournament]("tournaments", ["id"], StoredTournament)
ENTRANTS = RowTable[_Pair, Entrant]("entrants", ["tournament", "account"], Entrant)
BOARDS = RowTable[_Pair, Board]("pairings", ["tournament", "id"], Board)
MUTES = ListTable[str, StoredMute]("mutes", ["account"], StoredMute)
RATINGS = RowTable[_Pair, StoredRating]("ratings", ["account", "game"], StoredRating)
SCORES = RowTable[_Pair, StoredScore]("scores", ["account", "opponent"], StoredScore)
OFFERS = RowTable[str, StoredOffer]("offers", ["id"], StoredOffer)
CHAT = ListTable[str, StoredLine]("chat", ["room"], StoredLine)
ALERTS = ListTable[str, StoredAlert]("alerts", ["account"], StoredAlert)
DAILY_ATTEMPTS = RowTable[_Pair, DailyAttempt]("daily_attempts", ["account", "game"], DailyAttempt)
CLOCKS = RowTable[str, Checkpoint]("clocks", ["table_id"], Checkpoint)
