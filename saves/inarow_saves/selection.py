"""The games that pass a filter: counted, fetched by the page, and tallied."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from inarow.spec import split_spec
from inarow_saves import games
from inarow_saves.database import Database, in_memory
from inarow_saves.filter import Filter, condition
from inarow_saves.record import PERSON, Record
from inarow_saves.schema import OLDEST_SQLITE

OUTCOMES = {"1-0": ("won", "lost"), "0-1": ("lost", "won"), "1/2-1/2": ("drawn", "drawn")}


class Selection:
    """Games, the last played first. Make a new one after any change to the store."""

    def __init__(
        self,
        database: Database,
        wanted: Filter,
        unsaved: Sequence[Record],
        hidden: Collection[int | None],
    ) -> None:
        self._database = database
        self._terms, self._values = condition(wanted)
        self._unsaved = self._passing(unsaved) if unsaved else []
        if hidden:
            self._terms.append(games.other_than(hidden))

    def count(self) -> int:
        return len(self._unsaved) + sum(number for (number,) in self._read("count(*)"))

    def page(self, start: int, size: int) -> list[Record | None]:
        """Up to `size` games from place `start` on. None stands for one that is damaged."""
        unsaved = self._unsaved[start : start + size]
        rows = self._read(
            games.COLUMNS,
            "ORDER BY played DESC, id DESC LIMIT ? OFFSET ?",
            [size - len(unsaved), max(0, start - len(self._unsaved))],
        )
        return [*unsaved, *map(games.parse, rows)]

    def place(self, id: int | None) -> int | None:
        """Where the game is, counting from 0, or None if it is not among these."""
        for place, record in enumerate(self._unsaved):
            if record.id == id:
                return place
        for (played,) in self._read("played", also="id = ?", values=[id]):
            later = self._read("count(*)", also="(played, id) > (?, ?)", values=[played, id])
            return len(self._unsaved) + sum(int(number) for (number,) in later)
        return None

    def tally(self) -> dict[tuple[str, str], Counter[str]]:
        """The games that the user `won`, has `drawn` and `lost`, by game's and agent's name.

        The agent is `human` for games against people in a lobby.
        """
        columns = "game, first_player, second_player, result, owner"
        rows = self._read(f"{columns}, count(*)", f"GROUP BY {columns}")
        rows += [
            (r.game, r.first.player, r.second.player, r.result, r.owner, 1) for r in self._unsaved
        ]
        tally: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for game, *players, result, side, number in rows:
            if side is None and players.count(PERSON) == 1:
                side = players.index(PERSON)
            if result in OUTCOMES and side in (0, 1):
                key = split_spec(str(game))[0], split_spec(str(players[1 - side]))[0]
                tally[key][OUTCOMES[result][side]] += number
        return dict(tally)

    def _query(self, columns: str, also: str = "") -> str:
        # With no WHERE at all, SQLite counts rows by the page and not one by one.
        terms = " AND ".join(f"({term})" for term in (*self._terms, also) if term)
        return f"SELECT {columns} FROM games {terms and 'WHERE'} {terms}"

    def _read(
        self, columns: str, rest: str = "", values: Sequence[Any] = (), also: str = ""
    ) -> list[Any]:
        query = f"{self._query(columns, also)} {rest}"
        return list(self._database.read(query, [*self._values, *values]))

    def _passing(self, records: Sequence[Record]) -> list[Record]:
        """Unsaved games go through a table in memory, so that one condition judges all games."""
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            return list(reversed(records))
        with closing(in_memory()) as scratch:
            by_row = {games.write(scratch, replace(r, id=None)).id: r for r in records}
            rows = scratch.execute(f"{self._query('id')} ORDER BY id DESC", self._values)
            return [by_row[row] for (row,) in rows]
