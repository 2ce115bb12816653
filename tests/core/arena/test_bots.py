"""Outside programs in the arena: their protocols, their start and their time."""

import json
import os
import signal
import sys
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from inarow import (
    InarowError,
    Match,
    Player,
    Referee,
    SpecError,
    Termination,
    TimeControl,
    load_game,
)
from inarow.arena import ArenaError, Result, check_players, load_bot, pairings, play_pairing
from inarow.arena.executor import Executor, run_jobs
from inarow.arena.local import processes
from inarow.arena.runner import run
from inarow.bots import codingame, kaggle
from inarow.bots.program import Process
from inarow.errors import ForfeitError
from inarow.search.lookahead import RandomAgent
from tests.bots import FIRST_OFFERED, FREE_CELL, KAGGLE, OWN_BOARD, shell

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX system")
TICTACTOE, CONNECT4, ULTIMATE = map(load_game, ["tictactoe", "connect4", codingame.RULES])


def play(game, players, rounds=2, **options):
    return [play_pairing(pairing) for pairing in pairings(game, players, rounds, 1, **options)]


def ask(bot, position):
    match = Match(bot.game, position)
    bot.follow(match)
    return bot.game.format_move(bot.think(match.state).move)


def test_a_codingame_bot_plays_whole_games_from_the_empty_board_without_flushing():
    for result in play(ULTIMATE, [OWN_BOARD, "random"], move_time=9):
        assert (result.ended_by, result.pairing.opening) == (Termination.RULES, ())
        assert "playing in grid" in "".join(result.logs)


def test_an_opening_is_offered_to_a_codingame_bot_and_never_forced():
    opening = {"openings": ["TL,BR BR,TM TM,TL"], "move_time": 9}
    for result in play(ULTIMATE, [FIRST_OFFERED, "random"], **opening):
        assert result.moves[:3] == ("TL,BR", "BR,TM", "TM,TL") and not result.fault
    first, second = play(ULTIMATE, [OWN_BOARD, "random"], **opening)
    assert (first.moves[0], second.moves[:2]) == ("MM,TL", ("TL,BR", "BR,TL"))
    assert not first.fault and not second.fault
    with pytest.raises(ArenaError, match="cannot begin from a board"):
        pairings(TICTACTOE, [FIRST_OFFERED, "random"], 2, openings=["x../.../..."])


def test_a_codingame_bot_is_never_shown_a_position_that_it_did_not_reach():
    bot = load_bot(OWN_BOARD, ULTIMATE)
    bot.timeout = 9
    assert ask(bot, "TL,MM") == ask(bot, "TL,MM") == "MM,TL"
    with pytest.raises(InarowError, match="from its first move") as caught:
        ask(bot, "TR,MM MM,TL TL,MM")
    assert not isinstance(caught.value, ForfeitError)
    assert ask(bot, "TL,MM MM,TL TL,BR") == "BR,TL"
    assert ask(bot, "BR,MM") == "MM,TL"  # A new game, for a new process.
    bot.close()


def test_a_codingame_bot_has_the_site_s_time_for_a_turn():
    bot = load_bot(shell("read last; echo 0 0; sleep 60", "codingame"), TICTACTOE)
    assert ask(bot, "") == "1"
    with pytest.raises(ForfeitError, match=r"no answer within 0\.1 s"):
        ask(bot, "1 2")


@pytest.mark.parametrize(
    ("spec", "told"),
    [("connect4", "7 6 4 2 60"), ("connect4:width=8,height=7,connect=5", "8 7 5 2 60")],
)
def test_a_kaggle_agent_is_told_the_size_and_what_it_prints_is_a_log(spec, told):
    (result,) = play(load_game(spec), [KAGGLE, "random"], rounds=1)
    assert result.ended_by is Termination.RULES
    assert result.logs[0].startswith(f"loading\n{told}\n")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def act(obs): return 7", "played '7', but the columns are 0 to 6"),
        ("def act(): return '3'", "of type str, and not an int"),
        ("def act(): return True", "not an int, so it would lose on Kaggle"),
        ("import numpy\ndef act(): return numpy.int64(3)", "type int64.*lose on Kaggle"),
        ("def act(): return len(__file__) % 7", "reads __file__, so it would lose on Kaggle"),
        ("here = __file__", "reads __file__, so it would lose on Kaggle"),
        ("def act():\n import beside\n return 3", "imports beside only once it is called"),
        ("\ufeffdef act(): return 3", "byte-order mark"),
        ("act = lambda obs, config: obs.bord", "AttributeError"),
        ("import time\ndef act(obs): time.sleep(9)", r"no answer within 0\.1 s"),
    ],
)
def test_a_faulty_kaggle_agent_forfeits(source, reason, tmp_path, monkeypatch):
    if "sleep" in source:
        monkeypatch.setattr(kaggle, "ACT_SECONDS", 0.04)
        monkeypatch.setattr(kaggle, "OVERAGE_SECONDS", 0.06)
    (tmp_path / "a b.py").write_text(source, "utf-8")
    (tmp_path / "beside.py").touch()
    with pytest.raises(ForfeitError, match=reason):
        ask(load_bot(f"kaggle:{tmp_path / 'a b.py'}", CONNECT4), "")


