"""Which games the owner has played, and how they ended. An import counts once it is claimed."""

import sqlite3
from collections import Counter, defaultdict

from inarow.spec import split_spec
from inarow_saves.database import Database
from inarow_saves.games import CLAIMED
from inarow_saves.record import PERSON, clean_name
from inarow_saves.selection import RESULT_WORDS
from inarow_saves.store import Store

_OWN = "owner IS NOT NULL AND imported = 0"
REPEATS = "SELECT game_id FROM copies WHERE repeated"
"""The games that are left out of the results, since another copy of each counts."""


def games_played(database: Database) -> list[str]:
    """The specs of the owner's games. Each is one seek in the index."""
    query = f"SELECT game FROM games WHERE {_OWN} AND game > ? ORDER BY game LIMIT 1"
    specs = [""]
    while (rows := list(database.read(query, specs[-1:]))) and isinstance(rows[0][0], str):
        if rows[0][0] in specs:  # It is not UTF-8, so it does not sort as it was read.
            break
        specs.append(rows[0][0])
    claimed = database.read(f"SELECT DISTINCT game FROM games WHERE imported = {CLAIMED}")
    return list(dict.fromkeys([*specs[1:], *(str(spec) for (spec,) in claimed)]))


def results_by_opponent(database: Database, game: str) -> dict[str, Counter[str]]:
    """The games `won`, `drawn` and `lost` by the agent's name, which is `human` in a lobby."""
    columns = "first_player, second_player, owner, result"
    query = f"SELECT {columns}, count(*) FROM games WHERE {_OWN} AND game = ? GROUP BY {columns}"
    # Taking off the few repeats and void games afterwards lets an index answer the first query.
    repeats = f"""SELECT {columns}, -1 FROM copies CROSS JOIN games ON id = game_id
        WHERE repeated AND {_OWN} AND game = ?"""
    void = f"""SELECT {columns}, -1 FROM games INDEXED BY void_games
        WHERE ended_by = 'abandonment' AND {_OWN} AND game = ? AND id NOT IN ({REPEATS})"""
    claimed = query.replace(_OWN, f"imported = {CLAIMED}")
    results: dict[str, Counter[str]] = defaultdict(Counter)
    for *players, owner, result, number in [
        *database.read(query, [game]),
        *database.read(claimed, [game]),
        *database.read(repeats, [game]),
        *database.read(void, [game]),
    ]:
        if result in RESULT_WORDS and owner in (0, 1):
            results[split_spec(str(players[1 - owner]))[0]][RESULT_WORDS[result][owner]] += number
    return {opponent: +counts for opponent, counts in results.items() if +counts}


def note_copy(connection: sqlite3.Connection, id: int, source: int, repeated: bool) -> None:
    """Note that a save of game `source` became the new row `id`, as another app had changed it."""
    connection.execute("INSERT OR IGNORE INTO copies VALUES (?1, ?1, 0)", [source])
    copy = "INSERT OR IGNORE INTO copies SELECT ?, original, max(repeated, ?) FROM copies"
    connection.execute(f"{copy} WHERE game_id = ?", [id, repeated, source])


def note_end(connection: sqlite3.Connection, id: int) -> None:
    """A game that has just ended is a repeat if a copy of it has ended before."""
    connection.execute(
        """UPDATE copies SET repeated = 1 WHERE game_id = ?1 AND EXISTS (
            SELECT 1 FROM copies AS other CROSS JOIN games ON id = other.game_id
            WHERE other.original = copies.original AND id != ?1 AND NOT other.repeated
            AND result != '*'
        )""",
        [id],
    )


def claim_lobby_games(store: Store, name: str) -> None:
    """Give an owner to the lobby games of version 0.1, which did not keep the visitor's side.

    It is the side with the visitor's `name` or, failing that, with a name that they have played
    under. A game in which both names or neither are theirs stays as it is.
    """
    query = f"""SELECT id, first_name, second_name FROM games
        WHERE imported = 0 AND owner IS NULL AND result != '*' AND instr(tags, '"Table": ')
        AND first_player = '{PERSON}' AND second_player = '{PERSON}'"""
    if not (games := list(store.database.read(query))):
        return
    query = f"""SELECT DISTINCT CASE owner WHEN 0 THEN first_name ELSE second_name END
        FROM games WHERE {_OWN}"""
    used = {used for (used,) in store.database.read(query)}
    owners = []
    for id, first, second in games:
        for names in ({clean_name(name)}, used):
            if (first in names) != (second in names):
                owners.append((int(second in names), id))
                break
    if owners:
        store.backlog.put(_write_owners, None, owners)


def _write_owners(connection: sqlite3.Connection, _: None, owners: list[tuple[int, int]]) -> None:
    connection.executemany("UPDATE games SET owner = ? WHERE id = ? AND owner IS NULL", owners)
