"""What `inarow arena` prints."""

from collections import Counter
from dataclasses import asdict
from itertools import combinations
from typing import Any

from inarow import Game
from inarow.arena import Result, Row, Standings, count
from inarow.wording import plural
from inarow_saves import clean_name
from inarow_tui.cli.columns import columns

MAX_REASONS = 5
"""Different reasons listed for each player, since a bot can fail in a new way every game."""


class Report:
    """The standings, and why players forfeited."""

    def __init__(self, game: Game, standings: Standings, rounds: int, seed: int) -> None:
        self._game, self._standings, self._rounds, self._seed = game, standings, rounds, seed
        self._planned = count(standings.players, rounds)
        self._reasons: list[Counter[str]] = [Counter() for _ in standings.players]

    def add(self, result: Result) -> None:
        if self._standings.add(result) and result.forfeiter is not None:
            reasons = self._reasons[result.pairing.entrants[result.forfeiter]]
            reason = result.fault
            listed = reason in reasons or len(reasons) < MAX_REASONS
            reasons[reason if listed else "other reasons"] += 1

    def values(self) -> dict[str, Any]:
        standings, players = self._standings, self._standings.players
        return {
            "game": self._game.spec,
            "rounds": self._rounds,
            "seed": self._seed,
            "games": standings.games,
            "complete": standings.games == self._planned,
            "pairs": [
                {"a": players[a], "b": players[b]}
                | dict(zip(("wins", "draws", "losses"), standings.pair(a, b), strict=True))
                for a, b in combinations(range(len(players)), 2)
            ],
            "players": [
                asdict(row) | {"reasons": self._reasons[row.index]} for row in standings.rows()
            ],
        }

    def text(self) -> str:
        rows, games = self._standings.rows(), self._standings.games
        stopped = f"stopped after {games:,} of " * (games < self._planned)
        title = self._game.title or self._game.name
        heading = f"{title}: {stopped}{plural(self._planned, 'game')}, seed {self._seed}"
        names = [f"{n:>2} {clean_name(row.player)}" for n, row in enumerate(rows, 1)]
        ratings = [["   Player", "Elo", "95%", "Points", "Games", "A move", "Forfeits"]]
        cross = [["   Won-drawn-lost", *(str(n) for n in range(1, len(rows) + 1))]]
        forfeits = []
        for name, row in zip(names, rows, strict=True):
            ratings.append([name, *_figures(row)])
            cross.append([name, *(self._cell(row, other) for other in rows)])
            for reason, times in self._reasons[row.index].most_common():
                forfeits.append(f"{name} forfeited {times:,}: {reason}")
        parts = heading, columns(ratings), columns(cross), "\n".join(forfeits)
        return "\n\n".join(filter(None, parts))

    def _cell(self, row: Row, other: Row) -> str:
        tally = self._standings.pair(row.index, other.index)
        return "." if row is other else "-".join(map(str, tally))


def _figures(row: Row) -> list[str]:
    seconds = row.seconds_a_move
    return [
        f"{round(row.elo):+}",
        f"±{row.margin:.0f}",
        f"{row.points:,.1f}",
        f"{row.games:,}",
        f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.2f} ms",
        f"{row.forfeits:,}",
    ]
