"""A button."""

from dataclasses import replace

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.keys import CHOOSE, LEFT, RIGHT
from inarow_tui.ui.text import FOCUSED, picked, spread

_MARGIN = 2


class Action(Widget, can_focus=True):
    """A button that runs one of its screen's actions. Given three lines, it is a large one.

    A screen has at most one that is `primary`. `key` is the binding that does the same, whose
    key is then shown on the button.
    """

    BINDINGS = [
        replace(CHOOSE, action="press"),
        replace(LEFT, action="app.focus_previous"),
        replace(RIGHT, action="app.focus_next"),
    ]
    app: BaseApp

    def __init__(
        self,
        label: str,
        action: str,
        id: str | None = None,
        *,
        primary: bool = False,
        key: Binding | None = None,
    ) -> None:
        super().__init__(id=id)
        self.label, self.action = label, action
        self._primary, self._key = primary, key

    def relabel(self, label: str) -> None:
        if label != self.label:
            self.label = label
            self.refresh(layout=True)

    def _key_name(self) -> Content:
        if self._key is None:
            return Content()
        filled = self._primary or self.has_focus or self.mouse_hover
        key = f"  {self.app.keymap.name(self._key)}"
        return Content.styled(key, "not bold" if filled else "not bold $accent")

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return Content.assemble(self.label, self._key_name()).cell_length + 2 * _MARGIN

    def render(self) -> Content:
        look, width = self.app.look, self.size.width
        if self._primary:
            fill, style = "$accent", FOCUSED
        elif self.has_focus or self.mouse_hover:
            fill, style = "$picked", picked(self)
        else:
            fill, style = "$surface", "on $surface"
        left, right = "▸◂" if self.has_focus else "  " if look.shaded else "[]"
        room = width - 2 * _MARGIN
        label = Content.styled(self.label if self._key else self.label.center(room), "bold")
        words = spread(label, self._key_name(), room)
        face = Content.assemble(left, " ", words, " ", right).stylize_before(style)
        if self.size.height < 3:
            return face
        edges = "▄▀" if look.shaded and not look.ascii else "  "
        top, bottom = (Content.styled(edge * width, fill) for edge in edges)
        return Content("\n").join([top, face, bottom])

    def on_enter(self) -> None:
        self.refresh()

    def on_leave(self) -> None:
        self.refresh()

    def action_press(self) -> None:
        self.screen.call_later(self.app.run_action, self.action, self.screen)

    def on_click(self) -> None:
        self.action_press()
