"""Asking before something outside a match makes a loss of a rated game."""

from collections.abc import Callable

from inarow_saves import Record
from inarow_saves.progress.catching_up import catch_up
from inarow_saves.progress.rated_games import concede, is_at_stake
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.confirm import ConfirmScreen


def ask_if_rated(
    app: BaseApp, record: Record, doing: str, then: Callable[[Record], object]
) -> None:
    store = app.store
    if record.id is None or not is_at_stake(store, record):
        then(record)
        return
    catch_up(store)
    question = ConfirmScreen(
        "This rated game is not finished.",
        lambda: then(concede(store, record)),
        f"{doing} now counts as a loss for your rating.",
        yes="Take the loss",
        no="Keep it",
    )
    app.push_screen(question)
