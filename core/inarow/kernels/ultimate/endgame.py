"""Exact scores, with exact distances, from a series of null-window searches."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np

from inarow.games.square import CELLS_OF, count
from inarow.games.ultimate import BIG, Grids, Ultimate, free_cells
from inarow.kernels.ultimate.alphabeta import FRAME, advance, reply_target
from inarow.kernels.ultimate.position import MAX_MOVES, Array, unclosed
from inarow.kernels.ultimate.proof import UNPROVEN, WIN, as_score, later
from inarow.score import Score

_TABLE_ENTRIES, _OWN_ENTRIES = 1 << 21, 1 << 18
_SLICE = 10_000


class OutOfBudgetError(Exception):
    """The search had to end before it had an answer."""


@cache
def _table() -> Array:
    """One for the process, of 16 MB: what is proven holds for every agent."""
    return np.zeros(_TABLE_ENTRIES, np.int64)


def cells_left(state: Grids) -> int:
    return sum(count(free_cells(state[index])) for index in CELLS_OF[unclosed(state[BIG])])


class Endgame:
    """One search. It raises `OutOfBudgetError` once `spent`, given its nodes so far, says so.

    With `afresh` it has a table of its own, so how far it gets depends on no earlier search.
    """

    def __init__(self, game: Ultimate, spent: Callable[[int], bool], afresh: bool = False) -> None:
        self.game, self.spent = game, spent
        self.nodes = 0
        self._table = np.zeros(_OWN_ENTRIES, np.int64) if afresh else _table()
        self._frames = np.zeros(MAX_MOVES + 1, FRAME)
        self._history = np.zeros(2 * MAX_MOVES, np.int64)

    def score(self, state: Grids, move: int) -> Score:
        return as_score(-later(self._value(self.game.play(state, move)), 1))

    def best(self, state: Grids, moves: Iterable[int]) -> tuple[int, Score]:
        """The first of `moves`, which are all the legal ones, that none betters; and its score."""
        value = self._value(state)
        target = reply_target(value)
        afters = ((move, self.game.play(state, move)) for move in moves)
        move = next(move for move, after in afters if self._bound(after, target) < target)
        return move, as_score(value)

    def line(self, state: Grids) -> Iterator[int]:
        """Best play by both sides to the end of the game."""
        while moves := self.game.moves(state):
            move, _ = self.best(state, moves)
            yield move
            state = self.game.play(state, move)

    def _value(self, state: Grids) -> int:
        """MTD(f) from a draw: first who wins, and then how soon."""
        lower, upper, guess = -WIN, WIN, 0
        while lower < upper:
            target = max(guess, lower + 1)
            guess = self._bound(state, target)
            lower, upper = (guess, upper) if guess >= target else (lower, guess)
        return guess

    def _bound(self, state: Grids, target: int) -> int:
        self._frames["position"][0], self._frames["target"][0] = state, target
        bound, depth = UNPROVEN, 0
        while bound == UNPROVEN:
            if self.spent(self.nodes):
                raise OutOfBudgetError
            bound, depth, visited = advance(
                self._frames, depth, self.game.most_grids_win, self._table, self._history, _SLICE
            )
            self.nodes += visited
        return bound
