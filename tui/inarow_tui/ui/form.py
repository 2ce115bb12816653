"""The one-line controls that forms are made of."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from inarow_tui.ui.keys import CHOOSE, DOWN, LEFT, RIGHT, UP, grouped
from inarow_tui.ui.text import Line, fit, picked

LABEL_WIDTH = 17
_NEXT_VALUE = Binding("space", "turn(1)", id="next_value", tooltip="the next value of a choice")
FORM_BINDINGS = grouped(
    "choose a line",
    replace(UP, action="app.focus_previous"),
    replace(DOWN, action="app.focus_next"),
)


class Choice(Widget, can_focus=True):
    """`Label  ‹ value ›`. Left and right, or a click, go round the values."""

    BINDINGS = [*grouped("change it", LEFT, RIGHT, _NEXT_VALUE)]

    @dataclass
    class Changed(Message):
        choice: "Choice"

    def __init__(
        self,
        label: str | Content,
        options: Mapping[Any, str],
        value: Any,
        id: str | None = None,
        classes: str | None = None,
        label_width: int = LABEL_WIDTH,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.label = label
        self._label_width = label_width
        self.offer(options, value)

    def offer(self, options: Mapping[Any, str], value: Any) -> None:
        self._options = dict(options)
        self.value = value if value in options else next(iter(options))
        self.refresh()

    def render(self) -> Content:
        width = self.size.width - self._label_width - 4
        style = picked(self) if self.has_focus else ""
        arrows = style or "$accent"
        return Content.assemble(
            fit(self.label, self._label_width, "bold" if self.has_focus else "$muted"),
            ("‹ ", arrows),
            fit(self._options[self.value], width, style),
            (" ›", arrows),
        )

    def action_turn(self, by: int) -> None:
        values = list(self._options)
        self.value = values[(values.index(self.value) + by) % len(values)]
        self.refresh()
        self.post_message(self.Changed(self))

    def repeats_click(self, x: int) -> bool:
        return True

    def on_click(self, event: events.Click) -> None:
        if event.x >= self._label_width - 1:
            self.action_turn(-1 if event.x <= self._label_width + 1 else 1)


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


class Action(Widget, can_focus=True):
    """A button that runs one of its screen's actions."""

    BINDINGS = [
        replace(CHOOSE, action="press"),
        replace(LEFT, action="app.focus_previous"),
        replace(RIGHT, action="app.focus_next"),
    ]

    def __init__(self, label: str, action: str, id: str | None = None) -> None:
        super().__init__(id=id)
        self._label = f"[ {label} ]"
        self._action = action

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return len(self._label)

    def render(self) -> Content:
        return Content.styled(self._label, picked(self) if self.has_focus else "$accent")

    def action_press(self) -> None:
        self.screen.call_later(self.app.run_action, self._action, self.screen)

    def on_click(self) -> None:
        self.action_press()
