"""Train Ultimate's network. Run it in `core/`, as `python -m tools.ultimate_net --help`."""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.progress import Progress, track

from inarow import InarowError
from inarow.arena.cluster import cluster as on_cluster
from inarow.arena.local import processes
from inarow.games.ultimate import Ultimate
from inarow.games.ultimate.kernels.guided import TUNING
from inarow.games.ultimate.kernels.simd import LANES
from tools.shards import keep, latest_plies, missing_shards
from tools.ultimate_net.calibrating import fit_constants, predictions
from tools.ultimate_net.fitting import BATCH, fit, fresh, rounded, unrounded
from tools.ultimate_net.samples import samples_of
from tools.ultimate_net.selfplay import duel
from tools.ultimate_net.shards import SHARD_GAMES, best_weights, play_shards

DUEL_GAMES, DUEL_SIMS = 2000, 300

commands = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Folder = Annotated[Path, typer.Argument(help="Holds the run's games and its best network.")]


@commands.command()
def init(folder: Folder, width: Annotated[int, typer.Option(min=LANES)] = 512) -> None:
    """Begin a run from nothing. Without this, a run begins from the shipped network."""
    folder.mkdir(parents=True)
    keep(folder / "best.npy", rounded(fresh(width, seed=0)))


@commands.command()
def play(
    folder: Folder,
    games: Annotated[int, typer.Option(min=1, help="Play until the folder holds this many.")],
    sims: Annotated[int, typer.Option(min=4, help="Visits to the root for each move.")] = 128,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes; one a core.")] = None,
    cluster: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
) -> None:
    """Let the best network play itself. The same command goes on after a stop."""
    folder.mkdir(parents=True, exist_ok=True)
    numbers = missing_shards(folder, games, SHARD_GAMES)
    with processes(jobs) if cluster is None else on_cluster(cluster) as executor:
        for _ in track(play_shards(folder, numbers, sims, executor), "Playing", len(numbers)):
            pass


@commands.command()
def learn(
    folder: Folder,
    games: Annotated[int | None, typer.Option(min=1, help="Only the latest so many.")] = None,
    passes: Annotated[float, typer.Option(min=0.01)] = 2,
    rate: Annotated[float, typer.Option(min=0)] = 3e-3,
    width: Annotated[int | None, typer.Option(min=LANES, help="Start afresh, this wide.")] = None,
) -> None:
    """Fit a network to the games. If it beats the best so far, it becomes FOLDER/best.npy."""
    samples, best = samples_of(latest_plies(folder, games, SHARD_GAMES)), best_weights(folder)
    weights = unrounded(best) if width is None else fresh(width, seed=0)
    batches = max(1, round(passes * len(samples) / BATCH))
    with Progress(transient=True) as progress:
        task = progress.add_task("Learning", total=batches)
        error = fit(weights, samples, batches, rate, len(samples), lambda: progress.advance(task))
    candidate = rounded(weights)
    keep(folder / "candidate.npy", candidate)
    scores = duel((candidate, DUEL_SIMS, TUNING), (best, DUEL_SIMS, TUNING), DUEL_GAMES)
    print(f"{len(samples):,} positions, error {error:.4f}")
    print("against the best: {:.1%}, and {:.1%} where most grids wins".format(*scores))
    if np.mean(scores) > 0.5:
        keep(folder / "best.npy", candidate)


@commands.command()
def calibrate(games: Annotated[int, typer.Option(min=100, help="Under each rule.")] = 3000) -> None:
    """Print the constants for `guided_tree.py` that fit the shipped network."""
    for rule in ("draw", "boards"):
        results, odds = fit_constants(predictions(Ultimate(tiebreak=rule), games, seed=0))
        print(f"tiebreak={rule}: results {results}, odds of a draw {odds}")


if __name__ == "__main__":
    try:
        commands()
    except InarowError as error:
        raise SystemExit(f"Error: {error}") from None
