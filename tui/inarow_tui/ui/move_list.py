"""The numbered moves of a game, in two columns. Each has a number of its own, as in a review."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from inarow import Match
from inarow_tui.ui.text import fit, picked, strip_of

_CONTEXT_ROWS = 2
_Cell = tuple[int, str, tuple[str, str] | str, str]
"""A move's number, the move, its sign with a style, and the style of the whole."""


class MoveList(ScrollView, can_focus=False):
    @dataclass
    class Picked(Message):
        ply: int
        """The number of moves up to and including the one that was clicked."""

    @dataclass
    class Pointed(Message):
        ply: int | None
        """As in `Picked`, for the move under the mouse, if any."""

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Moves"
        self._rows: list[dict[int, int]] = []
        self._words: list[str] = []
        self._marks: Mapping[int, tuple[str, str]] = {}
        self._start = ""
        self._ply = 0
        self._pointed: int | None = None
        self._line = lru_cache(maxsize=256)(self._draw)

    def show(
        self, match: Match, ply: int, marks: Mapping[int, tuple[str, str]] | None = None
    ) -> None:
        """`marks` puts a sign, in a style, after the move that ends at a ply."""
        words, marks = list(match.notation), marks or {}
        if (match.start, words, ply, marks) == (self._start, self._words, self._ply, self._marks):
            return
        self._start = match.start
        self._words, self._ply, self._marks, self._rows = words, ply, marks, []
        for number, state in enumerate(match.states[:-1], 1):
            side = match.game.turn(state)
            if not self._rows or max(self._rows[-1]) >= side:
                self._rows.append({})
            self._rows[-1][side] = number
        size = Size(0, len(self._rows))
        if max(size.height, self.virtual_size.height) <= self.size.height:
            # Nothing scrolls, so the screen is spared a new layout and a whole repaint.
            self.set_reactive(MoveList.virtual_size, size)
        else:
            self.virtual_size = size
        self.refresh()
        self.call_after_refresh(self._reveal)

    def on_resize(self) -> None:
        self.call_after_refresh(self._reveal)

    def _reveal(self) -> None:
        y = next((y for y, row in enumerate(self._rows) if self._ply in row.values()), 0)
        around = min(_CONTEXT_ROWS, max(0, self.size.height - 1) // 2)
        self.scroll_to_region(
            Region(0, y - around, 1, 2 * around + 1), animate=False, immediate=True
        )

    @property
    def _column_width(self) -> int:
        """A cell is left over for the scrollbar."""
        return max(1, (self.size.width - 1) // 2)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._line.cache_clear()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        row = self._rows[y] if y < len(self._rows) else {}
        cells = tuple(self._cell(row[side]) if side in row else None for side in (0, 1))
        return self._line(cells, y == 0, self.size.width)

    def _cell(self, ply: int) -> _Cell:
        style = "on $surface" if ply == self._pointed else ""
        if ply == self._ply:
            style = picked(self)
        return ply, self._words[ply - 1], self._marks.get(ply, ""), style

    def _draw(self, cells: tuple[_Cell | None, ...], top: bool, width: int) -> Strip:
        """A line. It depends on its arguments alone, since each move would redraw them all."""
        if top and not any(cells):
            return strip_of(self, Content.styled(" None yet", "$muted"))
        columns = []
        for cell in cells:
            text, style = Content(), ""
            if cell:
                number, word, mark, style = cell
                text = Content.assemble((f"{number:2}. ", "not bold $muted"), word, mark)
            margin = 1 if self._column_width > max(11, text.cell_length) else 0
            columns.append(fit(text.pad_left(margin), self._column_width, style))
        return strip_of(self, Content().join(columns))

    def _ply_at(self, event: events.MouseEvent) -> int | None:
        at = event.get_content_offset(self)
        if at is None or (y := at.y + self.scroll_offset.y) >= len(self._rows):
            return None
        return self._rows[y].get(1 if at.x >= self._column_width else 0)

    def _point(self, ply: int | None) -> None:
        if ply != self._pointed:
            self._pointed = ply
            self.refresh()
            self.post_message(self.Pointed(ply))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(self._ply_at(event))

    def on_leave(self) -> None:
        self._point(None)

    def on_click(self, event: events.Click) -> None:
        if ply := self._ply_at(event):
            self.post_message(self.Picked(ply))
