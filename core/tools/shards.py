"""Self-play games on disk, in small numbered shards, so that a stopped run loses little."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inarow import InarowError


def keep(path: Path, array: NDArray[Any]) -> None:
    """Write the array whole or not at all."""
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.save(file, array)
    unfinished.replace(path)


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"shard-{number:06}.npy"


def missing_shards(folder: Path, games: int, shard_games: int) -> list[int]:
    """The shards still to play before the folder holds this many games."""
    numbers = range(-(-games // shard_games))
    return [number for number in numbers if not shard_path(folder, number).exists()]


def latest_plies(folder: Path, games: int | None, shard_games: int) -> NDArray[Any]:
    """The plies of the latest shards that hold so many games, or of them all."""
    paths = sorted(folder.glob("shard-*.npy"))
    if not paths:
        raise InarowError(f"{folder} holds no games; play some first")
    if games is not None:
        paths = paths[-games // shard_games :]
    return np.concatenate([np.load(path) for path in paths])
