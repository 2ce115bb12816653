"""Arguments that several commands share."""

from typing import Annotated

import typer

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="tictactoe, ultimate or connect4, with any options.")
]
Seed = Annotated[int | None, typer.Option(help="Makes the agents' choices repeatable.")]
