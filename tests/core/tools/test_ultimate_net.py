from concurrent.futures import Future
from contextlib import nullcontext

import numpy as np
import pytest

from inarow import InarowError
from inarow.arena.executor import Executor
from inarow.games.ultimate.kernels.features import INPUTS
from inarow.games.ultimate.kernels.guided_tree import LEADS
from inarow.games.ultimate.kernels.network import ROWS, shipped_weights, squash
from tools.shards import keep, latest_plies, missing_shards, shard_path
from tools.ultimate_net import __main__ as training
from tools.ultimate_net import shards
from tools.ultimate_net.calibrating import PREDICTION, fit_constants
from tools.ultimate_net.fitting import fresh, rounded, unrounded
from tools.ultimate_net.gradient import TILE, gradient, input_table, turn_position
from tools.ultimate_net.samples import SPOILT, samples_of
from tools.ultimate_net.selfplay import self_play


def here(job):
    future = Future()
    future.set_result(job(None))
    return future


def test_training_learns_from_nothing_and_goes_on_where_it_stopped(tmp_path, monkeypatch):
    for module in shards, training:
        monkeypatch.setattr(module, "SHARD_GAMES", 400)
    monkeypatch.setattr(training, "processes", lambda jobs: nullcontext(Executor(here, lambda: 1)))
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
    assert missing_shards(folder, 1201, 400) == [3]
    training.learn(folder, passes=30, rate=0.01)
    trained = shards.best_weights(folder)
    players = [(weights, 20, training.TUNING) for weights in (trained, untrained)]
    assert trained.shape == (ROWS, 128)
    assert np.mean(training.duel(*players, games=60, seed=1000)) > 0.7


def test_the_latest_games_come_in_whole_shards_that_hold_at_least_so_many(tmp_path):
    with pytest.raises(InarowError, match="holds no games"):
        latest_plies(tmp_path, None, 100)
    for number in range(3):
        keep(shard_path(tmp_path, number), np.array([number]))
    latest = [latest_plies(tmp_path, games, 100).tolist() for games in (1, 100, 150, None)]
    assert latest == [[2], [2], [1, 2], [0, 1, 2]]


def test_a_network_with_other_inputs_is_refused(tmp_path):
    keep(tmp_path / "best.npy", np.zeros((484, 256), np.int16))
    with pytest.raises(InarowError, match="other inputs"):
        shards.best_weights(tmp_path)


def test_the_gradient_is_that_of_the_loss_worked_out_plainly():
    samples = samples_of(self_play(shipped_weights(), 3, 8, seed=1))
    weights = unrounded(rounded(fresh(128, seed=1)))
    slope, error = gradient(samples, weights, rounded(weights))
    inputs, expected = input_table(samples), np.zeros(weights.shape)
    units = np.clip(inputs @ weights[:INPUTS], 0, 1)
    position, misses = np.zeros(12, np.int64), []
    for number, (sample, level) in enumerate(zip(samples, units, strict=True)):
        turn_position(sample["position"].astype(np.int64), number % 8, position)
        grids = [n for n in range(9) if position[10] >> n & 1]
        row = INPUTS + 4 * (9 if grids[1:] else grids[0]) + 2 * int(sample["most_grids_win"])
        drawn = 1 - 2 * abs(sample["result"]), 0.1 * (sample["result"] != SPOILT)
        for head, (label, weight) in enumerate([(sample["value"], 1), drawn]):
            total = level**2 @ weights[row + head]
            misses.append(squash(total) - label)
            push = weight * misses[-1] / np.sqrt(1 + total**2)
            expected[row + head] += push * level**2
            back = push * weights[row + head] * 2 * level * (level < 0.999)
            expected[:INPUTS] += np.outer(inputs[number], back)
    assert len(samples) > 2 * TILE
    assert error == pytest.approx(np.mean(np.square(misses[::2])), rel=1e-4)
    assert slope == pytest.approx(expected, abs=1e-3)


def test_calibrating_finds_the_constants_that_made_the_results():
    chance, rows = np.random.default_rng(0), np.zeros(100_000, PREDICTION)
    rows["value"], rows["draw_guess"] = chance.uniform(-1, 1, len(rows)), 0.2
    table = [0, 0.02, 0.1, 0.5, 0.9, 0.999]
    lead = np.interp(abs(rows["value"]), LEADS, table)
    draws, roll = (1 - lead) * 0.5, chance.random(len(rows))  # Four times the odds of 0.2.
    result = np.select([roll < draws, roll < draws + (1 - lead - draws) / 2], [0, -1], 1)
    rows["result"] = result * np.sign(rows["value"])
    results, odds = fit_constants(rows)
    assert results == pytest.approx(table, abs=0.02) and odds == pytest.approx(4, rel=0.1)
