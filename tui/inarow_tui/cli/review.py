"""`inarow review`."""

import sys
from typing import Annotated

import typer


def review(
    source: Annotated[
        str | None, typer.Argument(metavar="[FILE or ID]", help="The last game by default.")
    ] = None,
    game: Annotated[str | None, typer.Option(help="The game of a file of bare moves.")] = None,
) -> None:
    """Go straight into review."""
    from inarow_saves import Store
    from inarow_tui.cli.source import find_games
    from inarow_tui.launch import launch

    with Store() as store:
        (record, *others), _ = find_games(source, game, store)
    record.match()
    if others:
        print("Note: showing the file's first game; inarow import adds them all.", file=sys.stderr)
    from inarow_tui.screens.review import ReviewScreen

    launch(lambda app: app.push_screen(ReviewScreen(record)))
