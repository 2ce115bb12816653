"""Fit Gomoku's weights. Run it in `core/`, as `python -m tools.gomoku_values --help`."""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.progress import Progress, track

from inarow import InarowError
from inarow.arena.local import processes
from inarow.games.gomoku.kernels.board import WEIGHTS_FILE
from tools.gomoku_values.fitting import BATCH_GAMES, fit
from tools.gomoku_values.selfplay import SHARD_GAMES, latest_games, play_shards
from tools.shards import keep, missing_shards

commands = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Folder = Annotated[Path, typer.Argument(help="Holds the run's games and its latest weights.")]


@commands.command()
def play(
    folder: Folder,
    games: Annotated[int, typer.Option(min=1, help="Play until the folder holds this many.")],
    nodes: Annotated[int, typer.Option(min=100, help="For each move.")] = 5000,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes; one a core.")] = None,
) -> None:
    """Play by the run's weights, or else the shipped ones. The same command resumes it."""
    folder.mkdir(parents=True, exist_ok=True)
    own, numbers = folder / WEIGHTS_FILE.name, missing_shards(folder, games, SHARD_GAMES)
    weights = np.load(own if own.exists() else WEIGHTS_FILE)
    with processes(jobs) as executor:
        shards = play_shards(folder, numbers, weights, nodes, executor)
        for _ in track(shards, "Playing", len(numbers)):
            pass


@commands.command()
def learn(
    folder: Folder,
    games: Annotated[int | None, typer.Option(min=1, help="Only the latest so many.")] = None,
    passes: Annotated[float, typer.Option(min=0.01)] = 10,
) -> None:
    """Fit weights to the games, from nothing, and keep them as FOLDER/weights.npy."""
    played = latest_games(folder, games)
    batches = max(1, round(passes * len(played) / BATCH_GAMES))
    with Progress(transient=True) as progress:
        task = progress.add_task("Learning", total=batches)
        weights, value, policy = fit(played, batches, lambda: progress.advance(task))
    keep(folder / WEIGHTS_FILE.name, weights)
    print(f"{len(played):,} games, {sum(map(len, played)):,} positions")
    print(f"squared error of the value {value:.4f}, cross-entropy of the policy {policy:.3f}")


if __name__ == "__main__":
    try:
        commands()
    except InarowError as error:
        raise SystemExit(f"Error: {error}") from None
