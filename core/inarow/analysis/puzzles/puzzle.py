"""One puzzle, and the line of text in which it is kept."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from inarow.analysis.remark import Motif
from inarow.match import Match
from inarow.registry import load_game

_GRADES = ((800, "very easy"), (1200, "easy"), (1600, "medium"), (2000, "hard"))


class Goal(StrEnum):
    WIN = "win"
    """At each turn, exactly one move wins within the moves that are left of the solution."""
    SAVE = "save"
    """At each turn, exactly one move does not lose."""


@dataclass(frozen=True)
class Puzzle:
    """The solver is the side to move. Moves are spelt in the game's notation."""

    game: str
    id: str
    rating: int
    goal: Goal
    themes: tuple[Motif, ...]
    position: str
    """The moves from the start."""
    solution: tuple[str, ...]
    """Both sides' moves. The first and the last are the solver's."""
    slower: tuple[tuple[str, ...], ...]
    """For each of the solver's turns, all the other moves that still win."""

    @property
    def moves(self) -> int:
        """How many the solver has to find."""
        return len(self.slower)

    @property
    def grade(self) -> str:
        """The rating in words."""
        return next((words for below, words in _GRADES if self.rating < below), "very hard")

    def match(self) -> Match:
        return Match(load_game(self.game), self.position)

    def to_line(self) -> str:
        """Tabs part the fields, spaces the moves and themes, and slashes the turns of `slower`."""
        fields = (self.id, str(self.rating), self.goal, " ".join(self.themes), self.position)
        return "\t".join((*fields, " ".join(self.solution), "/".join(map(" ".join, self.slower))))

    @classmethod
    def from_line(cls, game: str, line: str) -> Self:
        id, rating, goal, themes, position, solution, slower = line.split("\t")
        return cls(
            game,
            id,
            int(rating),
            Goal(goal),
            tuple(map(Motif, themes.split())),
            position,
            tuple(solution.split()),
            tuple(tuple(turn.split()) for turn in slower.split("/")),
        )
