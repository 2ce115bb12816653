"""Opening a local match on the match screen."""

from inarow import InarowError, load_game
from inarow_saves import Record
from inarow_saves.progress.rated_games import chose_rated
from inarow_tui.controller import Timer
from inarow_tui.match.local import LocalMatch
from inarow_tui.match.local_wording import LocalWording
from inarow_tui.match.screen import MatchScreen
from inarow_tui.match.setup import Setup, SetupDraft
from inarow_tui.match.stakes import NO_ROOM
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.page import Page

REPLY_PAUSE = 0.45


def local_screen(
    app: BaseApp, record: Record, seed: int | None = None, timer: Timer | None = None
) -> MatchScreen:
    """A new game has the stakes that were last chosen. One with a seed is always practice."""
    rated = seed is None and chose_rated(app.store)
    controller = LocalMatch(record, app.store, app.engine, seed, timer, rated)
    controller.pace.reply_pause = REPLY_PAUSE if app.look.animate else 0
    controller.guard.on = app.settings.guard
    return MatchScreen(controller, LocalWording(controller))


def play_level(page: Page, game: str, level: str) -> None:
    """Start one game against a level, with the name, side and clock of the last set-up."""
    visit = page.app.visit
    draft = SetupDraft(Setup.recall(page.app.store, visit.name if visit else ""))
    draft.game, draft.opponent, draft.rounds = load_game(game), level, 1
    open_match(page, draft.setup().record())


def open_match(page: Page, record: Record, replace: bool = False) -> None:
    """Go from `page` to a new or a stored game, or say there why it cannot be opened."""
    if record.id is None and page.app.store.room == 0:
        page.say(NO_ROOM, "bold $warning")
        return
    try:
        page.go(local_screen(page.app, record), replace)
    except InarowError as error:
        page.say(f"This game cannot be opened: {error}.", "$warning")
