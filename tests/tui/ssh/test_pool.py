import asyncio
import socket
from pathlib import Path

import pytest

from inarow import Match, load_game
from inarow_tui.engine.client import Engine, EngineError, Link
from inarow_tui.lobby.server.visitor import Visitor
from inarow_tui.ssh import pool as pools
from tests.tui.user import until

START = Match(load_game("connect4"))


class CountingEngine(Engine):
    """Notes whose job it was given, by its seed."""

    def __init__(self, served):
        super().__init__()
        self.served = served

    async def ask(self, job, progress=None, /, **args):
        self.served.append(args["seed"])
        await asyncio.sleep(0.01)
        return {}


@pytest.fixture
async def visit():
    """Connects a visitor's engine client to a pool."""
    opened, serving = [], []

    async def visit(pool, name):
        near, far = socket.socketpair()
        streams = await asyncio.open_connection(sock=far)
        serving.append(asyncio.create_task(pool.serve(Visitor(name, name, True, Path()), *streams)))
        reader, writer = await asyncio.open_connection(sock=near)

        async def connect():
            return Link(reader, writer, writer.close, lambda: asyncio.sleep(0))

        opened.extend([Engine(connect, shared=True), pool])
        return opened[-2]

    yield visit
    for each in opened:
        await each.close()
    for task in serving:
        task.cancel()


async def test_a_busy_visitor_cannot_starve_another(visit):
    served = []
    pool = pools.Pool(1, lambda _: False, lambda: CountingEngine(served))
    busy, other = await visit(pool, "busy"), await visit(pool, "other")
    jobs = [asyncio.create_task(busy.ask("think", seed="busy")) for _ in range(8)]
    await until(lambda: served)
    before = len(served)
    await other.ask("think", seed="other")
    await asyncio.gather(*jobs)
    assert served.index("other") <= before + 1 < len(served) - 1


async def test_requests_past_the_limit_are_refused(visit):
    busy = await visit(pools.Pool(1, lambda _: False, lambda: CountingEngine([])), "busy")
    jobs = [busy.ask("think", seed=n) for n in range(pools.MOST_WAITING + 1)]
    *answers, last = await asyncio.gather(*jobs, return_exceptions=True)
    assert (answers, str(last)) == ([{}] * pools.MOST_WAITING, "too many requests are waiting")


async def test_an_endless_search_is_cut_short_and_still_moves(visit, monkeypatch):
    monkeypatch.setattr(pools, "MOST_SECONDS", 0.2)
    engine = await visit(pools.Pool(1, lambda _: False), "a")
    thought = await engine.think(START, "alphabeta:depth=40")
    assert thought.move in range(7) and 0 < thought.depth < 40


async def test_a_stopped_search_frees_the_engine(visit):
    pool = pools.Pool(1, lambda _: False)
    engine, reports = await visit(pool, "a"), []
    search = asyncio.create_task(engine.think(START, "alphabeta:depth=40", progress=reports.append))
    await until(lambda: reports)
    search.cancel()
    assert (await engine.think(START, "random")).move in range(7)


async def test_no_engine_helps_someone_who_is_playing_a_person(visit):
    engine = await visit(pools.Pool(1, lambda visitor: visitor == "a"), "a")
    with pytest.raises(EngineError, match="until your game in the lobby is over"):
        await engine.think(START)


async def test_a_visitor_can_start_no_program(visit, tmp_path):
    engine = await visit(pools.Pool(1, lambda _: False), "a")
    with pytest.raises(EngineError, match="a program plays only if"):
        await engine.think(START, f"exec:touch {tmp_path / 'ran'}")
    assert not (tmp_path / "ran").exists()
