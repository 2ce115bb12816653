"""The shipped puzzles, and how one is chosen. `docs/internals/authoring.md` has their format."""

import random
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache, lru_cache
from typing import Self

from inarow.coach.remark import Motif
from inarow.match import Match
from inarow.registry import load_game, shipped_kits

_GRADES = ((800, "very easy"), (1200, "easy"), (1600, "medium"), (2000, "hard"))


class Goal(StrEnum):
    WIN = "win"
    """At each turn, exactly one move wins within the moves that are left of the solution."""
    SAVE = "save"
    """At each turn, exactly one move does not lose."""
    BEST = "best"
    """One move is far better than the rest, by a deep search and not by a proof."""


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


_FILES = {spec: kit.puzzles for spec, kit in shipped_kits().items() if kit.puzzles}
PUZZLE_GAMES = tuple(_FILES)
"""The specs of the games that have puzzles."""
STREAK_STEPS = 40
"""A streak climbs through a game's puzzles in so many equal steps."""
_NEAREST = 20
_DAILY_RANKS = (0.5, 0.95)
"""The part of a game's puzzles, easiest first, from which the daily one comes."""


@cache
def shipped_puzzles(game: str) -> tuple[Puzzle, ...]:
    """Easiest first. Empty for other games, sizes and rules."""
    return tuple(Puzzle.from_line(game, line) for line in _lines(game))


def _lines(game: str) -> list[str]:
    return _FILES[game].read_text("ascii").splitlines() if game in _FILES else []


def theme_counts(game: str) -> Counter[Motif]:
    return Counter(theme for puzzle in shipped_puzzles(game) for theme in puzzle.themes)


@lru_cache(maxsize=len(PUZZLE_GAMES))
def daily_puzzle(game: str, day: date) -> Puzzle | None:
    """The same for everyone. No puzzle comes again until all the others have had their day."""
    lines = _lines(game)  # Home waits for this, so only one of them is parsed.
    low, high = (round(rank * len(lines)) for rank in _DAILY_RANKS)
    by_id = sorted(lines[low:high])
    return Puzzle.from_line(game, by_id[day.toordinal() % len(by_id)]) if by_id else None


def daily_solution(game: str, day: date) -> tuple[str, ...]:
    puzzle = daily_puzzle(game, day)
    return puzzle.solution if puzzle else ()


def puzzle_near(
    puzzles: Sequence[Puzzle], rating: float, seen: Container[str], chance: random.Random
) -> Puzzle:
    """One of the puzzles whose ratings are nearest. `seen` holds ids, which come last."""
    ranked = sorted(_unseen(puzzles, seen), key=lambda puzzle: abs(puzzle.rating - rating))
    return chance.choice(ranked[: min(_NEAREST, len(ranked) // 4 + 1)])


def streak_puzzle(game: str, solved: int, seen: Container[str], chance: random.Random) -> Puzzle:
    """The puzzle that follows so many solved in a row: never easier, until the last step."""
    puzzles, step = shipped_puzzles(game), min(solved, STREAK_STEPS - 1)
    low, high = (n * len(puzzles) // STREAK_STEPS for n in (step, step + 1))
    return chance.choice(_unseen(puzzles[low : max(high, low + 1)], seen))


def _unseen(puzzles: Sequence[Puzzle], seen: Container[str]) -> Sequence[Puzzle]:
    return [puzzle for puzzle in puzzles if puzzle.id not in seen] or puzzles
