import inspect
import subprocess
import sys

import pytest
import typer

from inarow_tui.cli import commands
from inarow_tui.cli.start_match import plain_arguments, start_match
from tests.terminal import INAROW


@pytest.mark.parametrize(
    "words",
    [
        ["connect4"],
        ["ultimate", "--second", "exec:sh bot.sh", "--first", "easy"],
        ["connect4", "--moves", "", "--moves", "4 4"],
        ["connect4", "--first", "--second"],
    ],
)
def test_plain_arguments_are_read_as_typer_reads_them(words):
    call = inspect.signature(start_match).bind(**plain_arguments(["play", *words]))
    call.apply_defaults()
    play = typer.main.get_command(commands(["play"])).commands["play"]
    assert call.arguments == play.make_context("play", words).params


@pytest.mark.parametrize(
    "line",
    ["", "play", "play -h", "play x -h", "play x --first", "play x --firs y", "move x --first y"],
)
def test_any_other_form_is_left_to_typer(line):
    assert plain_arguments(line.split()) is None


def test_a_plain_play_never_imports_typer():
    command = [sys.executable, "-X", "importtime", *INAROW[1:], "play", "connect4"]
    errors = subprocess.run(command, capture_output=True, text=True).stderr
    assert "needs a terminal" in errors and "typer" not in errors
