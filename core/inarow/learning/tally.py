"""Counts of games by their result."""

from __future__ import annotations

from dataclasses import dataclass

from inarow.game import Player


@dataclass(frozen=True)
class Tally:
    """Games won by the first player, won by the second, and drawn."""

    first: int = 0
    second: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        return self.first + self.second + self.draws

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.first + other.first, self.second + other.second, self.draws + other.draws)


@dataclass(frozen=True)
class Training(Tally):
    """All the games of a training run, and those that each learner played in."""

    learners: tuple[Tally, Tally] = (Tally(), Tally())

    def results(self, side: Player) -> tuple[int, int, int]:
        """The wins, draws and losses of the side's learner."""
        own = self.learners[side]
        won = (own.first, own.second)
        return won[side], own.draws, won[1 - side]

    def __add__(self, other: Tally) -> Training:
        total = Tally.__add__(self, other)
        first, second = self.learners
        if isinstance(other, Training):
            first, second = first + other.learners[0], second + other.learners[1]
        return Training(total.first, total.second, total.draws, (first, second))
