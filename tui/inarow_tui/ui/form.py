"""The controls that forms are made of."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input

from inarow_tui.ui.button import Action
from inarow_tui.ui.choice import Choice
from inarow_tui.ui.keys import DOWN, UP, grouped
from inarow_tui.ui.text import Line

__all__ = ["FORM_BINDINGS", "Action", "Choice", "Field"]

FORM_BINDINGS = grouped(
    "choose a line",
    replace(UP, action="app.focus_previous"),
    replace(DOWN, action="app.focus_next"),
)


class Field(Widget):
    """A label and a line to type in."""

    def __init__(
        self, label: str, value: str = "", hint: str = "", limit: int = 40, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._label = label
        self.input = Input(value, hint, max_length=limit, select_on_focus=False)
        self.input.cursor_blink = False  # An idle screen sends nothing.

    def compose(self) -> ComposeResult:
        yield Line(self._label)
        yield self.input
