"""A tournament's totals: Elo ratings by the Bradley-Terry model, and the test of two players.

They take the same room after any number of games. A draw is half a win.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from inarow.arena.schedule import STOPPED, Result
from inarow.errors import ArenaError

ELO = 400 / math.log(10)
"""Elo points in one unit of log-odds."""
PRIOR = 600 / ELO
"""The spread of ratings expected before any game. It keeps a clean sweep finite."""
Z95 = 1.96


def ratings(points: Sequence[Sequence[float]]) -> list[tuple[float, float]]:
    """Each player's Elo and 95% margin about the field's mean, from what `a` took off `b`.

    Newton's method finds the most probable ratings, and the curvature there gives the margins.
    """
    import numpy as np

    if not (players := len(points)):
        return []
    taken = np.array(points, float)
    games, strength = taken + taken.T, np.zeros(players)
    for _ in range(100):
        expected = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weights = games * expected * (1 - expected)
        slope = (taken - games * expected).sum(axis=1) - strength / PRIOR**2
        covariance = np.linalg.inv(np.diag(weights.sum(axis=1) + PRIOR**-2) - weights)
        step = covariance @ slope
        longest = np.abs(step).max()
        if longest < 1e-7:
            break
        strength += step / max(1, longest)  # A long step can overshoot to where the curve is flat.
    # No game says where the mean lies, so its share of each variance is the prior's, exactly.
    variances = np.maximum(0, covariance.diagonal() - PRIOR**2 / players)
    margins = Z95 * ELO * np.sqrt(variances)
    return list(zip((ELO * strength).tolist(), margins.tolist(), strict=True))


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


# Comparing two players, by pentanomial statistics: the two games of an opening are one pair.
#
# A pair gives the first player 0, ½, 1, 1½ or 2 points. Counting pairs, not games, takes out the
# luck of the opening, which its two games share. All figures come from one function: the greatest
# likelihood of the five counts among the distributions that have a given mean score.

MAX_ELO = 1000.0
"""Stands for a difference or a bound that the games do not limit, as after a clean sweep."""
LLR_BOUND = math.log(0.96 / 0.04)
"""Wald's bound for 4% of errors. His bounds are approximate, and this keeps them under 5%."""
_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
_UNSEEN = 1e-3
"""Added to each count, so that an outcome which has not yet occurred stays possible."""


def _expected_score(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO))


def _log_likelihood(pairs: Sequence[int], elo: float) -> float:
    """The greatest for this difference in Elo, less the greatest of all. It is never positive.

    The best distribution divides each outcome's share by 1 + t * (its score - the mean), for the
    one t at which the shares still add up to 1. Newton's method finds t, kept within a bracket.
    """
    mean = _expected_score(elo)
    terms = [(n + _UNSEEN, score - mean) for n, score in zip(pairs, _SCORES, strict=True)]
    low, high, t = -1 / (1 - mean), 1 / mean, 0.0
    for _ in range(100):
        slope = sum(n * gap / (1 + t * gap) for n, gap in terms)
        step = slope / sum(n * (gap / (1 + t * gap)) ** 2 for n, gap in terms)
        if slope * step < 1e-12:
            break
        low, high = (t, high) if slope > 0 else (low, t)
        t = t + step if low < t + step < high else (low + high) / 2
    return -sum(n * math.log1p(t * gap) for n, gap in terms)


@dataclass(frozen=True)
class Difference:
    """The first player's lead in Elo, its 95% interval, and the likelihood of superiority."""

    elo: float
    low: float
    high: float
    los: float


def difference(pairs: Sequence[int]) -> Difference:
    score = sum(n * score for n, score in zip(pairs, _SCORES, strict=True)) / sum(pairs)
    most = _expected_score(MAX_ELO)
    score = min(most, max(1 - most, score))
    elo = ELO * math.log(score / (1 - score))
    widening = 1 + 2 / sum(pairs)  # As Student's t does, for a spread judged from few pairs.

    def deviations(other: float) -> float:
        return math.sqrt(max(0.0, -2 * _log_likelihood(pairs, other)) / widening)

    def bound(far: float) -> float:
        near = elo
        while abs(far - near) > 0.01:
            middle = (near + far) / 2
            near, far = (middle, far) if deviations(middle) < Z95 else (near, middle)
        return far

    los = NormalDist().cdf(math.copysign(deviations(0), elo))
    return Difference(round(elo, 2), round(bound(-MAX_ELO), 2), round(bound(MAX_ELO), 2), los)


@dataclass(frozen=True)
class Sprt:
    """A sequential test: is the lead `elo0` or less (it fails), or `elo1` or more (it passes)?"""

    elo0: float
    elo1: float

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            raise ArenaError(f"an SPRT needs ELO0 below ELO1, both within ±{MAX_ELO:,.0f}")

    def llr(self, pairs: Sequence[int]) -> float:
        """The log-likelihood ratio of `elo1` to `elo0`."""
        return _log_likelihood(pairs, self.elo1) - _log_likelihood(pairs, self.elo0)


class Duel:
    """The results of a tournament of two, added in any order.

    Pairs are counted in the order of the schedule, and no more once the `sprt` has its `verdict`.
    So neither the number of workers nor the games that happen to end early can sway it.
    """

    def __init__(self, sprt: Sprt | None = None) -> None:
        self.sprt = sprt
        self.pairs = [0] * len(_SCORES)
        """How many pairs gave the first player 0, ½, 1, 1½ and 2 points."""
        self.llr = 0.0
        self.verdict: str | None = None
        """`pass` or `fail`, once it is known."""
        self._half_points: dict[int, int] = {}

    def add(self, result: Result) -> None:
        if result.result == STOPPED:
            return
        if result.winner is None:
            half_points = 1
        else:
            half_points = 2 if result.pairing.entrants[result.winner] == 0 else 0
        waiting = self._half_points
        waiting[result.pairing.number] = half_points
        while (game := 2 * sum(self.pairs)) in waiting and game + 1 in waiting and not self.verdict:
            self.add_pair(waiting.pop(game) + waiting.pop(game + 1))

    def add_pair(self, half_points: int) -> None:
        self.pairs[half_points] += 1
        if self.sprt:
            self.llr = self.sprt.llr(self.pairs)
            if abs(self.llr) >= LLR_BOUND:
                self.verdict = "pass" if self.llr > 0 else "fail"

    def difference(self) -> Difference | None:
        """None until a pair is complete."""
        return difference(self.pairs) if any(self.pairs) else None
