"""`inarow review`."""

import sys

from inarow_tui.cli.options import FileGame, Source, TextFormat


def review(source: Source = None, game: FileGame = None, format: TextFormat = None) -> None:
    """Go straight into review."""
    from inarow_saves import Store
    from inarow_tui.cli.source import find_games
    from inarow_tui.launch import launch

    with Store() as store:
        (record, *others), _ = find_games(source, game, store, format)
    record.match()  # A game that cannot be replayed is an error here, before the app opens.
    if others:
        print("Note: showing the file's first game; `inarow import` adds all.", file=sys.stderr)
    from inarow_tui.review.screen import ReviewScreen

    launch(lambda app: app.push_screen(ReviewScreen(record)))
