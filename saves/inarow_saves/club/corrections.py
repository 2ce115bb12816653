"""Changing what the club has recorded: voiding a result, and merging two accounts.

A rating is then worked out again for the players concerned, from their own results. Their opponents
keep theirs, so that one correction does not move the whole leaderboard.
"""

import sqlite3
from collections.abc import Collection
from itertools import groupby

from inarow import Player, Termination
from inarow.rating import Rating
from inarow_saves.club.games import ClubGame, write_delivery
from inarow_saves.ratings import score_of

_EARLIER = """SELECT value, deviation FROM rating_changes WHERE account = ?1 AND game = ?2
    AND id < (SELECT id FROM rating_changes WHERE table_id = ?3 AND account = ?1)
    ORDER BY id DESC LIMIT 1"""
_COLUMN_OF = {1: "won", 0.5: "drawn", 0: "lost"}


def counts(game: ClubGame) -> bool:
    """Whether a result counts: two members played, each moved, and it was not abandoned."""
    if game.record.ended_by is Termination.ABANDONMENT or not all(game.accounts):
        return False
    match = game.record.match()
    return len(set(map(match.game.turn, match.states[:-1]))) == len(Player)


def void(connection: sqlite3.Connection, game: ClubGame, now: float) -> None:
    """Take back a result. The game stays in the archive, and its players get a void copy."""
    id, accounts = game.table_id, [account for account in game.accounts if account]
    connection.execute("UPDATE games SET voided = ? WHERE table_id = ?", [now, id])
    connection.execute(
        "UPDATE pairings SET first_points = 0, second_points = 0, played = 0"
        " WHERE tournament = ? AND id = ?",
        [game.tournament, id],
    )
    for account in accounts:
        write_delivery(connection, (id, account), owed=True)
    for side in Player if counts(game) else ():
        column = _COLUMN_OF[score_of(game.record, side)]
        connection.execute(
            f"UPDATE scores SET {column} = max(0, {column} - 1) WHERE account = ? AND opponent = ?",
            [accounts[side], accounts[side.other]],
        )
    if connection.execute("DELETE FROM rating_changes WHERE table_id = ?", [id]).rowcount:
        _rate_again(connection, accounts, game.record.game)


def merge(connection: sqlite3.Connection, source: str, target: str) -> None:
    """Give `target` all that `source` has, which must include no unfinished game.

    Games between the two stay in the archive, and no longer count.
    """
    both = [source, target]
    query = "SELECT game FROM ratings WHERE account = ?"
    rated = [game for (game,) in connection.execute(query, [source])]
    for table in "rating_changes", "scores":
        query = f"DELETE FROM {table} WHERE account IN (?1, ?2) AND opponent IN (?1, ?2)"
        connection.execute(query, both)
    for side in "first_account", "second_account":
        connection.execute(
            f"UPDATE games SET {side} = ?2 WHERE {side} = ?1 AND result != '*'", both
        )
    connection.execute(
        "UPDATE rating_changes SET opponent = ?2 WHERE opponent = ?1"
        " AND table_id IN (SELECT table_id FROM rating_changes WHERE account = ?1)",
        both,
    )
    _add_up_scores(connection, source, target)
    for table in "keys", "rating_changes", "deliveries", "mutes", "alerts", "daily_attempts":
        connection.execute(f"UPDATE OR IGNORE {table} SET account = ?2 WHERE account = ?1", both)
    connection.execute("UPDATE OR IGNORE mutes SET muted = ?2 WHERE muted = ?1", both)
    connection.execute("DELETE FROM mutes WHERE account = ?2 AND muted IN (?1, ?2)", both)
    for table in "deliveries", "mutes", "daily_attempts", "ratings", "codes", "offers":
        connection.execute(f"DELETE FROM {table} WHERE account = ?", [source])
    connection.execute("DELETE FROM accounts WHERE id = ?", [source])
    connection.execute("UPDATE merges SET target = ?2 WHERE target = ?1 AND copied IS NULL", both)
    connection.execute("REPLACE INTO merges VALUES (?, ?, NULL)", both)
    for game in rated:
        _rate_again(connection, [target], game)


def _add_up_scores(connection: sqlite3.Connection, source: str, target: str) -> None:
    for own, other in ("account", "opponent"), ("opponent", "account"):
        connection.execute(
            f"REPLACE INTO scores ({own}, {other}, won, drawn, lost)"
            f" SELECT ?2, {other}, sum(won), sum(drawn), sum(lost) FROM scores"
            f" WHERE {own} IN (?1, ?2) GROUP BY {other}",
            [source, target],
        )
        connection.execute(f"DELETE FROM scores WHERE {own} = ?", [source])


def _rate_again(connection: sqlite3.Connection, accounts: Collection[str], game: str) -> None:
    marks = ", ".join("?" for _ in accounts)
    rows = connection.execute(
        "SELECT table_id, id, account, opponent, score FROM rating_changes"
        f" WHERE game = ? AND account IN ({marks}) ORDER BY id",
        [game, *accounts],
    ).fetchall()
    ratings, games = dict.fromkeys(accounts, Rating()), dict.fromkeys(accounts, 0)
    for table_id, changes in groupby(rows, key=lambda row: row[0]):
        before = dict(ratings)
        for _, id, account, opponent, score in changes:
            earlier = connection.execute(_EARLIER, [opponent, game, table_id]).fetchone()
            against = before.get(opponent) or Rating(*earlier or ())
            new = ratings[account] = before[account].after(against, score)
            games[account] += 1
            update = "UPDATE rating_changes SET value = ?, deviation = ? WHERE id = ?"
            connection.execute(update, [new.value, new.deviation, id])
    for account, rating in ratings.items():
        connection.execute("DELETE FROM ratings WHERE account = ? AND game = ?", [account, game])
        if games[account]:
            row = account, game, rating.value, rating.deviation, games[account]
            connection.execute("INSERT INTO ratings VALUES (?, ?, ?, ?, ?)", row)
