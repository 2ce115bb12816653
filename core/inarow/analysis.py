"""The engine behind hints and the scores on the board."""

from inarow.agent import Agent, Budget
from inarow.agents.alphabeta import AlphaBeta
from inarow.agents.mcts import Mcts
from inarow.game import Game, has_evaluation
from inarow.score import Score

SECONDS = 1.0


class _Thorough(AlphaBeta):
    """Goes on scoring the other moves once the best one is known."""

    def satisfied(self, scores: list[Score], budget: Budget) -> bool:
        return all(score.proven for score in scores)


def analyst(game: Game, seed: int | None = None) -> Agent:
    """The best engine for `game`. It scores every legal move in a second, and plays its best."""
    if game.small or has_evaluation(game):
        return _Thorough(game, seed, time=SECONDS)
    return Mcts(game, seed, time=SECONDS)
