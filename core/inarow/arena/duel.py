"""Is the first of two players the stronger? The two games of an opening count as one pair.

A pair gives the first player 0, ½, 1, 1½ or 2 points. Counting pairs, not games, takes out the
luck of the opening, which its two games share. All figures come from one function: the greatest
likelihood of the five counts among the distributions that have a given mean score.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from inarow.arena.elo import ELO, Z95
from inarow.arena.errors import ArenaError
from inarow.arena.result import STOPPED, Result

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
