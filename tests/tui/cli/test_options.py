import math

import pytest
import typer
from typer.testing import CliRunner

from inarow import Option, SpecError
from inarow_tui.cli import commands

NOT_FINITE = ["nan", "NaN", "inf", "-inf", "infinity", "1e999"]


def numeric_options(command):
    for option in command.params:
        if option.type.name.startswith(("int", "float")):
            yield command, option.opts[0]
    for inner in getattr(command, "commands", {}).values():
        yield from numeric_options(inner)


def test_every_numeric_option_of_every_command_refuses_nan_and_inf():
    options = list(numeric_options(typer.main.get_command(commands())))
    assert {"--idle-time", "--time", "--seed"} <= {flag for _, flag in options}
    for command, flag in options:
        for text in NOT_FINITE:
            with pytest.raises(typer.BadParameter) as refusal:
                command.make_context(command.name, [f"{flag}={text}"])  # Parses, and runs nothing.
            assert flag in refusal.value.format_message()


@pytest.mark.parametrize("text", NOT_FINITE)
def test_a_specs_option_refuses_them_even_if_it_has_no_bounds(text):
    with pytest.raises(SpecError, match="weight must be a number"):
        Option("weight", float, low=-math.inf, high=math.inf).parse(text)


def test_move_shows_an_agent_each_match_before_it_asks(monkeypatch):
    seen = []
    monkeypatch.setattr("inarow.Agent.follow", lambda _, match: seen.append(match.position))
    result = CliRunner().invoke(commands(), ["move", "tictactoe", "random"], input="5\n19\n")
    assert (result.exit_code, seen) == (0, ["5", "1 9"])
