"""Opening a local match on the match screen."""

from typing import TYPE_CHECKING

from inarow import InarowError, load_game
from inarow_saves import Record
from inarow_tui.match.local import LocalMatch
from inarow_tui.match.local_wording import LocalWording
from inarow_tui.match.screen import MatchScreen
from inarow_tui.match.setup import Setup
from inarow_tui.match.stakes import rates_games
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.page import Page

if TYPE_CHECKING:
    from inarow_tui.controller import Timer

REPLY_PAUSE = 0.45


def local_screen(
    app: BaseApp, record: Record, seed: int | None = None, timer: "Timer | None" = None
) -> MatchScreen:
    controller = LocalMatch(record, app.store, app.engine, seed, timer, rates_games(app.settings))
    controller.pace.reply_pause = REPLY_PAUSE if app.look.animate else 0
    controller.guard.on = app.settings.guard
    return MatchScreen(controller, LocalWording(controller))


def play_level(page: Page, game: str, level: str) -> None:
    """Start one game against a level, with the name, side and clock of the last set-up."""
    from inarow_tui.match.draft import Draft

    visit = page.app.visit
    draft = Draft(Setup.recall(page.app.store, visit.name if visit else ""))
    draft.game, draft.opponent, draft.rounds = load_game(game), level, 1
    open_match(page, draft.setup().record())


def open_match(page: Page, record: Record) -> None:
    """Go from `page` to a stored game, or say there why it cannot be opened."""
    try:
        page.go(local_screen(page.app, record))
    except InarowError as error:
        page.say(f"This game cannot be opened: {error}.", "$warning")
