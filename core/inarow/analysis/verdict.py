"""How a move's score compares with the best one. `docs/judging.md` is the guide."""

from enum import StrEnum

from inarow.score import Score

# Drops in the expected share of the points, out of 100.
NOISE = 4
INACCURATE, MISTAKEN, BLUNDERED = 7, 13, 22
_WORTHLESS = 50
_BAD_ACCURACY = 75.0
_AT_ONCE = 2
"""Plies: a move, and the reply that ends the game."""


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    MISSED_WIN = "missed win"

    @property
    def sign(self) -> str:
        """What is written after the move: at most two ASCII characters."""
        return _SIGNS.get(self, "")

    @property
    def bad(self) -> bool:
        return self in _SIGNS


_SIGNS = {
    Verdict.INACCURACY: "?!",
    Verdict.MISTAKE: "?",
    Verdict.BLUNDER: "??",
    Verdict.MISSED_WIN: "?#",
}


def drop(score: Score, best: Score) -> float:
    """The expected points, out of 100, that a move gives away."""
    return max(0.0, 50 * (best.value - score.value))


def verdict_on(score: Score, best: Score) -> Verdict:
    """Whatever scores no more than a bad move is bad too."""
    if not score < best:
        return Verdict.BEST
    if best == Score.win(1):
        return Verdict.MISSED_WIN
    lost = drop(score, best)
    if lost >= BLUNDERED:
        return Verdict.MISSED_WIN if best.is_win and score.value >= 0 else Verdict.BLUNDER
    if lost >= MISTAKEN:
        return Verdict.MISTAKE
    if lost >= INACCURATE or (score.is_loss and score.plies <= _AT_ONCE):
        return Verdict.INACCURACY
    return Verdict.GOOD


def accuracy_of(score: Score, best: Score) -> float:
    """From 100 for giving nothing away, to 0 for half a point or more."""
    accuracy = 100 * max(0.0, 1 - drop(score, best) / _WORTHLESS) ** 2
    return min(accuracy, _BAD_ACCURACY) if verdict_on(score, best).bad else accuracy
