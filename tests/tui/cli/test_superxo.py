import re
import subprocess
import sys
from subprocess import PIPE

import pytest

from inarow import Match, load_game
from tests.core.toys import playout
from tests.tui.user import command

GAME = load_game("ultimate")
RESULTS = {0: "Winner: X", 1: "Winner: O", None: "Draw"}


def moves_in(transcript):
    return "".join(re.findall(r"^[XO],(.*\n)", transcript, re.MULTILINE))


def test_the_reference_transcript_is_reproduced_byte_for_byte(reference_data):
    text = (reference_data / "superxo" / "thirty-rounds.txt").read_bytes().decode()
    assert command("superxo", "-p", "-p", "-r", 30, stdin=moves_in(text)) == (0, text, "")


def test_rounds_are_echoed_and_totalled_whatever_the_case_spaces_and_line_ends():
    lines = []
    for seed in range(12):
        for state, move in playout(GAME, seed):
            lines.append(f"{'XO'[GAME.turn(state)]},{GAME.format_move(move)}")
        lines.append(RESULTS[GAME.outcome(GAME.play(state, move)).winner])
    x, o, draws = map(lines.count, RESULTS.values())
    assert x and o and draws
    text = "\n".join([*lines, f"X won {x}", f"O won {o}", f"Draws {draws}", ""])
    typed = moves_in(text).lower().replace(",", " , ").replace("\n", " \r\n")
    assert command("superxo", "--rounds", 12, "--player", "-p", stdin=typed) == (0, text, "")


@pytest.mark.parametrize(("sides", "ours"), [("-p -a 6 1", 0), ("--ai 7 0 -p", 1)])
def test_a_program_plays_a_round_move_by_move_without_textual_or_numba(sides, ours):
    code = (
        "import sys; sys.modules.update(textual=None, numba=None); import runpy;"
        "runpy.run_module('inarow_tui', run_name='__main__')"
    )
    words = [sys.executable, "-c", code, "superxo", *sides.split()]
    with subprocess.Popen(words, stdin=PIPE, stdout=PIPE, text=True) as process:
        match = Match(GAME)
        while match.outcome is None:
            if match.turn == ours:
                print(GAME.format_move(GAME.moves(match.state)[0]), file=process.stdin, flush=True)
            side, _, move = process.stdout.readline().partition(",")
            assert side == "XO"[match.turn]
            match.play(move)
        assert process.stdout.read() == RESULTS[match.outcome.winner] + "\n"
        assert process.wait() == 0


def test_after_a_bad_move_the_same_side_moves_again_until_the_input_ends():
    typed = b"MM\n\xff\n\nMM,TL\nBR,BR\n" + b"x" * 200_000 + b"\nTL,MM\n"
    status, out, errors = command("superxo", "-p", "-p", stdin=typed)
    assert (status, out) == (1, "X,MM,TL\nO,TL,MM\n")
    assert [line[:7] for line in errors.splitlines()] == ["Error: "] * 6
    assert errors.endswith("the input ended with X to move\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "two sides"),
        ("-p -p -p", "two sides"),
        ("-p -a 2 1", "agent must be one of"),
        ("-p -a 6 -1", "depth must be"),
        ("-p -a 6", "-a needs"),
        ("-p -p -r 0", "rounds must be"),
        ("-pp", "unknown argument '-pp'"),
    ],
)
def test_bad_arguments_get_one_line_and_status_1(arguments, cause):
    status, out, errors = command("superxo", *arguments.split())
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert errors.startswith("Error: ") and cause in errors


def test_help_lists_the_arguments_and_the_agents():
    status, out, _ = command("superxo", "-h")
    assert status == 0 and "--ai N D" in out and "  600: " in out
