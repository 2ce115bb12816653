"""`inarow play`."""

from typing import TYPE_CHECKING, Annotated

import typer

from inarow_tui.cli.options import GameArgument, Seed

if TYPE_CHECKING:
    from inarow_tui.app import InarowApp


def play(
    game: GameArgument,
    first: Annotated[str, typer.Option(metavar="PLAYER", help="Who starts.")] = "human",
    second: Annotated[str, typer.Option(metavar="PLAYER", help="Who answers.")] = "medium",
    moves: Annotated[str, typer.Option(metavar="POSITION", help="Moves already played.")] = "",
    seed: Seed = None,
) -> None:
    """Go straight into a match."""
    from inarow_tui.launch import launch
    from inarow_tui.play.setup import Setup

    record = Setup(game, first, second).record(moves)

    def opening(app: "InarowApp") -> None:
        from inarow_tui.screens.match import MatchScreen

        app.push_screen(MatchScreen.of(app, record, seed))

    launch(opening)
