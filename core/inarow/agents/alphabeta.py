"""Minimax with alpha-beta pruning, deepened one ply at a time."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, ClassVar

from inarow.agent import TIME_OPTION, Agent, Budget, Limits, Thought
from inarow.game import Game, Move, State
from inarow.score import Score
from inarow.spec import Option

MAX_DEPTH = 200
"""A ply takes two stack frames, so this is well inside Python's limit of 1,000."""
TABLE_SIZE = 40_000
"""Entries. Freeing them delays the answer, so a larger table makes a stop feel slow."""
DEFAULT_DEPTH = 6

# A win that ends the game `n` plies from the root is worth _WIN - n. Guesses stay within _GUESS.
_WIN = 1e12
_GUESS = _WIN / 2

Line = tuple[Any, ...]
"""Moves as a linked list, `(move, rest)` or `()`, so that extending one copies nothing."""


class _SpentError(Exception):
    """Unwinds a search whose budget has run out."""


def _unlinked(line: Line) -> Iterator[Move]:
    while line:
        move, line = line
        yield move


def _sooner(value: float, plies: int) -> float:
    """The value with any forced ending brought this many plies nearer."""
    if value > _GUESS:
        return value + plies
    return value - plies if value < -_GUESS else value


class _Search:
    """One position's search. Every value is exactly that of plain minimax to the same depth.

    The table never lends a deeper result to a shallower search, so values do not depend on the
    path taken: repeated positions are safe, and the first win found is the fastest.
    """

    def __init__(self, game: Game, state: State, moves: list[Move], budget: Budget) -> None:
        self.game, self.state, self.moves, self.budget = game, state, moves, budget
        self.scores: dict[Move, Score] = {}
        self.lines: dict[Move, Line] = {}
        self.depth = self.nodes = 0
        self._guesses = 0
        """Counts uses of the evaluation. A subtree that leaves it unchanged is proven."""
        self._table: dict[State, tuple[int, bool, float, float, Line]] = {}
        self._history: tuple[dict[Move, int], ...] = (defaultdict(int), defaultdict(int))
        """For each side, lower for the moves that have caused more cut-offs."""

    def thought(self) -> Thought:
        move = max(self.moves, key=self.scores.__getitem__)
        line = tuple(_unlinked(self.lines[move]))
        return Thought(move, dict(self.scores), line, self.depth, self.nodes)

    def deepen(self) -> None:
        """Search every unproven move a ply further, each with a full window."""
        side = self.game.turn(self.state)
        estimates = {}
        for move in self.moves:
            if move in self.scores and self.scores[move].proven:
                continue
            guesses = self._guesses
            value, line = self._best_of((move,), self.state, side, self.depth + 1, 0, -_WIN, _WIN)
            if abs(value) > _GUESS:
                score = Score(math.copysign(1, value), True, round(_WIN - abs(value)))
            elif guesses == self._guesses:
                score = Score.draw()
            else:
                estimates[move] = Score.estimate(value / self.game.evaluation_scale), line
                continue
            self.scores[move], self.lines[move] = score, line
        # Estimates from different depths do not compare, so they change all together.
        for move, (score, line) in estimates.items():
            self.scores[move], self.lines[move] = score, line
        self.depth += 1

    def _value(
        self, state: State, side: int, depth: int, ply: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        """The worth of an unfinished position to `side`, whose turn it is."""
        if self.budget.spent(self.nodes):
            raise _SpentError
        if self.budget.report_due:
            self.budget.report(self.thought())

        moves = sorted(self.game.moves(state), key=self._history[side].__getitem__)
        if entry := self._table.get(state):
            searched, proven, low, high, line = entry
            if searched == depth or (proven and searched < depth):
                low, high = _sooner(low, -ply), _sooner(high, -ply)
                if low == high or low >= beta or high <= alpha:
                    if not proven:
                        self._guesses += 1
                    return (low if low >= beta else high), line
            moves.remove(line[0])
            moves.insert(0, line[0])

        guesses = self._guesses
        value, line = self._best_of(moves, state, side, depth, ply, alpha, beta)
        if len(self._table) >= TABLE_SIZE:
            self._table.clear()
        kept = _sooner(value, ply)
        low, high = kept if value > alpha else -math.inf, kept if value < beta else math.inf
        self._table[state] = depth, guesses == self._guesses, low, high, line
        return value, line

    def _best_of(
        self,
        moves: list[Move] | tuple[Move],
        state: State,
        side: int,
        depth: int,
        ply: int,
        alpha: float,
        beta: float,
    ) -> tuple[float, Line]:
        game = self.game
        ply += 1
        win = _WIN - ply
        best = -math.inf
        best_line: Line = ()
        for move in moves:
            self.nodes += 1
            child = game.play(state, move)
            outcome = game.outcome(child)
            rest: Line = ()
            if outcome is not None:
                value = 0 if outcome.winner is None else win if outcome.winner == side else -win
            elif depth == 1:
                self._guesses += 1
                value = -game.evaluate(child) if side else game.evaluate(child)
                if not -_GUESS <= value <= _GUESS:
                    value = math.copysign(_GUESS, value)
            elif game.turn(child) == side:
                value, rest = self._value(child, side, depth - 1, ply, alpha, beta)
            else:
                value, rest = self._value(child, 1 - side, depth - 1, ply, -beta, -alpha)
                value = -value
            if value > best:
                best, best_line = value, (move, rest)
                if value >= beta or value == win:
                    self._history[side][move] -= depth * depth
                    break
                if value > alpha:
                    alpha = value
        return best, best_line


class AlphaBeta(Agent):
    summary = "Looks a set number of moves ahead."
    options: ClassVar[tuple[Option, ...]] = (
        Option(
            "depth", int, DEFAULT_DEPTH, "Depth", low=1, high=MAX_DEPTH, steps=(1, 2, 3, 4, 6, 8)
        ),
        TIME_OPTION,
        Option("nodes", int, label="Positions a move", low=1),
    )

    def __init__(
        self,
        game: Game,
        seed: int | None = None,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
    ) -> None:
        super().__init__(game, seed)
        if depth is None and time is None and nodes is None:
            depth = DEFAULT_DEPTH
        self.limits = Limits(time, nodes, depth)

    def search(self, state: State, budget: Budget) -> Thought:
        moves = list(self.game.moves(state))
        self.random.shuffle(moves)
        search = _Search(self.game, state, moves, budget)
        # The first ply ignores the budget, so every move has a score and a win in one is seen.
        search.deepen()
        last = MAX_DEPTH if budget.limits.depth is None else min(budget.limits.depth, MAX_DEPTH)
        with suppress(_SpentError):
            while search.depth < last and not self.satisfied(list(search.scores.values()), budget):
                search.deepen()
        return search.thought()

    def satisfied(self, scores: list[Score], budget: Budget) -> bool:
        """Whether to stop deepening: all is proven, or no depth is set and the choice is made."""
        if all(score.proven for score in scores):
            return True
        return budget.limits.depth is None and (
            max(scores).is_win or sum(not score.is_loss for score in scores) == 1
        )
