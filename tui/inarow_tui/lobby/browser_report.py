"""What a browser's page must know of the app, sent to it as an escape sequence of our own."""

import msgspec
from textual.widgets import Input, TextArea

from inarow_tui.lobby.landing import place_of
from inarow_tui.ui.base_app import BaseApp

_SEQUENCE = "\x1b]7373;{}\x07"


def browser_report(app: BaseApp) -> str:
    """Where to return after a drop, where a tap needs the keyboard, and the margin's colour."""
    screen = app.screen
    boxes = {
        widget: region.intersection(clip)
        for widget, (region, clip) in screen._compositor.visible_widgets.items()
        if isinstance(widget, Input | TextArea) and getattr(screen, "has_room", True)
    }
    report = {
        "place": place_of(app),
        "boxes": list(map(tuple, boxes.values())),
        "focused": next((n for n, box in enumerate(boxes) if box is screen.focused), -1),
        "background": app.theme_variables["background"],
    }
    return _SEQUENCE.format(msgspec.json.encode(report).decode())
