"""The agents that grow a Monte Carlo tree, for boards whose end may be out of reach."""

from dataclasses import replace
from typing import ClassVar

from inarow.agent import Agent, Budget, Limits, Thought
from inarow.agents import mcts, solver
from inarow.game import Move
from inarow.games.connect4 import Connect4, Stones
from inarow.kernels.connect4.agents import Analyst, Solver
from inarow.kernels.connect4.tree import search_tree
from inarow.score import Score

_REACH = 38
"""With more empty cells than this, the solver seldom finishes in the time for a move."""
_SIMULATION = 15
"""The solver's nodes that take as long as one simulation."""


class Mcts(Agent):
    """A simulation counts as one node. Depth does not bound this search."""

    game: Connect4
    summary = mcts.Mcts.summary
    options = mcts.Mcts.options

    def __init__(
        self,
        game: Connect4,
        seed: int | None = None,
        sims: int | None = None,
        time: float | None = None,
    ) -> None:
        super().__init__(game, seed)
        self.limits = mcts.Mcts(game, seed, sims, time).limits

    def search(self, state: Stones, budget: Budget) -> Thought:
        if budget.limits.time is None and budget.limits.nodes is None:
            budget.limits = self.limits
        return search_tree(self.game, state, budget, self.random.getrandbits(63))


class TreeAnalyst(Analyst):
    """Gives the solver half the budget if the end may be in reach, and a tree what is left."""

    summary = "Scores every column: exactly, where the end can be reached."
    every_move: ClassVar[bool] = True

    def exact(self, state: Stones, budget: Budget, every_move: bool) -> dict[Move, Score]:
        if self.game.fits_64_bits:
            return super().exact(state, budget, every_move)
        if not self.game.moves(state):
            return {}
        return solver.Solver(self.game, 0).exact(state, budget, every_move)

    def search(self, state: Stones, budget: Budget) -> Thought:
        limits = budget.limits if budget.limits.time or budget.limits.nodes else self.limits
        time, nodes, seed = limits.time, limits.nodes, self.random.getrandbits(63)
        proof = Thought(None)
        if self.game.fits_64_bits and self.game.cells - state[1].bit_count() <= _REACH:
            half = Limits(time and time / 2, nodes and nodes // 2)
            proof = super().search(state, Budget(half, budget.stop))
            if len(proof.scores) >= (len(self.game.moves(state)) if self.every_move else 1):
                return proof
        budget.limits = Limits(time, nodes and max(1, (nodes - proof.nodes) // _SIMULATION))
        guess = search_tree(self.game, state, budget, seed, self.every_move)
        return _corrected(replace(guess, nodes=guess.nodes + proof.nodes), proof)


class TreeSolver(TreeAnalyst, Solver):
    """Wants only a move, so the tree follows the best ones."""

    summary = Solver.summary
    every_move = False


def _corrected(guess: Thought, proof: Thought) -> Thought:
    """The tree's scores with the solver's in their place, if it found a best move.

    A proven loss is left out, since it would rank below the estimates of moves that are no better.
    """
    best = proof.score
    if best is None or best.is_loss:
        return guess
    capped = {
        move: score if score.proven else Score(min(score.value, best.value - 0.01))
        for move, score in guess.scores.items()
    }
    return replace(guess, move=proof.move, scores=capped | dict(proof.scores), line=proof.line)
