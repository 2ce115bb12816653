"""A list to choose from. Only the rows in view are ever made, so it may be of any length."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from inarow_tui.ui.keys import CHOOSE, DOWN, FIRST, LAST, PAGE_DOWN, PAGE_UP, UP, declared, grouped
from inarow_tui.ui.sizes import is_compact
from inarow_tui.ui.text import fit, picked, strip_of

E = TypeVar("E")


class Rows(ScrollView, can_focus=True, inherit_bindings=False):
    BINDINGS = [
        *grouped("choose a line", UP, DOWN),
        *grouped("a page at a time", PAGE_UP, PAGE_DOWN),
        *grouped("first, last line", FIRST, LAST),
        CHOOSE,
    ]

    @dataclass
    class Chosen(Message):
        index: int

    @dataclass
    class Moved(Message):
        index: int

    def __init__(
        self, draw: Callable[[int, int], Content], hover: bool = True, does: str = "use that line"
    ) -> None:
        """`draw` makes a row from its index and the width. `does` says what choosing one does.

        Without `hover`, a first click selects a row and a second chooses it.
        """
        super().__init__()
        self.index = 0
        self.count = 0
        self._draw = draw
        self._hover = hover
        self._does = does
        self.stacks = False
        """Whether a row takes two lines on a compact screen. `draw` then gives both."""

    @property
    def row_height(self) -> int:
        return 2 if self.stacks and is_compact(self.app.size) else 1

    def on_resize(self) -> None:
        if self.stacks:
            self.fill(self.count)

    def help_bindings(self) -> list[Binding]:
        choose = replace(CHOOSE, tooltip=self._does)
        return [choose if binding is CHOOSE else binding for binding in declared(self)]

    def fill(self, count: int, index: int | None = None) -> None:
        self.count = count
        self.virtual_size = Size(0, count * self.row_height)
        self.select(self.index if index is None else index)
        self.refresh(layout=True)

    def select(self, index: int) -> None:
        before, self.index = self.index, max(0, min(self.count - 1, index))
        self.refresh_line(before)
        self.refresh_line(self.index)
        self.call_after_refresh(self._reveal)
        if before != self.index:
            self.post_message(self.Moved(self.index))

    def _reveal(self) -> None:
        row = Region(0, self.index * self.row_height, 1, self.row_height)
        self.scroll_to_region(row, animate=False, immediate=True)

    def refresh_line(self, y: int) -> None:
        height = self.row_height
        self.refresh(Region(0, y * height - self.scroll_offset.y, self.size.width, height))

    def render_line(self, y: int) -> Strip:
        index, line = divmod(y + self.scroll_offset.y, self.row_height)
        width = self.scrollable_content_region.width
        if index >= self.count:
            return strip_of(self, Content())
        row = self._draw(index, width)
        if self.row_height > 1:
            row = [*row.split(), Content(), Content()][line]
        row = fit(row, width)
        if index == self.index and (self.has_focus or not self._hover):
            # A row's own colours are chosen for the backdrop, and are hard to read on this one.
            row = Content.styled(row.plain, picked(self))
        return strip_of(self, row)

    def action_move(self, by: int) -> None:
        self.select(self.index + by)

    def action_page(self, by: int) -> None:
        self.select(self.index + by * (self.size.height // self.row_height))

    def action_choose(self) -> None:
        if self.count:
            self.post_message(self.Chosen(self.index))

    def _row_at(self, event: events.MouseEvent) -> int | None:
        if (offset := event.get_content_offset(self)) is None:
            return None
        index = (offset.y + self.scroll_offset.y) // self.row_height
        return index if index < self.count else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._hover and (index := self._row_at(event)) not in (None, self.index):
            self.select(index or 0)

    def repeats_click(self, x: int) -> bool:
        return not self._hover

    def on_click(self, event: events.Click) -> None:
        if (index := self._row_at(event)) is not None:
            if self._hover or index == self.index:
                self.post_message(self.Chosen(index))
            self.select(index)


class FormRows(Rows):
    """A list among other controls: the arrows lead out of it at its ends."""

    def action_move(self, by: int) -> None:
        if self.index + by == -1:
            self.screen.focus_previous()
        elif self.index + by == self.count:
            self.screen.focus_next()
        else:
            super().action_move(by)


class HeadedRows(Rows, Generic[E]):
    """Entries, among which stand headings and empty lines. The cursor steps over those."""

    def __init__(self, draw: Callable[[E, int], Content], does: str) -> None:
        super().__init__(self._line, does=does)
        self.lines: Sequence[E | str] = ()
        self._draw_entry = draw

    @property
    def entry(self) -> E | None:
        line = self.lines[self.index] if self.lines else ""
        return None if isinstance(line, str) else line

    def list_lines(self, lines: Sequence[E | str], index: int | None = None) -> None:
        self.lines = lines
        self.fill(len(lines), index)

    def select(self, index: int) -> None:
        """Go to the first entry at or beyond `index`, as seen from the cursor."""
        places = [n for n, line in enumerate(self.lines) if not isinstance(line, str)] or [0]
        if index < self.index:
            super().select(max((n for n in places if n <= index), default=places[0]))
        else:
            super().select(min((n for n in places if n >= index), default=places[-1]))

    def _reveal(self) -> None:
        """An entry's heading comes into view with it."""
        self.scroll_to_region(
            Region(0, max(0, self.index - 1), 1, 2), animate=False, immediate=True
        )

    def _row_at(self, event: events.MouseEvent) -> int | None:
        index = super()._row_at(event)
        return None if index is None or isinstance(self.lines[index], str) else index

    def _line(self, index: int, width: int) -> Content:
        line = self.lines[index]
        return self.heading(line, width) if isinstance(line, str) else self._draw_entry(line, width)

    def heading(self, words: str, width: int) -> Content:
        return Content.styled(f" {words}", "bold $accent")
