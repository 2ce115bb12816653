"""The shipped puzzles, and the ways of choosing one. A game is named by its spec."""

import random
from collections import Counter
from collections.abc import Container, Sequence
from datetime import date
from functools import cache, lru_cache
from pathlib import Path

from inarow.analysis.puzzles.puzzle import Puzzle
from inarow.analysis.remark import Motif

GAMES = ("connect4", "ultimate", "tictactoe")
STREAK_STEPS = 40
"""A streak climbs through a game's puzzles in so many equal steps."""
_NEAREST = 20
_DAILY_RANKS = (0.5, 0.95)
"""The part of a game's puzzles, easiest first, from which the daily one comes."""


@cache
def shipped(game: str) -> tuple[Puzzle, ...]:
    """Easiest first. None for other games, sizes and rules."""
    return tuple(Puzzle.from_line(game, line) for line in _lines(game))


def _lines(game: str) -> list[str]:
    if game not in GAMES:
        return []
    return Path(__file__).with_name(f"{game}.tsv").read_text("ascii").splitlines()


def themes(game: str) -> Counter[Motif]:
    return Counter(theme for puzzle in shipped(game) for theme in puzzle.themes)


@lru_cache(maxsize=len(GAMES))
def daily(game: str, day: date) -> Puzzle | None:
    """The same for everyone. None comes again until all the others have had their day."""
    lines = _lines(game)  # Home waits for this, so only one of them is parsed.
    low, high = (round(rank * len(lines)) for rank in _DAILY_RANKS)
    by_id = sorted(lines[low:high])
    return Puzzle.from_line(game, by_id[day.toordinal() % len(by_id)]) if by_id else None


def daily_solution(game: str, day: date) -> tuple[str, ...]:
    puzzle = daily(game, day)
    return puzzle.solution if puzzle else ()


def near(
    puzzles: Sequence[Puzzle], rating: float, seen: Container[str], chance: random.Random
) -> Puzzle:
    """One of the puzzles whose ratings are nearest. `seen` holds ids, which come last."""
    ranked = sorted(_unseen(puzzles, seen), key=lambda puzzle: abs(puzzle.rating - rating))
    return chance.choice(ranked[: min(_NEAREST, len(ranked) // 4 + 1)])


def in_streak(game: str, solved: int, seen: Container[str], chance: random.Random) -> Puzzle:
    """The puzzle that follows so many solved in a row: never easier, until the last step."""
    puzzles, step = shipped(game), min(solved, STREAK_STEPS - 1)
    low, high = (n * len(puzzles) // STREAK_STEPS for n in (step, step + 1))
    return chance.choice(_unseen(puzzles[low : max(high, low + 1)], seen))


def _unseen(puzzles: Sequence[Puzzle], seen: Container[str]) -> Sequence[Puzzle]:
    return [puzzle for puzzle in puzzles if puzzle.id not in seen] or puzzles
