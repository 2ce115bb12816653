"""Compiled searches for Ultimate tic-tac-toe: a Monte Carlo tree and an exact endgame."""

from inarow.kernels.ultimate.agents import Analyst, Mcts, Solver

AGENTS = {"mcts": Mcts, "solver": Solver, "analyst": Analyst}
