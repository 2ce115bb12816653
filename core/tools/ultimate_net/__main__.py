"""Make the network's weights from nothing. Run it in `core/`:

    python -m tools.ultimate_net FOLDER

Each generation plays games, learns from the latest of them, and meets the best so far. FOLDER keeps
each step whole as it ends, so the same command goes on from where it was stopped.
"""

import argparse
import json
import sys
import time
from pathlib import Path

import numpy as np
from rich.progress import Progress

from inarow.kernels.ultimate.guided import TUNING
from inarow.kernels.ultimate.lanes import LANES
from inarow.kernels.ultimate.network import WEIGHTS_FILE
from inarow.kernels.ultimate.position import Array
from tools.ultimate_net.fitting import BATCH, fit, fresh, rounded
from tools.ultimate_net.selfplay import duel, self_play

SCHEDULE = [(2000, 60)] * 4 + [(6000, 100)] * 4 + [(16_000, 150)] * 3 + [(24_000, 200)] * 2
"""For each generation, its games and the simulations for a move."""
CHUNK = 1000
"""Games between steps of the progress bar."""
WINDOW = 5
"""The generations whose samples are learnt from."""
PASSES = 4
DUEL_GAMES, DUEL_SIMS = 600, 200


def keep(path: Path, array: Array) -> None:
    """Write the array whole or not at all."""
    unfinished = path.with_suffix(".part.npy")
    np.save(unfinished, array)
    unfinished.replace(path)


def play(folder: Path, number: int, weights: Array, progress: Progress) -> None:
    path, (games, sims) = folder / f"samples-{number}.npy", SCHEDULE[number - 1]
    if not path.exists():
        chunks = progress.track(range(games // CHUNK), description=f"{number}: playing")
        keep(
            path,
            np.concatenate([self_play(weights, CHUNK, sims, 1000 * number + n) for n in chunks]),
        )


def learn(folder: Path, number: int, weights: Array, progress: Progress) -> float:
    recent = range(max(1, number - WINDOW + 1), number + 1)
    samples = np.concatenate([np.load(folder / f"samples-{n}.npy") for n in recent])
    batches = PASSES * len(samples) // BATCH
    task = progress.add_task(f"{number}: learning", total=batches)
    return fit(weights, samples, batches, 2e-3, number, lambda: progress.advance(task))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train Ultimate's network by self-play.")
    parser.add_argument("folder", type=Path, help="holds the work in progress")
    parser.add_argument("--width", type=int, default=256, choices=range(LANES, 513, LANES))
    numbers = range(1, len(SCHEDULE) + 1)
    parser.add_argument("--generations", type=int, default=len(SCHEDULE), choices=numbers)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE, help="gets each new best")
    told = parser.parse_args()
    told.folder.mkdir(parents=True, exist_ok=True)
    weights = fresh(told.width, 0)
    best = rounded(weights)
    for number in range(1, told.generations + 1):
        saved, report = (told.folder / name for name in (f"net-{number}.npy", f"{number}.json"))
        if report.exists():
            weights = np.load(saved)
        else:
            began = time.monotonic()
            with Progress(transient=True, disable=not sys.stdout.isatty()) as progress:
                play(told.folder, number, best, progress)
                error = learn(told.folder, number, weights, progress)
            score = duel(
                (rounded(weights), DUEL_SIMS, TUNING), (best, DUEL_SIMS, TUNING), DUEL_GAMES
            )
            keep(saved, weights)
            figures = {"error": error, "score": score, "seconds": time.monotonic() - began}
            report.with_suffix(".part").write_text(json.dumps(figures))
            report.with_suffix(".part").replace(report)
        figures = json.loads(report.read_text())
        line = "error {error:.3f}, {score:.1%} against the best, {seconds:.0f} s".format(**figures)
        print(f"generation {number}: {line}", flush=True)
        if figures["score"] > 0.5:
            best = rounded(weights)
            keep(told.out, best)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit("Stopped. The same command goes on from the last whole step.") from None
