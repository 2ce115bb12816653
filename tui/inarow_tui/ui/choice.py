"""A row of visible choices, of which one is chosen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.widget import Widget

from inarow_tui.ui.keys import LEFT, RIGHT, grouped
from inarow_tui.ui.text import FOCUSED, fit, picked

LABEL_WIDTH = 17
_ARROW_WIDTH = 2
NEXT_VALUE = Binding("space", "turn(1)", id="next_value", tooltip="the next value of a choice")

Layout = dict[Any, Region]
"""The values that are on view together, and where each stands."""


class Choice(Widget, can_focus=True):
    """`Label  one [two] three`. Left and right go round the values, and a click takes one.

    The values fill as many lines as the stylesheet gives, one as a rule. If they need more, they
    come a page at a time between two arrows.
    """

    BINDINGS = [*grouped("change it", LEFT, RIGHT, NEXT_VALUE)]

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
        self._pointed: Region | None = None
        self.offer(options, value)

    def offer(self, options: Mapping[Any, str], value: Any) -> None:
        """Put up these values, with no word to the screen."""
        self.options = dict(options)
        self.value = value if value in options else next(iter(options))
        self.refresh(layout=self.styles.auto_dimensions)

    def choose(self, value: Any) -> None:
        if value != self.value:
            self.value = value
            self.refresh()
            self.post_message(self.Changed(self))

    def action_turn(self, by: int) -> None:
        values = list(self.options)
        self.choose(values[(values.index(self.value) + by) % len(values)])

    def _flow(self, left: int, right: int, lines: int) -> list[Layout]:
        pages: list[Layout] = [{}]
        x, y = left, 0
        for value, words in self.options.items():
            width = max(0, min(Content(words).cell_length + 2, right - left))
            if x + width > right and x > left:
                x, y = left, y + 1
            if y == lines:
                pages.append({})
                y = 0
            pages[-1][value] = Region(x, y, width, 1)
            x += width
        return pages

    def _pages(self) -> tuple[list[Layout], int]:
        """Every page, and the number of the one with the chosen value."""
        left, right, lines = self._label_width, self.size.width, max(1, self.size.height)
        pages = self._flow(left, right, lines)
        if len(pages) > 1:
            pages = self._flow(left + _ARROW_WIDTH, right - _ARROW_WIDTH, lines)
        return pages, next(n for n, page in enumerate(pages) if self.value in page)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        page = self._flow(self._label_width, width, len(self.options))[0]
        return max(area.bottom for area in page.values())

    def render(self) -> Content:
        pages, number = self._pages()
        lines = [self._heading(), *[Content()] * (self.size.height - 1)]
        arrows = (self.size.height - 1) // 2 if len(pages) > 1 else None
        if arrows is not None:
            lines[arrows] = fit(lines[arrows], self._label_width) + Content.styled("‹", "$accent")
        for value, area in pages[number].items():
            for y, line in enumerate(self._lines_of(value, area), area.y):
                lines[y] = fit(lines[y], area.x) + line
        if arrows is not None:
            lines[arrows] = fit(lines[arrows], self.size.width - 1) + Content.styled("›", "$accent")
        return Content("\n").join(lines)

    def _lines_of(self, value: Any, area: Region) -> list[Content]:
        return [fit(f" {self.options[value]}", area.width, self._style_of(value, area))]

    def _heading(self) -> Content:
        """The label. A pointer shows the focus where colour cannot."""
        if not self.has_focus:
            return fit(self.label, self._label_width, "$muted")
        label = fit(self.label, self._label_width - 1, "bold")
        return fit(label + Content.styled("▸", "$accent"), self._label_width)

    def _style_of(self, value: Any, area: Region) -> str:
        if value == self.value:
            return FOCUSED if self.has_focus else picked(self)
        return "$foreground on $surface" if area == self._pointed else "$muted"

    def _value_at(self, place: Offset | None) -> tuple[Any, Region] | None:
        pages, number = self._pages()
        under = (item for item in pages[number].items() if place and item[1].contains_point(place))
        return next(under, None)

    def _point(self, area: Region | None) -> None:
        if area != self._pointed:
            self._pointed = area
            self.refresh()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        found = self._value_at(event.get_content_offset(self))
        self._point(found[1] if found else None)

    def on_leave(self) -> None:
        self._point(None)

    def repeats_click(self, x: int) -> bool:
        return True

    def on_click(self, event: events.Click) -> None:
        if (place := event.get_content_offset(self)) is None:
            return
        pages, number = self._pages()
        found = self._value_at(place)
        if found and len(pages[number]) > 1:
            self.choose(found[0])
        elif found or (len(pages) > 1 and place.x >= self.size.width - _ARROW_WIDTH):
            self.choose(next(iter(pages[(number + 1) % len(pages)])))
        elif len(pages) > 1 and 0 <= place.x - self._label_width < _ARROW_WIDTH:
            self.choose(next(reversed(pages[number - 1])))
