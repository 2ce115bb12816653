"""Quick games of the engine against itself, in numbered shards. A shard's number is its seed."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from inarow import Budget, Limits, Match
from inarow.agent import Stop, Wanted
from inarow.arena.executor import Executor, run_jobs
from inarow.games.gomoku import Gomoku
from inarow.games.gomoku.kernels.agents import Searcher, Solver
from inarow.games.gomoku.kernels.board import RULES, cell_at
from inarow.games.gomoku.kernels.shapes import Array
from tools.shards import keep, latest_plies, shard_path

SHARD_GAMES = 200
"""Some seconds of one core, which is all that a kill can lose."""
PLY = np.dtype(
    [
        ("rule", "i2"),
        ("stones", "i2"),
        ("played", "i2"),
        ("best", "i2"),  # 0 in the opening, which is not searched.
        ("expected", "f4"),  # The search's score for the mover, from -1 to 1.
        ("result", "f4"),
    ]
)
_RULES_IN_TURN = (0, 1, 0, 2)
_EVEN = 0.3
_STRAY = 0.06
"""The share of moves that are random, since most positions in a search follow a poor move."""
_LONGEST = 140


def opening(solver: Solver, chance: Random, nodes: int) -> Match:
    """Three to eight stones around any point, in a position that a short search finds even."""
    game = solver.game
    while True:
        match, spread = Match(game), chance.uniform(1.2, 3)
        centre = [chance.triangular(0, game.size - 1) for _ in "xy"]
        for _ in range(chance.randint(3, 8)):
            column, row = (round(chance.gauss(middle, spread)) for middle in centre)
            on_board = 0 <= column < game.size and 0 <= row < game.size
            if on_board and game.move_at(column, row) in game.moves(match.state):
                match.play(game.move_at(column, row))
        if len(match.moves) > 2:
            score = solver.think(match.state, Limits(nodes=nodes), every_move=False).score
            if score is not None and abs(score.value) < _EVEN:
                return match


def _play_game(solver: Solver, chance: Random, nodes: int) -> list[tuple[float, ...]]:
    game = solver.game
    match = opening(solver, chance, nodes // 4)
    searched = [(0, 0.0)] * len(match.moves)
    while not match.outcome and len(match.moves) < _LONGEST:
        budget = Budget(Limits(nodes=nodes))
        budget.wanted = Wanted.BEST_MOVE
        thought = solver.search(match.state, budget)
        assert thought.score is not None
        searched.append((cell_at(game.size, thought.move), thought.score.value))
        strays = game.moves_to_search(match.state) if chance.random() < _STRAY else ()
        match.play(chance.choice(strays) if strays else thought.move)
    winner = match.outcome.winner if match.outcome else None
    result = 0.0 if winner is None else 1.0 - 2 * winner
    plies: list[tuple[float, ...]] = []
    for stones in reversed(range(len(searched))):
        best, expected = searched[stones]
        played, sign = cell_at(game.size, match.moves[stones]), 1 - 2 * (stones % 2)
        if best and played != best:  # What followed a random move says nothing of what came before.
            result = sign * expected
        plies.append((RULES.index(game.rule), stones, played, best, expected, sign * result))
    return plies[::-1]


def _play_shard(weights: Array, nodes: int, number: int, stop: Stop | None) -> tuple[int, Array]:
    rule, chance = _RULES_IN_TURN[number % len(_RULES_IN_TURN)], Random(number)
    solver = Solver(Gomoku(RULES[rule]))
    solver.searcher = Searcher(solver.game, weights[rule])
    games = (_play_game(solver, chance, nodes) for _ in range(SHARD_GAMES))
    return number, np.array([ply for plies in games for ply in plies], PLY)


def play_shards(
    folder: Path, numbers: list[int], weights: Array, nodes: int, executor: Executor
) -> Iterator[int]:
    jobs = (partial(_play_shard, weights, nodes, number) for number in numbers)
    for number, plies in run_jobs(jobs, executor):
        keep(shard_path(folder, number), plies)
        yield number


def latest_games(folder: Path, games: int | None) -> list[Array]:
    """The plies of each game."""
    plies = latest_plies(folder, games, SHARD_GAMES)
    return np.split(plies, np.flatnonzero(plies["stones"] == 0)[1:])
