"""The engine behind hints, the scores on the board and review."""

from collections.abc import Callable
from dataclasses import replace

from inarow.agent import Agent, Budget, Limits, Thought
from inarow.agents.mcts import Mcts
from inarow.agents.solver import Thorough
from inarow.analysis.review import Review
from inarow.game import Game, State, has_evaluation
from inarow.kernels import compiled_agent
from inarow.match import Match

SECONDS = 1.0
REVIEW_LIMITS = Limits(time=0.11)
"""For each position of a review: 81 of them fit in ten seconds."""


class _Exhaustive(Thorough):
    """Ignores the clock, so that a small game's scores are exact on a slow machine too."""

    def search(self, state: State, budget: Budget) -> Thought:
        budget.limits = replace(budget.limits, time=None)
        return super().search(state, budget)


def analyst(game: Game, seed: int | None = None) -> Agent:
    """The best engine for `game`. It scores every legal move in a second, and plays its best."""
    if compiled := compiled_agent(game, "analyst"):
        return compiled(game, seed, time=SECONDS)
    if game.small:
        return _Exhaustive(game, seed, time=SECONDS)
    return (Thorough if has_evaluation(game) else Mcts)(game, seed, time=SECONDS)


def complete_review(review: Review, progress: Callable[[Review], None] | None = None) -> Review:
    """Analyse the positions that `review` lacks, calling `progress` after each."""
    if pending := review.pending():
        engine = analyst(review.game, seed=0)
        for ply in pending:
            review.add(ply, engine.think(review.states[ply], REVIEW_LIMITS))
            if progress is not None:
                progress(review)
    return review


def review_game(match: Match, progress: Callable[[Review], None] | None = None) -> Review:
    """Judge every move of a match. `progress` is given the review after each position."""
    return complete_review(Review(match), progress)
