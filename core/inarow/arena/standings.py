"""A tournament's totals, which take the same room after any number of games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from inarow.arena.elo import ratings
from inarow.arena.result import STOPPED, Result


@dataclass(frozen=True)
class Row:
    """One entrant's totals. `elo` is about the field's mean, give or take `margin` at 95%.

    `startup` is an outside program's longest time to its first answer.
    """

    index: int
    player: str
    games: int
    points: float
    elo: float
    margin: float
    seconds_a_move: float
    forfeits: int
    slowest_move: float = 0.0
    startup: float = 0.0


class Standings:
    """Results, added in any order. An entrant is known by its index in `players`."""

    def __init__(self, players: Sequence[str]) -> None:
        self.players = tuple(players)
        self._wins: Counter[tuple[int, int]] = Counter()
        self._draws: Counter[tuple[int, int]] = Counter()
        self._seconds = [0.0] * len(players)
        self._turns = [0] * len(players)
        self._forfeits = [0] * len(players)
        self._slowest = [0.0] * len(players)
        self._startup = [0.0] * len(players)
        # Counted so far: every number below `_awaited`, and the few that overtook it.
        self._awaited = 0
        self._early: set[int] = set()

    @property
    def games(self) -> int:
        return self._awaited + len(self._early)

    def add(self, result: Result) -> bool:
        """Count a game. False, and no change, if it was stopped or is already counted."""
        number, entrants = result.pairing.number, result.pairing.entrants
        if result.result == STOPPED or number < self._awaited or number in self._early:
            return False
        self._early.add(number)
        while self._awaited in self._early:
            self._early.remove(self._awaited)
            self._awaited += 1
        if result.winner is None:
            self._draws[entrants] += 1
        else:
            self._wins[entrants[result.winner], entrants[result.winner.other]] += 1
        for side, entrant in enumerate(entrants):
            self._seconds[entrant] += result.seconds[side]
            self._turns[entrant] += result.turns[side]
            self._slowest[entrant] = max(self._slowest[entrant], result.slowest[side])
            self._startup[entrant] = max(self._startup[entrant], result.startup[side])
            if side == result.forfeiter:
                self._forfeits[entrant] += 1
        return True

    def pair(self, a: int, b: int) -> tuple[int, int, int]:
        """The wins, draws and losses of `a` against `b`."""
        return self._wins[a, b], self._draws[a, b] + self._draws[b, a], self._wins[b, a]

    def rows(self) -> list[Row]:
        """Every entrant, best first."""
        entrants = range(len(self.players))
        table = [[self.pair(a, b) for b in entrants] for a in entrants]
        points = [[wins + draws / 2 for wins, draws, _ in line] for line in table]
        rows = [
            Row(
                index=a,
                player=self.players[a],
                games=sum(map(sum, table[a])),
                points=sum(points[a]),
                elo=round(elo, 3) + 0.0,  # Equals stay in order of entry, and 0 has no sign.
                margin=margin,
                seconds_a_move=self._seconds[a] / max(1, self._turns[a]),
                forfeits=self._forfeits[a],
                slowest_move=self._slowest[a],
                startup=self._startup[a],
            )
            for a, (elo, margin) in enumerate(ratings(points))
        ]
        return sorted(rows, key=lambda row: -row.elo)
