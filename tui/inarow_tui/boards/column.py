"""An upright strip of a board.

Textual resends a changed line from its widget's left edge. With a widget for each column of moves,
a cursor move sends the two cells and not all that lies to their left.
"""

from collections.abc import Callable

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from inarow_tui.boards.canvas import Canvas, Cell

_MAX_CACHED_LINES = 256


class BoardColumn(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "BoardColumn { width: 0; height: 1fr; }"

    def __init__(self, canvas: Callable[[], Canvas], strip: Callable[[int, slice], Strip]) -> None:
        super().__init__()
        self.span = slice(0, 0)
        self._canvas = canvas
        self._strip = strip
        self._cache: dict[tuple[Cell, ...], Strip] = {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._cache.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Every frame asks every column for all its lines, so a line is known by its cells."""
        if len(self._cache) > _MAX_CACHED_LINES:
            self._cache.clear()
        rows, strips = self._canvas().rows, []
        for y in crop.line_range[: max(0, len(rows) - crop.y)]:
            cells = tuple(rows[y][self.span])
            if (strip := self._cache.get(cells)) is None:
                strip = self._cache[cells] = self._filtered(self._strip(y, self.span))
            whole = not crop.x and crop.width == len(cells)
            strips.append(strip if whole else strip.crop_extend(crop.x, crop.right, None))
        return strips

    def _filtered(self, strip: Strip) -> Strip:
        for each in self.get_line_filters():
            strip = strip.apply_filter(each, self.screen.styles.background)
        return strip
