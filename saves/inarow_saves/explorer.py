"""How the stored games went after each move from a position, by whatever order they reached it.

The counts are kept in a table, which is brought up to date here, a little at a time, and only for
the rules that somebody explores. Positions are filed by a hash, so one game's rows would lie all
over a single index, and each commit would rewrite hundreds of pages. The table is therefore cut
into segments of consecutive games: counting touches one, and a query looks once into each.

The three tables follow from the games alone: emptied together, they are counted again.
"""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from inarow import Game, InarowError, Match, Player
from inarow_saves.games import CLAIMED
from inarow_saves.store import Store

SEGMENT = 512
"""Games to a segment. It is part of the file's format, as `position_keys` is."""
STEP_MOVES = 800
"""One step counts about this many moves, and looks through at most `STEP_IDS` games for them."""
STEP_IDS = 5000

_NOBODY = -1
_RESULTS = ("1-0", "1/2-1/2", "0-1")
_STATES = msgspec.json.Encoder(order="deterministic")
_FACTS = "id, start, moves, result, owner, imported"
_ROW = "segment = ?1 AND position = ?2 AND move = ?3 AND owner = ?4"
_ADD = f"""UPDATE explorer
    SET first_wins = first_wins + ?5, draws = draws + ?6, second_wins = second_wins + ?7
    WHERE {_ROW}"""
_PROGRESS = """SELECT
    coalesce((SELECT last_id FROM explorer_progress WHERE game = ?1), 0),
    coalesce((SELECT max(id) FROM games), 0),
    EXISTS (SELECT 1 FROM explorer_changes WHERE game = ?1)"""
_MOVES = f"""WITH RECURSIVE segments (number) AS (
        SELECT last_id / {SEGMENT} FROM explorer_progress WHERE game = ?
        UNION ALL SELECT number - 1 FROM segments WHERE number > 0
    )
    SELECT move, owner, sum(first_wins), sum(draws), sum(second_wins)
    FROM segments CROSS JOIN explorer WHERE segment = number AND position = ?
    GROUP BY move, owner"""

_Counts = dict[tuple[int, int, str, int], list[int]]
"""For a row's key, the games to add for each of `_RESULTS`."""


@dataclass(frozen=True)
class Results:
    """Finished games, as one side sees them."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float | None:
        """The share of the points, a draw counting half."""
        return (self.wins + self.draws / 2) / self.games if self.games else None

    def __add__(self, other: "Results") -> "Results":
        return Results(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    def __neg__(self) -> "Results":
        """The same games as the other side sees them."""
        return Results(self.losses, self.draws, self.wins)


class MoveResults(NamedTuple):
    move: str
    played: Results
    """The games in which the store's owner played it."""
    faced: Results
    """Those in which it was played against the owner, as the owner sees them."""
    total: Results
    """Every game with the move, imports too, as the side that played it sees them."""


def position_keys(match: Match, plies: Iterable[int]) -> list[int]:
    """For each of the `plies`, a hash of the rules and the position after so many moves."""
    rules, states, keys = match.game.spec.encode(), match.states, []
    for ply in plies:
        try:
            text = _STATES.encode(states[ply])
        except TypeError:  # A plug-in's own class has no lasting form, so the moves stand in.
            text = match.cut(ply).position.encode()
        digest = hashlib.blake2b(rules + b" " + text, digest_size=8).digest()
        keys.append(int.from_bytes(digest, signed=True))
    return keys


