import json
import socket
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import ExitStack
from unittest.mock import MagicMock

import pytest

import inarow
from inarow.arena import ArenaError, cluster, pairings, play_pairing
from inarow.arena.runner import run
from inarow.games.ultimate.kernels.network import shipped_weights
from tests.tui.user import inarow as command_line
from tools.shards import latest_plies
from tools.ultimate_net import __main__ as training
from tools.ultimate_net.selfplay import self_play
from tools.ultimate_net.shards import SHARD_GAMES

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """The address of a scheduler, and its process followed by those of its two workers."""
    distributed = pytest.importorskip("distributed")
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(role, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK]
            command += ["--scheduler-file", file, *arguments]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        worker = ["--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
        processes = [start("scheduler", "--port", "0"), *(start("worker", *worker) for _ in "ab")]
        deadline = time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes


def test_a_killed_worker_costs_no_game_and_a_killed_scheduler_is_reported(dask, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    address, (scheduler, worker, _) = dask
    game, players = inarow.load_game("connect4"), ["alphabeta:depth=3", "easy", "random"]
    games, results = list(pairings(game, players, 14, seed=1)), []
    status, out, _ = command_line("arena", "tictactoe", "learner", "easy", "--cluster", address)
    assert status == 0 and ": 10 games" in out and "forfeited" not in out
    with cluster.cluster(address) as venue:
        for result in run(games, venue):
            results.append(result)
            if len(results) == 12:
                worker.kill()
        results.sort(key=lambda result: result.pairing.number)
        assert [(r.pairing, r.moves) for r in results] == [
            (pairing, play_pairing(pairing).moves) for pairing in games
        ]
        with pytest.raises(ArenaError, match="lost"):
            for _ in run(pairings(game, players, 10**6), venue):
                scheduler.kill()


def test_self_play_on_a_cluster_gives_the_games_that_it_gives_here(dask, tmp_path):
    training.play(tmp_path / "run", games=1, sims=4, cluster=dask[0])
    here = self_play(shipped_weights(), SHARD_GAMES, 4, seed=0)
    assert latest_plies(tmp_path / "run", None, SHARD_GAMES).tolist() == here.tolist()


def test_an_absent_scheduler_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "tcp://127.0.0.1:port", ""):
            with pytest.raises(ArenaError, match=r"no Dask scheduler|needs an address"):
                cluster.cluster(address).__enter__()


def test_a_scheduler_lost_before_its_first_worker_is_reported(monkeypatch):
    client = MagicMock()
    client.__enter__().wait_for_workers.side_effect = pytest.importorskip(
        "distributed.comm"
    ).CommClosedError
    monkeypatch.setattr("distributed.Client", lambda *_, **__: client)
    with pytest.raises(ArenaError, match="was lost"):
        cluster.cluster("tcp://127.0.0.1:8786").__enter__()


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ArenaError, match=r"inarow\[cluster\]"):
        cluster.cluster("").__enter__()


@pytest.fixture
def fake_cluster(monkeypatch):
    """A venue whose scheduler gives up on `losses` submissions, and runs the rest here."""
    killed = pytest.importorskip("distributed").KilledWorker

    def make(losses):
        failures = iter(range(losses))

        def submit(work, pure):
            future = Future()
            try:
                if next(failures, None) is not None:
                    raise killed("game", MagicMock(), 3)
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
            return future

        client = MagicMock()
        client.__enter__().submit = submit
        client.__enter__().nthreads.return_value = {"worker": 1}
        monkeypatch.setattr("distributed.Client", lambda *_, **__: client)
        return cluster.cluster("tcp://127.0.0.1:8786")

    return make


def two_games():
    return pairings(inarow.load_game("tictactoe"), ["random", "easy"], 2, seed=1)


def test_a_game_that_dask_gives_up_on_is_played_again(fake_cluster):
    with fake_cluster(losses=5) as venue:
        assert [result.pairing.number for result in run(two_games(), venue)] == [0, 1]


def test_a_game_that_kills_every_worker_is_not_tried_for_ever(fake_cluster):
    with fake_cluster(losses=10**6) as venue, pytest.raises(ArenaError, match="brings down"):
        list(run(two_games(), venue))


def test_a_worker_of_another_version_is_named(fake_cluster, monkeypatch):
    with fake_cluster(losses=0) as venue:
        monkeypatch.setattr(cluster, "version", lambda _: "0.0.9")
        with pytest.raises(ArenaError, match=r"a worker runs inarow 0\.0\.9, and this is"):
            list(run(two_games(), venue))
