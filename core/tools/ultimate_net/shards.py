"""A training run's folder: the best network so far, and its games in small numbered shards."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inarow import InarowError
from inarow.agent import Stop
from inarow.arena.executor import Executor, run_jobs
from inarow.games.ultimate.kernels.network import ROWS, WEIGHTS_FILE, read_weights
from inarow.games.ultimate.kernels.position import Array
from tools.shards import keep, shard_path
from tools.ultimate_net.selfplay import self_play

SHARD_GAMES = 1000
"""Some seconds of one core, which is all that a kill can lose."""


def best_weights(folder: Path) -> Array:
    """The run's best network. Until it has one, that is the shipped one."""
    path = folder / "best.npy"
    weights = read_weights(path if path.exists() else WEIGHTS_FILE)
    if len(weights) != ROWS:
        raise InarowError(f"{path} is a network with other inputs; remove it to go on")
    return weights


def _play_shard(weights: Array, sims: int, number: int, stop: Stop | None) -> tuple[int, Array]:
    return number, self_play(weights, SHARD_GAMES, sims, seed=number)


def play_shards(folder: Path, numbers: list[int], sims: int, executor: Executor) -> Iterator[int]:
    """Play and keep these shards, each with the network that is the best as it is handed out."""
    jobs = (partial(_play_shard, best_weights(folder), sims, number) for number in numbers)
    for number, plies in run_jobs(jobs, executor):
        keep(shard_path(folder, number), plies)
        yield number
