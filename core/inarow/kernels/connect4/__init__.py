"""Connect Four at every size: an exact solver with an opening book, and a Monte Carlo tree."""

from collections.abc import Callable
from typing import Any

from inarow.agent import Agent
from inarow.games.connect4 import Connect4
from inarow.kernels.connect4.agents import Analyst, Solver
from inarow.kernels.connect4.tree_agents import Mcts, TreeAnalyst, TreeSolver


def _by_size(standard: Callable[..., Agent], other: Callable[..., Agent]) -> Callable[..., Agent]:
    """Only the standard size has a book, and so an exact answer in time from any position."""

    def make(game: Connect4, *arguments: Any, **options: Any) -> Agent:
        return (standard if game.standard else other)(game, *arguments, **options)

    return make


AGENTS = {
    "mcts": Mcts,
    "solver": _by_size(Solver, TreeSolver),
    "analyst": _by_size(Analyst, TreeAnalyst),
}
