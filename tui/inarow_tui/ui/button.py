"""A button."""

from dataclasses import replace

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.keys import CHOOSE, LEFT, RIGHT
from inarow_tui.ui.text import FOCUSED, fit, picked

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

    def _words(self) -> Content:
        words = Content.styled(self.label, "bold")
        if self._key:
            key = f"  {self.app.keymap.name(self._key)}"
            filled = self._primary or self.has_focus or self.mouse_hover
            words += Content.styled(key, "not bold" if filled else "not bold $accent")
        return words

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self._words().cell_length + 2 * _MARGIN

    def render(self) -> Content:
        look, width = self.app.look, self.size.width
        if self._primary:
            fill, style = "$accent", FOCUSED
        elif self.has_focus or self.mouse_hover:
            fill, style = "$picked", picked(self)
        else:
            fill, style = "$surface", "on $surface"
        left, right = "▸◂" if self.has_focus else "  " if look.shaded else "[]"
        words = self._words()
        words = fit(words.pad_left(max(0, width - 2 - words.cell_length) // 2), width - 2)
        face = Content.assemble(left, words, right).stylize_before(style)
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
