"""The compiled engines as a user meets them: `inarow solve`, a first run, and no numba."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import inarow as library
from inarow import Match, load_game
from inarow.kernels.cache import VARIABLE
from inarow_tui.engine.warmup import COMPILING, WEAKER
from tests.tui.user import inarow, match, until

PROBE = """
from inarow.games.connect4 import playable
from inarow.kernels.compiler import inline, kernel

inline(playable)

@kernel("i8(i8)")
def probe(taken):
    return playable(taken) & 7

print(probe(0), len(probe.stats.cache_hits))
"""


@pytest.fixture
def no_numba(tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("raise ImportError('it is broken')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


@pytest.fixture
def probe(tmp_path):
    """Runs one small kernel in a copy of the library, for its answer and whether it was cached."""
    copy = tmp_path / "inarow"
    shutil.copytree(Path(library.__file__).parent, copy)
    (copy / "kernels/probe").mkdir()
    (copy / "kernels/probe/search.py").write_text(PROBE)

    def start(cache=tmp_path / "cache"):
        command = [sys.executable, "-c", "import inarow.kernels.probe.search"]
        env = os.environ | {VARIABLE: str(cache)}
        return subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True)

    return start


def answer(process):
    return process.communicate()[0].strip()


def test_two_processes_fill_the_cache_and_an_edit_to_the_rules_empties_it(probe, tmp_path):
    assert [answer(process)[0] for process in (probe(), probe())] == ["1", "1"]
    assert answer(probe()) == "1 1"
    rules = tmp_path / "inarow/games/connect4.py"
    rules.write_text(rules.read_text().replace("(taken + BOTTOM) & BOARD", "taken + 6"))
    assert answer(probe()) == "6 0"


def test_a_damaged_or_unwritable_cache_only_costs_time(probe, tmp_path):
    answer(probe())
    for path in (tmp_path / "cache").rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    (tmp_path / "file").touch()
    assert [answer(process) for process in (probe(), probe(tmp_path / "file/x"))] == ["1 0"] * 2


async def test_a_first_run_says_that_it_compiles_and_answers_meanwhile(
    engine, tmp_path, monkeypatch
):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "cache"))
    said, position = [], Match(load_game("connect4"))
    engine.on_status = said.append
    waiting = asyncio.create_task(engine.think(position, "master"))
    await until(lambda: said)
    waiting.cancel()
    assert (await engine.think(position, "easy")).move in range(7)
    assert set(said) == {COMPILING}


async def test_without_numba_the_python_agents_play_and_the_app_says_so(open_app, no_numba):
    async with open_app(match("connect4", second="master", moves="1212134")) as user:
        await user.sees(WEAKER)
        await user.sees("Ada to move")
        assert user.app.screen.flow.match.position.endswith("4 1")


def test_without_numba_solve_is_still_exact_and_says_why_it_is_slow(no_numba):
    status, out, errors = inarow("solve", "tictactoe", stdin="12\n")
    assert (status, out, errors) == (0, "12 2\n", "")
    status, out, errors = inarow("move", "connect4", "master", stdin="121212\n")
    assert (status, out) == (0, "1\n")
    assert "numba cannot be imported (it is broken)" in errors


def test_solve_prints_each_position_with_its_exact_score():
    lines = "\n4455\n121212 -3\n4 4 5 5 3\n1212121\n48\n"
    status, out, errors = inarow("solve", "connect4", stdin=lines)
    assert (status, out) == (1, " 1\n4455 18\n121212 18\n4 4 5 5 3 -18\n\n\n")
    assert errors.splitlines()[0] == "Error: line 5: the game is over"


def test_solve_scores_every_column():
    assert inarow("solve", "connect4", "--all-moves", stdin="\n")[1] == " -2 -1 0 1 0 -1 -2\n"


def test_solve_marks_moves_that_are_not_legal():
    assert inarow("solve", "tictactoe", "--all-moves", stdin="1425\n")[1] == (
        "1425 - - 3 - - 0 -2 -2 -2\n"
    )


def test_solve_says_when_a_position_is_out_of_reach():
    status, out, errors = inarow("solve", "ultimate", "--time", 0.05, stdin="MM,MM\n")
    assert (status, out) == (1, "\n")
    assert "not solved within 0.05 s" in errors
