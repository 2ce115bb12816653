"""How a move's score compares with the best one. `docs/judging.md` is the guide."""

from enum import StrEnum

from inarow.score import Score

# Points out of 100, of which a draw is worth half.
NOISE = 4
INACCURATE, MISTAKEN, BLUNDERED = 7, 13, 22
_WORTHLESS = 50
_BAD_ACCURACY = 75.0

_ALL_BUT_LOST = -0.999
"""A search gives less for a loss that it has seen, but with some defences left untried."""
_FADE = 0.93
"""What is left of a proven result for each ply by which it lies ahead."""
# Distances in plies.
_AT_ONCE, _QUICK, _SOON, SHORT, _IN_SIGHT = 2, 5, 6, 8, 24
_DAWDLE = 6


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


def is_grave(verdict: Verdict) -> bool:
    """Whether it is a mistake, a blunder or a missed win."""
    return verdict.bad and verdict is not Verdict.INACCURACY


def drop(score: Score, best: Score) -> float:
    """The expected points, out of 100, that a move gives away."""
    return max(0.0, 50 * (best.value - score.value))


def horizon(score: Score, best: Score) -> int:
    """The plies to the nearer of the proven wins and losses; 0 if neither is one."""
    return min((s.plies for s in (score, best) if s.proven and s.value), default=0)


def cost(score: Score, best: Score) -> float:
    """The drop as a coach counts it: a result matters as far as a person could see it coming."""
    if not score < best:
        return 0.0
    lost = _proven_cost(score, best) if score.proven and best.proven else drop(score, best)
    if _loses_soon(score, best) or _passes_quick_win(score, best):
        return max(lost, INACCURATE)
    return lost


def _proven_cost(score: Score, best: Score) -> float:
    lost = 50 * (best.value * _FADE**best.plies - score.value * _FADE**score.plies)
    if score.value != best.value:
        return max(lost, MISTAKEN if horizon(score, best) <= _IN_SIGHT else INACCURATE)
    if best == Score.win(1) or (score.is_loss and score.plies <= SHORT):
        return lost
    return min(lost, NOISE)


def _loses_soon(score: Score, best: Score) -> bool:
    """At once; or in three moves, where the search saw no end after the best move."""
    fights_on = not best.proven and best.value > _ALL_BUT_LOST
    return score.is_loss and score.plies <= (_SOON if fights_on else _AT_ONCE)


def _passes_quick_win(score: Score, best: Score) -> bool:
    if not best.is_win or best.plies > _QUICK:
        return False
    return best.plies == 1 or not score.is_win or score.plies >= best.plies + _DAWDLE


def verdict_on(score: Score, best: Score) -> Verdict:
    """Whatever scores no more than a bad move is bad too."""
    if not score < best:
        return Verdict.BEST
    if best == Score.win(1):
        return Verdict.MISSED_WIN
    lost = cost(score, best)
    if lost >= BLUNDERED:
        return Verdict.MISSED_WIN if best.is_win and score.value >= 0 else Verdict.BLUNDER
    if lost >= MISTAKEN:
        return Verdict.MISTAKE
    return Verdict.INACCURACY if lost >= INACCURATE else Verdict.GOOD


def accuracy_of(score: Score, best: Score) -> float:
    """From 100 for giving nothing away, to 0 for half a point or more."""
    accuracy = 100 * max(0.0, 1 - cost(score, best) / _WORTHLESS) ** 2
    return min(accuracy, _BAD_ACCURACY) if verdict_on(score, best).bad else accuracy
