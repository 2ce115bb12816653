"""The engine behind hints and the scores on the board."""

from inarow.agent import Agent
from inarow.agents.mcts import Mcts
from inarow.agents.solver import Thorough
from inarow.game import Game, has_evaluation
from inarow.kernels import compiled_agent

SECONDS = 1.0


def analyst(game: Game, seed: int | None = None) -> Agent:
    """The best engine for `game`. It scores every legal move in a second, and plays its best."""
    if compiled := compiled_agent(game, "analyst"):
        return compiled(game, seed, time=SECONDS)
    if game.small or has_evaluation(game):
        return Thorough(game, seed, time=SECONDS)
    return Mcts(game, seed, time=SECONDS)
