"""Exact scores and best moves, built from null-window searches.

Scores here are whole numbers for the side to move: 0 is a draw, a win is
`(CELLS + 1 - stones before the winning move) // 2`, and a loss is the negative of that.
"""

from collections.abc import Callable

import numpy as np

from inarow.games.connect4 import (
    BOARD,
    CELLS,
    WIDTH,
    Connect4,
    Stones,
    landing,
    playable,
    threats,
)
from inarow.kernels.connect4.book import Book
from inarow.kernels.connect4.knowledge import safe_cells
from inarow.kernels.connect4.search import NODES, PAUSED, STACK_WORDS, advance, begin
from inarow.kernels.connect4.table import LOCK, UNBOUNDED, shared_table
from inarow.score import Score

SLICE = 4096
"""Nodes between looks at the budget: a few milliseconds."""

_RULES = Connect4()
_CENTRE_FIRST = sorted(range(WIDTH), key=lambda column: abs(column - WIDTH // 2))


class OutOfBudgetError(Exception):
    """The search had to end before it had an answer."""


def columns(state: Stones) -> list[int]:
    """The legal moves, from the centre outwards."""
    legal = _RULES.moves(state)
    return [column for column in _CENTRE_FIRST if column in legal]


def safe_columns(state: Stones) -> list[int]:
    """The moves that win at once, or else those that do not lose at once."""
    own, taken, _ = state
    cells = threats(own, taken) & playable(taken) or safe_cells(taken, threats(own ^ taken, taken))
    return [column for column in columns(state) if cells & landing(taken, column)]


def as_score(state: Stones, score: int) -> Score:
    """A whole-number score of the position, or of a move in it, with its distance in plies."""
    if not score:
        return Score.draw()
    stones = state[1].bit_count()
    if score > 0:
        return Score.win(2 * ((CELLS + 1 - stones) // 2 - score) + 1)
    return Score.loss(2 * ((CELLS - stones) // 2 + score) + 2)


def _evident(state: Stones) -> int | None:
    """The score of a game that is over, or will be within two plies."""
    own, taken, lost = state
    stones = taken.bit_count()
    if lost:
        return -((CELLS + 2 - stones) // 2)
    if taken == BOARD:
        return 0
    if threats(own, taken) & playable(taken):
        return (CELLS + 1 - stones) // 2
    if not safe_cells(taken, threats(own ^ taken, taken)):
        return -((CELLS - stones) // 2)
    return None


class Prover:
    """Answers questions about positions, and raises OutOfBudgetError once `spent(nodes)` holds."""

    def __init__(self, book: Book, spent: Callable[[int], bool]) -> None:
        self._spent = spent
        self._book = book
        self._stack = np.zeros(STACK_WORDS, np.int64)

    @property
    def nodes(self) -> int:
        return int(self._stack[NODES])

    def bound(self, state: Stones, target: int) -> int:
        """A floor on the score that reaches `target`, or a ceiling below it."""
        if (score := _evident(state)) is not None:
            return score
        begin(self._stack, state[0], state[1], target)
        while not self._spent(self.nodes):
            with LOCK:
                bound = advance(self._stack, shared_table(), self._book, SLICE)
            if bound != PAUSED:
                return bound
        raise OutOfBudgetError

    def score(self, state: Stones, floor: int = -UNBOUNDED) -> int:
        """The exact score, known to be at least `floor`, by MTD(f) from a draw."""
        if (score := _evident(state)) is not None:
            return score
        ceiling, guess = UNBOUNDED, max(floor, 0)
        while floor < ceiling:
            target = max(guess, floor + 1)
            guess = self.bound(state, target)
            if guess >= target:
                floor = guess
            else:
                ceiling = guess
        return floor

    def achieves(self, state: Stones, move: int, score: int) -> bool:
        """Whether the move scores at least `score`."""
        return -self.bound(_RULES.play(state, move), 1 - score) >= score

    def best_move(self, state: Stones, score: int) -> int:
        """The most central move that keeps the position's exact `score`."""
        *others, last = safe_columns(state) or columns(state)
        return next((move for move in others if self.achieves(state, move, score)), last)
