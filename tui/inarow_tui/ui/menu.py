"""All that a screen can do now, as a list to tap. A narrow key bar has room for only a few."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from inarow_tui.ui.keys import BACK
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import HeadedRows, Rows
from inarow_tui.ui.text import spread


class MenuScreen(Page):
    BODY_CLASSES = "centred"
    FITS_NARROW = True
    BINDINGS = [BACK]

    def __init__(self, below: Page) -> None:
        super().__init__()
        self._below = below
        self._bindings_listed = below.menu_bindings()
        self._rows = HeadedRows(self._row, does="do that")
        self._rows.add_class("box")

    def heading(self) -> tuple[str, str]:
        return self._below.heading()[0] or "Menu", ""

    def compose_body(self) -> ComposeResult:
        yield self._rows

    def on_mount(self) -> None:
        self._rows.border_title = "Menu"

    def on_resize(self) -> None:
        """The lines stand apart where there is room, which makes them easier to tap."""
        listed, before = self._bindings_listed, self._rows.entry
        spaced = 2 * len(listed) - 1 <= self.app.size.height - 5
        lines: list[Binding | str] = [*listed]
        if spaced:
            lines = [line for binding in listed for line in ("", binding)][1:]
        self._rows.list_lines(lines, lines.index(before) if before else 0)

    def _row(self, binding: Binding, width: int) -> Content:
        words = Content(f" {binding.tooltip[:1].upper()}{binding.tooltip[1:]}")
        key = "" if self.is_compact else self.key(binding)
        return spread(words, Content.styled(f"{key} ", "bold $accent"), width)

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        binding, below = self._rows.lines[event.index], self._below
        if isinstance(binding, Binding):
            self.close_then(lambda: below.call_later(self.app.run_action, binding.action, below))
