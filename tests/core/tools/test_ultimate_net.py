from concurrent.futures import Future
from contextlib import nullcontext

import numpy as np

from inarow.arena.venue import Venue
from inarow.kernels.ultimate.network import ROWS
from tools.ultimate_net import __main__ as training
from tools.ultimate_net import shards


def here(job):
    future = Future()
    future.set_result(job(None))
    return future


def test_training_learns_from_nothing_and_goes_on_where_it_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_GAMES", 400)
    monkeypatch.setattr(training, "processes", lambda jobs: nullcontext(Venue(here, lambda: 1)))
    monkeypatch.setattr(training, "DUEL_GAMES", 60)
    monkeypatch.setattr(training, "DUEL_SIMS", 20)
    folder = tmp_path / "run"
    training.init(folder, width=128)
    untrained = shards.best_weights(folder)
    training.play(folder, games=800, sims=8)
    lost, kept = sorted(folder.glob("shard-*"))
    before, written = np.load(lost).tolist(), kept.stat().st_mtime_ns
    lost.unlink()
    training.play(folder, games=1200, sims=8)
    assert (np.load(lost).tolist(), kept.stat().st_mtime_ns) == (before, written)
    assert shards.missing_shards(folder, 1201) == [3]
    training.learn(folder, passes=4)
    trained = shards.best_weights(folder)
    players = [(weights, 20, training.TUNING) for weights in (trained, untrained)]
    assert trained.shape == (ROWS, 128)
    assert np.mean(training.duel(*players, games=60, seed=1000)) > 0.7
