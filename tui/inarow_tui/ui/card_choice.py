"""A row of cards, of which one is chosen."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from textual.content import Content
from textual.geometry import Region

from inarow_tui.ui.choice import Choice, Layout
from inarow_tui.ui.text import fit

_THIN, _HEAVY = tuple("╭╮╰╯─│"), tuple("┏┓┗┛━┃")


class CardChoice(Choice):
    """A `Choice` whose values are cards as high as it is, which share out its width."""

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
