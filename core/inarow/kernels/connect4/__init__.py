"""Exact Connect Four: a compiled null-window search, a shared table and an opening book."""

from inarow.kernels.connect4.agents import Analyst, Solver

AGENTS = {"solver": Solver, "analyst": Analyst}