@pytest.mark.parametrize(
    ("source", "move"),
    [
        ("import copy\ndef act(obs): return copy.deepcopy(obs).mark", "2"),
        ("import copy\ndef act(obs):\n c = copy.deepcopy(obs); c.mark = 4\n return c['mark']", "5"),
        ("def act(obs, config): return open(config['__raw_path__']).read().index('act')", "5"),
        ("import beside\ndef act(): return beside.COLUMN", "6"),
        ("def act(): pass", "1"),
    ],
)
@pytest.mark.parametrize("file", ["main.py", "submission.tar.gz"])
def test_what_plays_on_kaggle_plays_here(source, move, file, tmp_path, monkeypatch):
    (tmp_path / "main.py").write_text(source)
    (tmp_path / "beside.py").write_text("COLUMN = 5")
    with tarfile.open(tmp_path / "submission.tar.gz", "w:gz") as archive:
        for name in "main.py", "beside.py":
            archive.add(tmp_path / name, name)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(Process, "_idle", [])
    with closing(load_bot(f"kaggle:{tmp_path / file}", CONNECT4)) as bot:
        assert ask(bot, "") == move
        assert any(scratch.iterdir()) == (file != "main.py")
    assert not any(scratch.iterdir())


def test_a_submission_without_main_py_or_that_is_no_archive_is_named(tmp_path):
    path = tmp_path / "submission.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        archive.add(__file__, "folder/main.py")
    with pytest.raises(ArenaError, match=r"no main\.py at its top level"):
        check_players(CONNECT4, [f"kaggle:{path}"])
    path.write_text("def act(): return 3")
    with pytest.raises(ArenaError, match="no tar archive"):
        check_players(CONNECT4, [f"kaggle:{path}"])


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("exec:./absent", "could not run './absent'"),
        ("exec:sh absent.sh", "cannot start: exited with status .*absent.sh"),
        ("kaggle:absent.py", "absent.py: No such file"),
    ],
)
def test_a_bot_that_cannot_start_is_found_before_any_game(player, cause):
    with pytest.raises(ArenaError, match=cause):
        check_players(CONNECT4, ["easy", shell("read p; exit 1"), player])


def test_a_run_from_python_stops_at_a_bot_that_cannot_start():
    with ThreadPoolExecutor(1) as pool, pytest.raises(ArenaError, match="cannot start"):
        venue = Executor(lambda job: pool.submit(job, None), lambda: 1)
        next(run(pairings(TICTACTOE, ["random", "exec:./absent"], 2), venue))


@pytest.mark.parametrize(("player", "game"), [(KAGGLE, TICTACTOE), (OWN_BOARD, CONNECT4)])
def test_a_protocol_is_only_for_its_own_games(player, game):
    with pytest.raises(SpecError):
        load_bot(player, game)


def test_start_up_is_kept_apart_from_the_time_for_a_move():
    slow_start = shell(f"sleep 0.7; while read p; do {FREE_CELL}; done")
    (result,) = play(TICTACTOE, [slow_start, "random"], rounds=1, move_time=0.5)
    assert result.ended_by is Termination.RULES
    assert result.slowest[0] < 0.7 <= result.startup[0]


@pytest.mark.parametrize("control", [{"move_time": 0.02}, {"clock": TimeControl(1)}])
def test_a_late_bot_loses_on_time_with_its_last_words(control):
    late = shell(f"echo hmm >&2; read p; {FREE_CELL}; read p; sleep 60")
    (result,) = play(TICTACTOE, [late, "random"], rounds=1, **control)
    assert (result.result, result.termination) == ("0-1", "O wins on time")
    assert result.fault.startswith("gave no answer") and result.fault.endswith("'hmm'")
    assert Result.unpack(json.loads(json.dumps(result.pack()))) == result


def test_our_own_agents_are_told_their_time():
    given = []

    class Listener(RandomAgent):
        def search(self, state, budget):
            given.append(budget.limits.time)
            return super().search(state, budget)

    for control in {"move_time": 10}, {"clock": TimeControl(60.5)}:
        pairing = next(pairings(TICTACTOE, "ab", 1, openings="none", **control))
        given.clear()
        play_pairing(pairing, lambda spec, game, seed: Listener(game))
        assert given[0] == pytest.approx(9 if "move_time" in control else 60 / 7)


def test_unequal_clocks_both_start_full_after_an_opening():
    clock = TimeControl(60, 5).against(TimeControl(30, 1))
    pairing = next(pairings(TICTACTOE, ["random"] * 2, 1, openings=["1 5 9 2"], clock=clock))
    result = play_pairing(pairing)
    opening = Referee(Match(TICTACTOE, "1 5 9 2"), clock, times=result.times)
    assert [opening.remaining(side, 0) for side in Player] == [60, 30]


def test_an_agent_that_ignores_its_time_loses_after_its_first_move():
    class Slow(RandomAgent):
        def search(self, state, budget):
            time.sleep(0.06)
            return super().search(state, budget)

    pairing = next(pairings(TICTACTOE, "ab", 1, openings="none", move_time=0.001))
    result = play_pairing(pairing, lambda spec, game, seed: Slow(game))
    assert (result.termination, len(result.moves)) == ("O wins on time", 2)


def die_once(marker, number, stop):
    if not marker.exists():
        marker.touch()
        os.kill(os.getpid(), number)
        stop.wait(30)
        return "cut short"
    return "done"


def test_a_dead_worker_is_replaced_and_its_job_done_again(tmp_path):
    jobs = [partial(die_once, tmp_path / n.name, n) for n in (signal.SIGKILL, signal.SIGTERM)]
    with processes(1) as venue:
        assert list(run_jobs(jobs, venue)) == ["done", "done"]
