import os
import re
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest
from typer.testing import CliRunner

from inarow_saves import Record, Seat, Store
from inarow_tui.cli import commands
from tests.terminal import Terminal
from tests.tui.user import command, inarow

MOVE = [sys.executable, "-m", "inarow_tui", "move", "tictactoe", "random"]


def test_move_answers_each_position():
    lines = "\ufeff1425\r\n tl ml tm mm br \n"
    assert inarow("move", "TicTacToe", "master", stdin=lines) == (0, "3\n6\n", "")


def test_a_bad_line_gets_an_empty_answer_and_the_rest_go_on():
    lines = b"11\n\xff\n14253\n" + b"1" * 300_000 + b"\n1425\n"
    status, out, errors = inarow("move", "tictactoe", "master", stdin=lines)
    assert (status, out) == (1, "\n\n\n\n3\n")
    assert errors.splitlines() == [
        "Error: line 1: move 2: the top left cell is taken",
        "Error: line 2: move 1: '\ufffd' is not a cell; use 1 to 9, or TL to BR",
        "Error: line 3: the game is over",
        "Error: line 4: a line is at most 100,000 characters long",
    ]


def test_a_seed_repeats_the_moves():
    runs = [command("move", "ultimate", "random", "--seed", n, stdin="\n" * 9) for n in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("move chess random", "unknown game 'chess'"),
        ("move connect4 alphabeta:depth=x", "depth must be a whole number"),
        ("move connect4 human", "plays with `inarow play`"),
        ("play connect4 --moves 48", "move 2: '8' is not a column"),
        ("play connect4 --first human:age=3", "human:name=Ada"),
        ("play connect4", "needs a terminal"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(arguments, cause):
    status, _, errors = inarow(*arguments.split())
    assert (status, errors.count("\n")) == (1, 1)
    assert errors.startswith("Error: ") and cause in errors


@pytest.mark.parametrize("ending", ["closed pipe", "interrupt"])
def test_an_early_end_shows_no_traceback(ending):
    with subprocess.Popen(MOVE, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as process:
        process.stdin.write(b"\n")
        assert process.stdout.readline().strip().isdigit()
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.stdin.write(b"\n")
        assert process.stderr.read().strip() == b""
        assert process.wait() != 0


def test_closed_streams_show_no_traceback():
    closed = subprocess.run(["sh", "-c", '"$@" <&- >&-', "sh", *MOVE], capture_output=True)
    assert (closed.returncode, closed.stderr) == (0, b"")


def test_a_person_at_a_terminal_is_told_what_to_type():
    with Terminal(*MOVE) as terminal:
        terminal.wait("Type a position")
        terminal.send("12354687\n")
        terminal.wait(lambda text: "9" in text)
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 130


def test_a_name_outside_the_terminals_encoding_is_still_printed(home):
    with Store(home) as store:
        store.save(Record("tictactoe", Seat("Zo\u00eb"), Seat("B"), ("5",)))
    status, out, _ = inarow("analyze", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert status == 0 and "Zo? v B" in out


def test_help_shows_no_python_type_and_cuts_no_summary_short():
    app, runner = commands(), CliRunner()

    def check(*words):
        text = runner.invoke(app, [*words, "--help"], terminal_width=78).output
        assert text.startswith("Usage: ") and not re.search(r"None|[<{]|\[\[|[a-z]\.\.\.", text)
        for line in text.partition("Commands:\n")[2].splitlines():
            check(*words, line.split()[0])

    check()


def test_commands_that_draw_nothing_never_import_textual():
    timed = subprocess.run(
        [MOVE[0], "-X", "importtime", *MOVE[1:]], input=b"\n", capture_output=True
    )
    assert b"inarow.match" in timed.stderr
    assert b"textual" not in timed.stderr and b"numba" not in timed.stderr


def test_ctrl_c_leaves_no_progress_bar_behind():
    with Terminal(*MOVE[:3], "train", "--games", "1000000000") as terminal:
        terminal.wait("Beatable: ")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 130
        assert "Stopped" in terminal.text and "Beatable: " not in terminal.text


def test_the_app_with_its_input_closed_asks_for_a_terminal():
    done = subprocess.run(["sh", "-c", '"$@" <&-', "sh", *MOVE[:3]], capture_output=True)
    assert done.returncode == 1 and done.stderr.startswith(b"Error: the app needs a terminal")
