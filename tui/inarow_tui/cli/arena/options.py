"""The options that `inarow arena` and `inarow grade` share."""

from typing import Annotated

import typer

from inarow_tui.cli.options import seconds_option

MAX_JOBS = 256

Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=MAX_JOBS, help="Workers; by default one a core."),
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Use this Dask scheduler's workers.")
]
MoveTime = Annotated[float | None, seconds_option("The most for a move, start-up apart.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
