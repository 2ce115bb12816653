"""What a position or a move is worth."""

from __future__ import annotations

import math
from dataclasses import dataclass

_PROVEN_RANK = 1_000_000


@dataclass(frozen=True, slots=True)
class Score:
    """A worth for the side to move, either proven or estimated. Better scores compare greater.

    `value` is the expected result, from -1 (a loss) to 1 (a win). For a proven win or loss,
    `plies` counts both sides' moves to the end; the score of a move counts that move too.
    """

    value: float
    proven: bool = False
    plies: int = 0
    draws: float | None = None
    """For an estimate, the chance of a draw, if the engine can tell."""

    @classmethod
    def win(cls, plies: int) -> Score:
        return cls(1.0, True, plies)

    @classmethod
    def loss(cls, plies: int) -> Score:
        return cls(-1.0, True, plies)

    @classmethod
    def draw(cls) -> Score:
        return cls(0.0, True)

    @classmethod
    def estimate(cls, lead: float) -> Score:
        """A guess from a lead of any size, where 1 is clearly winning (85%)."""
        return cls(math.sin(math.atan(lead)))

    @property
    def is_win(self) -> bool:
        return self.proven and self.value > 0

    @property
    def is_loss(self) -> bool:
        return self.proven and self.value < 0

    @property
    def moves(self) -> int:
        """The N of "win in N" and "loss in N": the winner's own moves."""
        return (self.plies + 1) // 2

    @property
    def percent(self) -> int:
        """The expected share of the points, a draw counting half. An estimate is never 0 or 100."""
        share = round(50 + 50 * self.value)
        return share if self.proven else min(99, max(1, share))

    @property
    def chances(self) -> tuple[float, float, float] | None:
        """The chances of a win, a draw and a loss, if they are known."""
        draws = 1 - abs(self.value) if self.proven else self.draws
        if draws is None:
            return None
        return (1 - draws + self.value) / 2, draws, (1 - draws - self.value) / 2

    @property
    def rank(self) -> float:
        """A sort key: the fastest win first, the slowest loss before faster ones."""
        return self.value * (_PROVEN_RANK - self.plies) if self.proven else self.value

    def __lt__(self, other: Score) -> bool:
        return self.rank < other.rank

    def __le__(self, other: Score) -> bool:
        return self.rank <= other.rank

    def __neg__(self) -> Score:
        """The same position as the other side sees it."""
        return Score(-self.value or 0.0, self.proven, self.plies, self.draws)

    def __str__(self) -> str:
        if not self.proven:
            return f"~{self.percent}%"
        if not self.value:
            return "draw"
        return f"{'win' if self.is_win else 'loss'} in {self.moves}"
