"""Openings from a file, the file of games, logs and resuming."""

import sys
from types import SimpleNamespace

import pytest

from inarow import InarowError, TimeControl, load_game
from inarow.arena import play_pairing
from inarow.registry.files import OPENED, GameFile
from inarow_saves import read_file
from inarow_tui.cli.arena.files import GamesFile, checksums, log_writer, tagged_record
from inarow_tui.cli.arena.plan import Plan, read_openings
from inarow_tui.cli.arena.report import ArenaReport
from tests.bots import FREE_CELL, shell

GAME = load_game("tictactoe")
PLAN = Plan(GAME, ["random", "alphabeta:depth=1"], 4, 7, clock=TimeControl(60, 1))


def run(games, plan=PLAN, skip=()):
    """The numbers of the games that had to be played, and the report."""
    report, played = ArenaReport(plan), []
    pairings = games.unplayed(plan, report.add)
    with games.writer() as write:
        for pairing in pairings:
            if pairing.number not in skip:
                played.append(pairing.number)
                report.add(result := play_pairing(pairing))
                write(tagged_record(result, plan, {}))
    return played, report.values()


def test_resuming_plays_just_the_missing_games(tmp_path):
    _, whole = run(GamesFile.new(tmp_path / "whole"))
    run(GamesFile.new(tmp_path / "part"), skip=(1, 3))
    games = GamesFile.resume(tmp_path / "part")
    played, resumed = run(games)
    assert (games.seed, played) == (7, [1, 3])
    assert (resumed["pairs"], resumed["difference"]) == (whole["pairs"], whole["difference"])
    records = list(read_file(tmp_path / "part"))
    assert [record.tags["Round"] for record in records] == ["1", "3", "2", "4"]
    assert all(record.control == PLAN.clock for record in records)


def test_a_record_that_a_crash_cut_short_is_played_again(tmp_path):
    path = tmp_path / "games"
    run(GamesFile.new(path))
    data = path.read_bytes()
    last = data.rindex(b"[Game ")
    for size in [last - 2, *range(last, len(data) - 3, 23), len(data) - 3]:
        path.write_bytes(data[:size])
        assert run(GamesFile.resume(path))[0] == [3]
        assert len([record.result for record in read_file(path)]) == 4


def test_no_other_file_is_written_over(tmp_path):
    path = tmp_path / "games"
    run(GamesFile.new(path))
    with pytest.raises(InarowError, match="--resume"):
        GamesFile.new(path)
    with pytest.raises(InarowError, match="another tournament: tictactoe random alphabeta"):
        run(GamesFile.resume(path), Plan(GAME, ["random", "easy"], 4, 7))
    for text in (
        "shopping list",
        '[Game "tictactoe"]\n\n1. 1 4 2. 2 5 3. 3 1-0\n',
        '[Game "x"]\n1 *',
    ):
        path.write_text(text)
        with pytest.raises(InarowError, match="cannot resume"):
            GamesFile.resume(path)
        assert path.read_text() == text


