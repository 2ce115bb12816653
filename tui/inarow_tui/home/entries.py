"""The lines of Home's menu, which the command palette offers too."""

from textual.binding import Binding

from inarow_saves.series import to_continue
from inarow_tui.ui.base_app import BaseApp


def _entry(key: str, id: str, label: str, about: str, action: str = "") -> Binding:
    """`id` names one of `routes.SCREENS`, unless there is an `action`. `about` has 26 columns."""
    return Binding(
        key, action or f"open('{id}')", label, show=False, id=f"home.{id}", tooltip=about
    )


CONTINUE = _entry("c", "continue", "continue", "The last unfinished game", "continue")
LOBBY = _entry("o", "lobby", "lobby", "Play or watch visitors", "lobby")
SETTINGS = _entry("s", "settings", "settings", "Theme, symbols, keys")

GROUPS = {
    "Play": [
        CONTINUE,
        _entry("n", "setup", "new match", "A friend or the machine"),
        _entry("p", "puzzles", "puzzles", "Daily, rated, or a streak"),
        LOBBY,
    ],
    "Improve": [
        _entry("e", "lessons", "lessons", "One idea at a time"),
        _entry("g", "history", "past games", "Look back, and learn"),
        _entry("b", "board", "analysis board", "Who wins here, and why"),
        _entry("r", "progress", "progress", "Your rating and record"),
    ],
    "More": [
        _entry("l", "lab", "learning lab", "Watch a machine learn"),
        _entry("a", "arena", "arena", "A tournament among agents"),
        SETTINGS,
    ],
}
"""With their headings, they may take 15 lines: that is the room at 80x24."""
ENTRIES = [entry for entries in GROUPS.values() for entry in entries]


def on_offer(app: BaseApp, entry: Binding) -> bool:
    if entry is CONTINUE:
        return to_continue(app.store) is not None
    return entry is not LOBBY or app.visit is not None
