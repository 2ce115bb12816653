"""The owner's games against people: making a game theirs, and the record against each friend."""

import json
import sqlite3
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace

from inarow import Player
from inarow_saves.games import CLAIMED
from inarow_saves.progress.own_games import REPEATS
from inarow_saves.record import PERSON, Record, clean_name, fold
from inarow_saves.selection import RESULT_WORDS
from inarow_saves.store import Store

MAX_GAMES = 2000
"""The record against friends is that of the latest so many games."""
_NAME = "name"
_NAMELESS = {"", "player", "player 1", "player 2", "first", "second", "x", "o", "?"}
_NAMELESS |= {"red", "yellow", "black", "white"}
_OPENING_PLIES = 2
_CLAIM = f"UPDATE games SET owner = ?, imported = {CLAIMED} * (imported != 0)"
_BETWEEN_PEOPLE = f"game = ?1 AND first_player = '{PERSON}' AND second_player = '{PERSON}'"
_OWN_IDS = f"""SELECT id FROM games WHERE owner IS NOT NULL AND imported = 0 AND {_BETWEEN_PEOPLE}
    UNION ALL SELECT id FROM games WHERE imported = {CLAIMED} AND game = ?1"""


def is_a_name(name: str) -> bool:
    """Whether it is somebody's, and not a side's or a placeholder."""
    return fold(name) not in _NAMELESS


def own_name(store: Store) -> str:
    name = store.setting(_NAME)
    return name if isinstance(name, str) else ""


def remember_name(store: Store, name: str) -> None:
    if is_a_name(name := clean_name(name)) and name != own_name(store):
        store.set_setting(_NAME, name)


def side_named(record: Record, name: str) -> Player | None:
    """The side of the only person of that name."""
    named = [fold(seat.name) == fold(name) and seat.player == PERSON for seat in record.seats]
    return Player(named.index(True)) if name and named.count(True) == 1 else None


def is_between_people(record: Record) -> bool:
    """Whether two people played it, outside a lobby. Only the owner knows whose such a game is."""
    return all(seat.player == PERSON for seat in record.seats) and "Table" not in record.tags


def claim(store: Store, record: Record, side: Player | None) -> Record:
    """Say which side of a stored game was the owner's, if either. It never makes it rated."""
    store.backlog.put_for_game(_write_claim, record, side)
    return replace(record, owner=side)


def claim_named(store: Store, name: str, after: int = 0) -> int:
    """Make the games that a person of this name played the owner's, and count them.

    It looks at those with an id above `after`, and leaves alone any that has an owner already.
    """
    query = """SELECT id, first_name, first_player, second_name, second_player FROM games
        WHERE id > ? AND (imported = 1 OR (imported = 0 AND owner IS NULL))"""
    wanted, claims = (fold(clean_name(name)), PERSON), []
    for id, *seats in store.database.read(query, [after]) if name else ():
        first, second = ((fold(str(seats[n])), seats[n + 1]) == wanted for n in (0, 2))
        if first != second:
            claims.append((int(second), id))
    if claims:
        store.backlog.put(_write_claims, claims[0], claims)
    return len(claims)


def has_games(store: Store, name: str) -> bool:
    """Whether the owner has played any game under this name."""
    query = """SELECT DISTINCT CASE owner WHEN 0 THEN first_name ELSE second_name END
        FROM games WHERE owner IS NOT NULL"""
    return fold(clean_name(name)) in {fold(str(used)) for (used,) in store.database.read(query)}


def last_id(store: Store) -> int:
    return max((id or 0 for (id,) in store.database.read("SELECT max(id) FROM games")), default=0)


def _write_claim(connection: sqlite3.Connection, id: int, side: Player | None) -> None:
    connection.execute(f"{_CLAIM} WHERE id = ?", [side, id])
    query = f"UPDATE games SET imported = 1 WHERE id = ? AND imported = {CLAIMED} AND owner IS NULL"
    connection.execute(query, [id])


def _write_claims(connection: sqlite3.Connection, _: object, claims: list[tuple[int, int]]) -> None:
    connection.executemany(f"{_CLAIM} WHERE id = ?", claims)


def unreviewed_games(store: Store, game: str, limit: int) -> list[Record]:
    """The latest of the owner's games against people, and of their imports, with no review."""
    query = f"""SELECT id FROM games WHERE id IN ({_OWN_IDS}) AND result != '*' AND moves != '[]'
        AND id NOT IN (SELECT game_id FROM summaries) ORDER BY id DESC LIMIT ?2"""
    ids = [id for (id,) in store.database.read(query, [game, limit])]
    return list(filter(None, map(store.get, ids)))


@dataclass
class Friend:
    name: str
    results: Counter[str] = field(default_factory=Counter)
    """The games that the owner `won`, has `drawn` and `lost`."""
    openings: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """The moves up to the friend's first, in games from the usual start."""
    motifs: Counter[str] = field(default_factory=Counter)
    """Those of the friend's bad moves, in the reviewed games."""
    accuracies: list[float] = field(default_factory=list)


def load_friends(store: Store, game: str) -> list[Friend]:
    """The people whom the owner has played, the most played first."""
    from inarow_saves.reviews import load_summaries  # Home need not wait for the coach.

    query = f"""SELECT id, owner, first_name, second_name, result, start, moves FROM games
        WHERE id IN ({_OWN_IDS}) AND {_BETWEEN_PEOPLE} AND owner IN (0, 1) AND result != '*'
        AND ended_by IS NOT 'abandonment' AND id NOT IN ({REPEATS}) ORDER BY id DESC LIMIT ?2"""
    rows = list(store.database.read(query, [game, MAX_GAMES]))
    summaries = load_summaries(store, [id for id, *_ in rows])
    friends: dict[str, Friend] = {}
    for id, owner, *names, result, start, moves in rows:
        side, name = 1 - owner, clean_name(str(names[1 - owner]))
        friend = friends.setdefault(fold(name), Friend(name))
        if result in RESULT_WORDS:
            friend.results[RESULT_WORDS[result][owner]] += 1
        with suppress(ValueError, TypeError, KeyError):
            if not start and len(played := json.loads(moves)[:_OPENING_PLIES]) > side:
                friend.openings[tuple(map(str, played[: side + 1]))] += 1
        if summary := summaries.get(id):
            friend.motifs.update(summary.motifs[side])
            friend.accuracies += [a for a in summary.accuracy[side : side + 1] if a is not None]
    return sorted(friends.values(), key=lambda friend: -friend.results.total())