def test_two_runs_never_write_one_file(tmp_path):
    path = tmp_path / "games"
    run(GamesFile.new(path), skip=(2, 3))
    late = GamesFile.resume(path)
    with GamesFile.resume(path).writer(), pytest.raises(InarowError, match="another run"):
        run(GamesFile.resume(path))
    run(GamesFile.resume(path))
    with pytest.raises(InarowError, match="another run"):
        run(late)
    assert [record.tags["Round"] for record in read_file(path)] == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("player", "file", "name"),
    [
        ("exec:./bot", "bot", "./bot"),
        ("exec:bot", "bot", "bot"),
        ("codingame:sh bot --weights weights", "weights", "weights"),
        ("exec:python3 main.py", "search.py", "a module that main.py imports"),
        ("kaggle:main.py", "main.py", "main.py"),
        ("random", "rules.py", "a module that nim.py imports"),
        ("random", "nim.py", "nim.py"),
    ],
)
def test_a_change_to_a_players_or_the_games_file_is_named(
    player, file, name, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(OPENED, GAME.name, GameFile(tmp_path / "nim.py", "", b""))
    for each in "bot", "weights", "search.py", "rules.py":
        (tmp_path / each).touch(0o700)
    (tmp_path / "main.py").write_text("import json\ndef act(): import search")
    (tmp_path / "nim.py").write_text("from rules import *")
    games = GamesFile(tmp_path / "games", checksums=checksums(GAME, [player], {}))
    assert games.verify_checksums(checksums(GAME, [player], {})) == games.checksums
    (tmp_path / file).write_text("changed = 1")
    with pytest.raises(InarowError, match=f"games: {name} has changed"):
        games.verify_checksums(checksums(GAME, [player], {}))


def test_a_change_anywhere_in_a_plug_ins_package_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mine", SimpleNamespace(__file__=tmp_path / "__init__.py"))
    game = type("Mine", (type(GAME),), {"__module__": "mine.rules"})()
    before = checksums(game, [], {})
    (tmp_path / "lines.py").write_text("changed = 1")
    assert checksums(game, [], {})["the plug-in mine"] != before["the plug-in mine"]


def test_forfeits_survive_a_resume_and_each_game_has_its_log(tmp_path):
    plan = Plan(GAME, ["random", shell(f"read p; {FREE_CELL}; echo bye >&2; read p")], 1, 7)
    _, before = run(GamesFile.new(tmp_path / "games"), plan)
    _, after = run(GamesFile.resume(tmp_path / "games"), plan)
    reasons = {"exited with status 0, after saying 'bye'": 1}
    assert before["players"][1]["reasons"] == after["players"][1]["reasons"] == reasons
    assert {seat.player for seat in next(read_file(tmp_path / "games")).seats} == {
        "random",
        "human",
    }
    log_writer(tmp_path / "logs")(play_pairing(next(plan.pairings())))
    logs = {path.name: path.read_text() for path in (tmp_path / "logs").iterdir()}
    assert logs == {"game-1-player-2.log": "bye\n"}


def test_repeated_games_are_reported(tmp_path):
    plan = Plan(GAME, ["random", "random"], 6, 7, str(tmp_path / "book"))
    (tmp_path / "book").write_text("5 1 9 3 2 8 4 6")
    assert run(GamesFile.new(tmp_path / "games"), plan)[1]["repeated"] == 4


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("5\n15\n14253", "utf-8"),
        ("name,moves\n#1 Ada,5\nBo,1 5", "utf-8"),
        ('[Game "tictactoe"]\n5 {a # b}\n[Round "#2"]\n14253\n[Round "3"]\n1 5', "utf-8"),
        ("# mine\r\n5\r\n\r\n15  # corner\r\n", "utf-16"),
        ('[Game "tictactoe"]\n\n1. 5 *\n\n[Game "tictactoe"]\n\n1. 1 5 *\n', "utf-8-sig"),
    ],
)
def test_openings_are_a_line_each_or_records(text, encoding, tmp_path):
    (tmp_path / "book").write_bytes(text.encode(encoding))
    assert read_openings(str(tmp_path / "book"), GAME) == ["5", "1 5"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5\n55", "line 2: move 2"),
        ("14253", "line 1: .* over"),
        ("# none", "no openings"),
        ('[Game "connect4"]\n1. 1 2', "a game of connect4, not tictactoe"),
    ],
)
def test_a_bad_file_of_openings_is_refused_with_the_line(text, cause, tmp_path):
    (tmp_path / "book").write_text(text)
    with pytest.raises(InarowError, match=cause):
        read_openings(str(tmp_path / "book"), GAME)


@pytest.mark.parametrize(
    ("game", "text", "positions"),
    [
        ("connect4", "4453 2", ["4 4 5 3"]),
        ("connect4", "4\n3\n", ["4", "3"]),
        ("tictactoe", "x../.../...\n5\n", ["x../.../...", "5"]),
        ("ultimate", "MM,TL\nTL,MM", ["MM,TL", "TL,MM"]),
        ("gomoku", "0,0, 1,-1\n-2,1", ["h8 i9", "f7"]),
    ],
)
def test_each_line_of_openings_is_a_position(game, text, positions, tmp_path):
    (tmp_path / "book").write_text(text)
    assert read_openings(str(tmp_path / "book"), load_game(game)) == positions
