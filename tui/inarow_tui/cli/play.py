"""`inarow play`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from inarow_tui.cli.options import GameArgument, Seed

if TYPE_CHECKING:
    from inarow_tui.app import InarowApp


def play(
    game: GameArgument,
    first: Annotated[str, typer.Option(metavar="PLAYER", help="Who starts.")] = "human",
    second: Annotated[str, typer.Option(metavar="PLAYER", help="Who answers.")] = "medium",
    moves: Annotated[
        str, typer.Option(metavar="POSITION", help="Moves already played, such as 4453.")
    ] = "",
    seed: Seed = None,
) -> None:
    """Go straight into a match.

    A PLAYER is human or human:name=Ada; a level: beginner, easy, medium, hard, expert or master;
    an agent, such as alphabeta:depth=6; or your own bot, as exec:COMMAND.
    """
    from inarow.agents.external import External, command_of
    from inarow_tui.engine.client import Engine, start_process
    from inarow_tui.launch import launch
    from inarow_tui.match.setup import Setup

    record = Setup(game, first, second).record(moves)

    def opening(app: "InarowApp") -> None:
        from inarow_tui.match.screen import MatchScreen

        app.push_screen(MatchScreen.of(app, record, seed))

    programs = [command for spec in (first, second) if (command := command_of(spec)) is not None]
    for command in programs:
        External(record.match().game, command)  # Checks the command, and starts nothing.
    launch(opening, Engine(partial(start_process, programs)) if programs else None)