class Explorer:
    """The finished games on a store's disk that were played by the rules of `game`."""

    def __init__(self, store: Store, game: Game) -> None:
        self._database, self._game, self._spec = store.database, game, game.spec

    def moves(self, match: Match) -> list[MoveResults]:
        """The moves from where `match` stands, the most played first, as counted so far."""
        turn, found = match.turn, defaultdict[str, dict[int, Results]](dict)
        (key,) = position_keys(match, [len(match.moves)])
        for move, owner, *counts in self._database.read(_MOVES, [self._spec, key]):
            results = Results(*counts)
            found[move][owner] = results if turn == Player.FIRST else -results
        rows = [
            MoveResults(
                move,
                by_owner.get(turn, Results()),
                -by_owner.get(turn.other, Results()),
                sum(by_owner.values(), Results()),
            )
            for move, by_owner in found.items()
        ]
        return sorted(rows, key=lambda row: (-row.total.games, row.move))

    def share_counted(self) -> float:
        """How far the counting has come. It is 1 only when `moves` is up to date."""
        for last_id, newest, changed in list(self._database.read(_PROGRESS, [self._spec])):
            if changed or last_id < newest:
                return float(min(last_id, newest) / (newest + 1))
        return 1.0

    def count_more(self) -> None:
        """Take one short step, or none if it would have to wait for another app.

        Raises `NotWrittenError` if the disk refuses the write.
        """
        if self._database.is_locked():
            return
        self._database.write(self._step, durable=False)

    def _step(self, connection: sqlite3.Connection) -> None:
        last_id, newest, changed = connection.execute(_PROGRESS, [self._spec]).fetchone()
        if changed:
            self._count_changes(connection)
        elif last_id < newest:
            self._count_new(connection, last_id, min(newest, last_id + STEP_IDS))

    def _count_changes(self, connection: sqlite3.Connection) -> None:
        query = f"SELECT rowid, sign, {_FACTS} FROM explorer_changes WHERE game = ? ORDER BY rowid"
        counts, last = self._count(connection.execute(query, [self._spec]))
        _write(connection, counts)
        empty = f"DELETE FROM explorer WHERE {_ROW} AND max(first_wins, draws, second_wins) <= 0"
        connection.executemany(empty, counts)
        connection.execute(
            "DELETE FROM explorer_changes WHERE game = ?1 AND rowid <= coalesce(?2, rowid)",
            [self._spec, last],
        )

    def _count_new(self, connection: sqlite3.Connection, after: int, up_to: int) -> None:
        query = (
            f"SELECT id, 1, {_FACTS} FROM games"
            " WHERE id > ? AND id <= ? AND game = ? AND result != '*' ORDER BY id"
        )
        counts, last = self._count(connection.execute(query, [after, up_to, self._spec]))
        _write(connection, counts)
        connection.execute(
            "REPLACE INTO explorer_progress VALUES (?, ?)", [self._spec, last or up_to]
        )

    def _count(self, rows: sqlite3.Cursor) -> tuple[_Counts, int | None]:
        """One step's counts, and the number of its last row; None if it has taken them all."""
        counts: _Counts = defaultdict(lambda: [0, 0, 0])
        work = 0
        for number, sign, id, start, moves, result, owner, imported in rows:
            steps = self._steps(start, moves) if result in _RESULTS else set()
            side = owner if owner in (0, 1) and imported in (0, CLAIMED) else _NOBODY
            for position, move in steps:
                counts[id // SEGMENT, position, move, side][_RESULTS.index(result)] += sign
            work += 1 + len(steps)
            if work >= STEP_MOVES:
                rows.close()
                return counts, number
        return counts, None

    def _steps(self, start: Any, moves: Any) -> set[tuple[int, str]]:
        """Each position of a stored game with its move, once. A damaged game has none."""
        try:
            match = Match(self._game, start)
            for move in json.loads(moves):
                match.play(move)
        except (InarowError, ValueError, TypeError, RecursionError):
            return set()
        notation = match.notation
        return set(zip(position_keys(match, range(len(notation))), notation, strict=True))


def _write(connection: sqlite3.Connection, counts: _Counts) -> None:
    # SQLite can do both in one statement only from version 3.24.
    connection.executemany("INSERT OR IGNORE INTO explorer VALUES (?, ?, ?, ?, 0, 0, 0)", counts)
    connection.executemany(_ADD, ((*key, *added) for key, added in counts.items()))
