"""The controls that forms are made of: buttons, rows of choices and cards, and text fields."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.keys import CHOOSE, DOWN, LEFT, RIGHT, UP, grouped
from inarow_tui.ui.sizes import is_compact
from inarow_tui.ui.text import FOCUSED, Line, fit, picked, spread

_MARGIN = 2
LABEL_WIDTH = 17
_THIN, _HEAVY = tuple("╭╮╰╯─│"), tuple("┏┓┗┛━┃")
FORM_BINDINGS = grouped(
    "choose a line",
    replace(UP, action="app.focus_previous"),
    replace(DOWN, action="app.focus_next"),
)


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

    @property
    def _names_key(self) -> bool:
        return self._key is not None and not is_compact(self.app.size)

    def _key_name(self) -> Content:
        if not (self._key and self._names_key):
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
        label = Content.styled(self.label if self._names_key else self.label.center(room), "bold")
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


Layout = dict[Any, Region]
"""The values that are on view together, and where each stands."""


class Choice(Widget, can_focus=True):
    """`Label  one [two] three`. Left and right go round the values, and a click takes one.

    The values fill as many lines as the stylesheet gives, one as a rule. If they need more, they
    come a page at a time between two arrows.
    """

    BINDINGS = [*grouped("change it", LEFT, RIGHT)]
    TURNS_WHEN_ALONE = True
    """Whether a click on a value that has a page to itself goes on to the next."""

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
        """Replace the values, without posting `Changed`."""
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

    @property
    def _arrow_width(self) -> int:
        """Beside cards, a phone has room for arrows as wide as a finger."""
        return 3 if self.size.height > 2 and is_compact(self.app.size) else 2

    def _pages(self) -> tuple[list[Layout], int]:
        """Every page, and the number of the one with the chosen value."""
        left, right, lines = self._label_width, self.size.width, max(1, self.size.height)
        pages = self._flow(left, right, lines)
        if len(pages) > 1:
            pages = self._flow(left + self._arrow_width, right - self._arrow_width, lines)
        return pages, next(n for n, page in enumerate(pages) if self.value in page)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        page = self._flow(self._label_width, width, len(self.options))[0]
        return max(area.bottom for area in page.values())

    def render(self) -> Content:
        pages, number = self._pages()
        lines = [self._heading(), *[Content()] * (self.size.height - 1)]
        arrows = (self.size.height - 1) // 2 if len(pages) > 1 else None
        inset = self._arrow_width - 2
        if arrows is not None:
            before = fit(lines[arrows], self._label_width + inset)
            lines[arrows] = before + Content.styled("‹", "$accent")
        for value, area in pages[number].items():
            for y, line in enumerate(self._lines_of(value, area), area.y):
                lines[y] = fit(lines[y], area.x) + line
        if arrows is not None:
            before = fit(lines[arrows], self.size.width - 1 - inset)
            lines[arrows] = before + Content.styled("›", "$accent")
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
        if found and (len(pages[number]) > 1 or not self.TURNS_WHEN_ALONE):
            self.choose(found[0])
        elif found or (len(pages) > 1 and place.x >= self.size.width - self._arrow_width):
            self.choose(next(iter(pages[(number + 1) % len(pages)])))
        elif len(pages) > 1 and 0 <= place.x - self._label_width < self._arrow_width:
            self.choose(next(reversed(pages[number - 1])))


class CardChoice(Choice):
    """A `Choice` whose values are cards as high as it is, which share out its width."""

    TURNS_WHEN_ALONE = False

    def __init__(
        self,
        options: Mapping[Any, str],
        value: Any,
        draw: Callable[[Any, int, int], Sequence[Content]],
        least_width: int,
        id: str | None = None,
    ) -> None:
        """`draw` gives the lines inside a value's card, for a width and a height."""
        super().__init__("", options, value, id=id, label_width=0)
        self._draw, self._least_width = draw, least_width

    def _flow(self, left: int, right: int, lines: int) -> list[Layout]:
        pages: list[dict[Any, int]] = [{}]
        for value, title in self.options.items():
            width = min(right - left, max(self._least_width, Content(title).cell_length + 4))
            if pages[-1] and sum(pages[-1].values()) + width > right - left:
                pages.append({})
            pages[-1][value] = width
        return [self._spread(widths, left, right, lines) for widths in pages]

    def _spread(self, widths: dict[Any, int], left: int, right: int, lines: int) -> Layout:
        """The cells that are left over go to the narrowest cards."""
        for _ in range(right - left - sum(widths.values())):
            widths[min(widths, key=widths.__getitem__)] += 1
        layout = {}
        for value, width in widths.items():
            layout[value] = Region(left, 0, width, lines)
            left += width
        return layout

    def _lines_of(self, value: Any, area: Region) -> list[Content]:
        chosen, width, height = value == self.value, area.width - 2, area.height - 2
        if width < 1 or height < 0:
            return []
        edge = "$accent" if chosen else "$muted" if area == self._pointed else "$faint"
        top_left, top_right, bottom_left, bottom_right, across, down = (
            _HEAVY if chosen and self.has_focus else _THIN
        )
        title = Content(f" {self.options[value]} ").truncate(width, ellipsis=True)
        title = title.stylize(self._style_of(value, area))
        before = (width - title.cell_length) // 2
        after = width - title.cell_length - before
        inside = [*self._draw(value, width, height), *[Content()] * height][:height]
        return [
            Content.assemble(
                (top_left + across * before, edge), title, (across * after + top_right, edge)
            ),
            *(Content.assemble((down, edge), fit(line, width), (down, edge)) for line in inside),
            Content.styled(bottom_left + across * width + bottom_right, edge),
        ]


class Field(Widget):
    """A label and a line to type in."""

    def __init__(
        self, label: str, value: str = "", hint: str = "", limit: int = 40, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._label = label
        self.input = Input(value, hint, max_length=limit, select_on_focus=False)
        self.input.cursor_blink = False  # Blinking would send bytes while idle.

    def compose(self) -> ComposeResult:
        yield Line(self._label)
        yield self.input
