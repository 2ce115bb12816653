"""The keys of the list of past games."""

from dataclasses import replace

from textual.binding import Binding

from inarow_tui.ui import keys
from inarow_tui.ui.keys import grouped

SEARCH = Binding("slash", "search", id="history.search", tooltip="search the names")
FILTERS = {
    name: Binding(key, f"turn('{name}')", id=f"history.filter_{name}", tooltip=f"filter by {name}")
    for key, name in (("g", "game"), ("f", "result"), ("o", "opponent"))
}
CLEAR = Binding("x", "clear", id="history.clear", tooltip="clear the filters")
PASTE = Binding("p", "paste", "paste", id="history.paste", tooltip="paste or type games")
PROGRESS = Binding("s", "progress", "progress", id="history.record", tooltip="your progress")
_ENTER = replace(keys.SUBMIT, priority=True)
BINDINGS = [
    replace(_ENTER, action="review", description="review", tooltip="review the game"),
    replace(_ENTER, action="end_search", description="to the list", tooltip="end the search"),
    Binding("r", "resume", "resume", id="history.resume", tooltip="resume, if unfinished"),
    *grouped(
        "delete, undo that",
        Binding("d,delete", "delete", "delete", id="history.delete", tooltip="delete the game"),
        keys.UNDO,
    ),
    keys.COPY,
    PASTE,
    PROGRESS,
    SEARCH,
    *FILTERS.values(),
    CLEAR,
    *grouped("choose a game", keys.UP, keys.DOWN),
    keys.HELP,
    keys.BACK,
]
