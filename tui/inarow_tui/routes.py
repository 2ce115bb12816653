"""The one way from a feature to another.

A route names its target as text. So no feature imports another, and a screen is loaded only when
it is opened, which keeps the first frame quick.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from inarow import Game, Match
    from inarow_saves import Record
    from inarow_tui.ui.page import Page

SCREENS = {
    "setup": "match.setup_screen:SetupScreen",
    "lobby": "lobby.screen:LobbyScreen",
    "history": "history.screen:LibraryScreen",
    "lab": "lab.screen:LabScreen",
    "arena": "arena.screen:ArenaScreen",
    "settings": "settings.screen:SettingsScreen",
    "rules": "home.rules_screen:RulesScreen",
    "match": "match.screen:MatchScreen",
}


def _load(target: str) -> Any:
    return resolve_name(f"inarow_tui.{target}")


def screen_class(name: str) -> "type[Page]":
    screen: type[Page] = _load(SCREENS[name])
    return screen


def open_screen(page: "Page", name: str) -> None:
    """Go from `page` to one of `SCREENS` that needs nothing to open."""
    page.go(screen_class(name)())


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
