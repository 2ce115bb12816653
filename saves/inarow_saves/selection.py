"""The games that pass a filter: counted, fetched by the page, and tallied."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from inarow.errors import NotationError
from inarow.spec import split_spec
from inarow.wording import quoted
from inarow_saves import games
from inarow_saves.database import Database, in_memory
from inarow_saves.record import MAX_NAME_LENGTH, PERSON, Record, fold
from inarow_saves.schema import OLDEST_SQLITE

RESULT_WORDS = {"1-0": ("won", "lost"), "0-1": ("lost", "won"), "1/2-1/2": ("drawn", "drawn")}
"""What each result means for the first player, and for the second."""
_OWN_SIDE = f"""coalesce(owner, CASE
    WHEN (first_player = '{PERSON}') != (second_player = '{PERSON}') THEN second_player = '{PERSON}'
    END)"""
"""The owner's side or, in a game that names no owner, that of its only person. Else null."""
_RESULTS = {
    "won": f"result = '1-0' AND {_OWN_SIDE} = 0 OR result = '0-1' AND {_OWN_SIDE} = 1",
    "lost": f"result = '0-1' AND {_OWN_SIDE} = 0 OR result = '1-0' AND {_OWN_SIDE} = 1",
    "drawn": "result = '1/2-1/2'",
    "first": "result = '1-0'",
    "second": "result = '0-1'",
    "unfinished": "result = '*'",
}


@dataclass(frozen=True)
class Filter:
    """What a game must have to be listed. An empty field lets every game through.

    `game` is a game's name, whatever its options. `result` is `won` or `lost` (by its owner, or
    by a person against an agent), `drawn`, `first` or `second` (the side that won), or
    `unfinished`. `opponent` is an agent's name, or `human` for games between people. Each word of
    `search` must be part of either side's name, in any letter case and however its accents are
    encoded.
    """

    game: str = ""
    result: str = ""
    opponent: str = ""
    search: str = ""

    def __post_init__(self) -> None:
        if self.result and self.result not in _RESULTS:
            known = ", ".join(_RESULTS)
            raise NotationError(f"a filter's result is one of {known}, not {quoted(self.result)}")


def _condition(wanted: Filter) -> tuple[list[str], list[str]]:
    """SQL terms that must all hold, and the values for their marks."""
    terms, values = [], []
    if wanted.game:
        terms.append(_named("game"))
        values.append(wanted.game)
    if wanted.result:
        terms.append(_RESULTS[wanted.result])
    if wanted.opponent:
        joint = " AND " if wanted.opponent == PERSON else " OR "
        terms.append(_named("first_player") + joint + _named("second_player"))
        values += [wanted.opponent] * 2
    words = set(fold(wanted.search.encode(errors="replace").decode().replace("\0", " ")).split())
    if sum(map(len, words)) > 4 * MAX_NAME_LENGTH:
        return ["0"], []  # Far more than two names hold, and SQLite limits a query's size.
    for word in words:
        (first, marks), (second, _) = _holding("first_name", word), _holding("second_name", word)
        terms.append(f"{first} OR {second}")
        values += marks * 2
    return terms, values


def _named(column: str) -> str:
    """Whether the spec in `column` has the given name, with or without options."""
    return f"replace({column}, ' ', '') || ':' LIKE ? || ':%'"


def _holding(column: str, word: str) -> tuple[str, list[str]]:
    """An SQL term for whether the column holds the folded word, and the values for its marks.

    LIKE is quick but knows only ASCII, so just the other names are passed to Python.
    """
    data = f"CAST({column} AS BLOB)"
    term = f"CASE WHEN length({data}) > length({column}) THEN instr(fold({data}), ?)"
    if not word.isascii():
        return f"{term} END", [word]
    pattern = "%" + re.sub("[!%_]", r"!\g<0>", word) + "%"
    return f"{term} ELSE {column} LIKE ? ESCAPE '!' END", [word, pattern]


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
        self._terms, self._values = _condition(wanted)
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
            if result in RESULT_WORDS and side in (0, 1):
                key = split_spec(str(game))[0], split_spec(str(players[1 - side]))[0]
                tally[key][RESULT_WORDS[result][side]] += number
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
