"""The one way from a feature to another.

A route names its target as text. So no feature imports another, and a screen is loaded only when
it is opened, which keeps the first frame quick.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textual.widget import Widget

    from inarow import Game, Match, Player
    from inarow_saves import Record
    from inarow_tui.ui.base_app import BaseApp
    from inarow_tui.ui.home_news import HomeNews
    from inarow_tui.ui.page import Page

SCREENS = {
    "home": "home.screen:HomeScreen",
    "rules": "home.rules_screen:RulesScreen",
    "setup": "match.setup_screen:SetupScreen",
    "match": "match.screen:MatchScreen",
    "play_on": "match.play_on_screen:PlayOnScreen",
    "review": "review.screen:ReviewScreen",
    "retry": "review.retry_screen:RetryScreen",
    "comment": "study.comment_screen:CommentScreen",
    "history": "history.screen:HistoryScreen",
    "tally": "history.tally_screen:TallyScreen",
    "paste": "history.paste_screen:PasteScreen",
    "lobby": "lobby.screen:LobbyScreen",
    "challenge": "lobby.challenge_screen:ChallengeScreen",
    "code": "lobby.challenge_screen:CodeScreen",
    "remote_match": "lobby.screen:RemoteMatchScreen",
    "lab": "lab.screen:LabScreen",
    "lab_form": "lab.forms:LabForm",
    "tree": "lab.tree_screen:TreeScreen",
    "arena": "arena.screen:ArenaScreen",
    "standings": "arena.standings_screen:StandingsScreen",
    "settings": "settings.screen:SettingsScreen",
    "keys": "settings.keys_screen:KeysScreen",
    "confirm": "ui.confirm:ConfirmScreen",
}
"""Every screen with keys of its own. Settings finds the actions that can be rebound here."""

HOME_NEWS: tuple[str, ...] = ()
"""Functions that are given the app and return a `HomeNews`, whenever Home comes into view."""

END_NOTES: tuple[str, ...] = ("review.recap:Recap",)
"""Widgets for the card of a finished game, each made from its record and the sides played here."""


def _load(target: str) -> Any:
    return resolve_name(f"inarow_tui.{target}")


def screen_class(name: str) -> "type[Page]":
    screen: type[Page] = _load(SCREENS[name])
    return screen


def may_assist(page: "Page", match: "Match | None" = None) -> bool:
    """Whether an engine or the coach may work now, on `match` if given. If not, the user is told.

    They are shut to a visitor who is in a live game, and for the position of a slow one.
    """
    refusal = page.app.visit.lobby.refusal(match) if page.app.visit else ""
    if refusal:
        page.app.clear_notifications()
        page.notify(refusal, severity="warning", timeout=8, markup=False)
    return not refusal


def home_news(app: "BaseApp") -> "list[HomeNews]":
    return [_load(source)(app) for source in HOME_NEWS]


def end_notes(record: "Record", sides: "tuple[Player, ...]") -> "list[Widget]":
    return [_load(note)(record, sides) for note in END_NOTES]


def open_screen(page: "Page", name: str) -> None:
    """Go from `page` to one of `SCREENS` that needs nothing to open."""
    page.go(screen_class(name)())


def open_setup(page: "Page", game: str) -> None:
    """Set up a match of the game of this name."""
    page.go(_load(SCREENS["setup"])(game))


def open_rules(page: "Page", game: "Game") -> None:
    """The help of a match: the rules of `game` beside the keys of `page`."""
    page.go(_load(SCREENS["rules"])(game))


def open_match(page: "Page", record: "Record") -> None:
    """Play on in a stored game, or say on `page` why it cannot be opened."""
    _load("match.opening:open_match")(page, record)


def open_review(page: "Page", record: "Record") -> None:
    """Review a game, or say on `page` why it cannot be opened."""
    _load("review.screen:open_review")(page, record)


def play_on(page: "Page", record: "Record", position: "Match") -> None:
    """Choose an opponent, and start a new game from a position that arose in `record`."""
    page.go(_load("match.play_on_screen:PlayOnScreen")(record, position))
