import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from inarow import InarowError
from inarow_saves import Store
from inarow_tui.cli import commands
from inarow_tui.cli.source import find_games


def run(home, *arguments, text=""):
    env = {**os.environ, "INAROW_HOME": str(home), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "inarow_tui", *arguments]
    return subprocess.run(
        command, input=text, env=env, capture_output=True, encoding="utf-8", check=False
    )


def test_a_library_moves_whole_through_a_pipe(tmp_path):
    records = '1. 4444444\n1. 44\n[First "Zoë"]\n4453'
    done = run(tmp_path / "a", "import", "gone", "-", text=records)
    assert (done.returncode, done.stdout) == (1, "standard input: 2 games added, 1 rejected\n")
    assert "Error: gone: " in done.stderr
    assert "line 1: move 7: column 4 is full" in done.stderr
    exported = run(tmp_path / "a", "export", "--all").stdout
    assert "Zoë" in exported
    assert run(tmp_path / "b", "import", "-", text=exported).returncode == 0
    assert run(tmp_path / "b", "export", "1", "2").stdout == exported


def test_a_source_is_an_id_a_file_or_the_last_game(tmp_path):
    (tmp_path / "games").write_text("123")
    with Store(tmp_path) as store:
        for source, cause in [(None, "no saved games"), ("7", "no game 7")]:
            with pytest.raises(InarowError, match=cause):
                find_games(source, None, store)
        saved = store.save(*find_games(str(tmp_path / "games"), "connect4", store)[0])
        assert find_games(None, None, store) == find_games("1", None, store) == ([saved], 0)


def invoke(*arguments, text=""):
    done = CliRunner().invoke(commands(), arguments, input=text, catch_exceptions=False)
    return done.exit_code, done.stdout, done.stderr


def test_an_import_says_how_it_read_and_exports_are_in_the_form_asked_for():
    assert invoke("import", "-", "--format", "zero-based", text="[3, 3, 4]\n\nx../.../...") == (
        0,
        "standard input: 2 games added\n",
        "  Read as moves counted from 0 (1); a board (1).\n"
        "  First game: Connect Four, Red v Yellow: 4 4 5\n",
    )
    assert invoke("export", "1", "--format", "csv")[1].splitlines() == [
        "game,first,second,date,winner,start,moves,tags",
        "connect4,Red,Yellow,,,,4 4 5,{}",
    ]
    status, out, errors = invoke("export", "--all", "--format", "zero-based")
    assert (status, out) == (1, "[3, 3, 4]\n")
    assert errors.startswith("Error: game 2 is left out: a list cannot hold")


def test_an_export_can_carry_the_lessons_beside_the_users_comments():
    invoke("import", "-", "--game", "tictactoe", text="5 2 {Oops.} 1 9 7 4 3")
    plain, taught = invoke("export")[1], invoke("export", "--lessons")[1]
    assert "5 2 {Oops.} 2. 1" in plain
    assert "5 2 {Oops. Blunder." in " ".join(taught.split())
    assert "already in Past games" in invoke("import", "-", text=taught)[1]
    assert invoke("export", "--lessons")[1] == taught


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_move_takes_any_one_line_form_and_any_line_ending(encoding):
    text = "1. 1 4 2. 2 5\r0,3,1,4\rXX.OO....\r".encode(encoding)
    assert invoke("move", "tictactoe", "master", text=text) == (0, "3\n3\n3\n", "")


def test_a_pipe_is_answered_whatever_its_line_endings(tmp_path):
    done = run(tmp_path, "solve", "tictactoe", text="1425\r1, 4, 2, 5\r")
    assert (done.stdout, done.stderr) == ("1425 3\n1, 4, 2, 5 3\n", "")
