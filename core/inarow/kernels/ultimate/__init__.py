"""Compiled searches for Super noughts and crosses: a Monte Carlo tree and an exact endgame."""

from inarow.kernels.ultimate.agents import Analyst, Mcts, Solver

AGENTS = {"mcts": Mcts, "solver": Solver, "analyst": Analyst}
