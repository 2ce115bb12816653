"""The numbered agents of SuperXO: one alpha-beta search over eight evaluations."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from inarow.agent import Agent, Budget, Limits, Thought
from inarow.agents.superxo_values import EVALUATIONS, Evaluation
from inarow.game import Game, Move, State
from inarow.games.ultimate import TURN, Ultimate
from inarow.spec import Option

CHOICES = {number: f"{number}: {kind.words}" for number, kind in EVALUATIONS.items()}
NUMBER = Option("agent", int, 6, "Agent", CHOICES)
DEPTH = Option("depth", int, 2, "Difficulty", high=80, steps=(0, 1, 2, 3, 4, 5))

_WIN = 1e9
"""Above every evaluation: the greatest, number 7's, is below 8 * 64 ** 3."""


class _SpentError(Exception):
    """Unwinds a search whose budget has run out."""


class _Search:
    """Alpha-beta from the view of the side that is choosing a move."""

    def __init__(self, game: Game, root: State, evaluation: Evaluation, budget: Budget) -> None:
        self.game, self.root, self.evaluation, self.budget = game, root, evaluation, budget
        self.side = game.turn(root)
        self.nodes = 0

    def first_best(self, moves: Sequence[Move], depth: int) -> tuple[Move, float]:
        """The best move and its value, looking `depth` plies beyond it."""
        chosen, best = moves[0], -math.inf
        for move in moves:
            value = self._value(self.game.play(self.root, move), depth, best, math.inf)
            if value > best:
                chosen, best = move, value
        return chosen, best

    def _value(self, state: State, depth: int, alpha: float, beta: float) -> float:
        game = self.game
        self.nodes += 1
        if (outcome := game.outcome(state)) is not None and outcome.winner is not None:
            return _WIN + depth if outcome.winner == self.side else -_WIN - depth
        if outcome is not None:
            return 0
        mover = state[TURN]
        own_turn = mover == self.side
        if depth == 0:
            score = self.evaluation.score(state, mover)
            return score if own_turn else -score
        if self.budget.spent(self.nodes):
            raise _SpentError
        for move in game.moves(state):
            value = self._value(game.play(state, move), depth - 1, alpha, beta)
            if own_turn:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return alpha if own_turn else beta


class SuperXO(Agent):
    summary = "The eight numbered agents of SuperXO."
    options: ClassVar[tuple[Option, ...]] = (NUMBER, DEPTH)

    def __init__(
        self,
        game: Game,
        seed: int | None = None,
        agent: int = NUMBER.default,
        depth: int = DEPTH.default,
    ) -> None:
        super().__init__(game, seed)
        self._evaluation = EVALUATIONS[agent]
        self._plies = depth + 1
        self.limits = Limits(depth=self._plies)

    @classmethod
    def plays(cls, game: Game) -> bool:
        return isinstance(game, Ultimate)

    def search(self, state: State, budget: Budget) -> Thought:
        moves = list(self.game.moves(state))
        self.random.shuffle(moves)
        search = _Search(self.game, state, self._evaluation, budget)
        last = min(self._plies, budget.limits.depth or self._plies)
        # Deepening leaves an answer for a stop. The first ply never asks the budget.
        with suppress(_SpentError):
            for depth in range(last):
                move, value = search.first_best(moves, depth)
                thought = Thought(move, depth=depth + 1, nodes=search.nodes)
                budget.report(thought)
                if abs(value) >= _WIN:
                    break
        return thought
