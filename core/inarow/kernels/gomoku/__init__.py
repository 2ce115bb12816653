"""Gomoku, and tic-tac-toe beyond the smallest boards: an alpha-beta search that follows threats."""

from inarow.kernels.gomoku.agents import Analyst, Solver

AGENTS = {"solver": Solver, "analyst": Analyst}
