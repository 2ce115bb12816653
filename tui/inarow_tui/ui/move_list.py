"""The numbered moves of a game, in two columns. A click picks one."""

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

_NUMBER_WIDTH = 4
_CONTEXT_ROWS = 2
_Cell = tuple[str, tuple[str, str] | str, bool]
"""A move, its sign with a style, and whether it is selected."""


class MoveList(ScrollView, can_focus=False):
    @dataclass
    class Picked(Message):
        ply: int
        """The number of moves up to and including the one that was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Moves"
        self._rows: list[dict[int, int]] = []
        self._words: list[str] = []
        self._marks: Mapping[int, tuple[str, str]] = {}
        self._start = ""
        self._ply = 0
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
        self.virtual_size = Size(0, len(self._rows))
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
        """Two cells are left over, so that the selection stands clear of the scrollbar."""
        return max(1, (self.size.width - _NUMBER_WIDTH - 2) // 2)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._line.cache_clear()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        if y >= len(self._rows):
            return self._line(min(y, 1), (), self.size.width)
        plies = map(self._rows[y].get, (0, 1))
        cells = tuple(
            (self._words[ply - 1], self._marks.get(ply, ""), ply == self._ply) if ply else None
            for ply in plies
        )
        return self._line(y, cells, self.size.width)

    def _draw(self, y: int, cells: tuple[_Cell | None, ...], width: int) -> Strip:
        """A line. It depends on its arguments alone, since each move would redraw them all."""
        if not cells:
            return strip_of(self, Content.styled(" None yet" if y == 0 else "", "$muted"))
        parts = [fit(f"{y + 1}.", _NUMBER_WIDTH, "$muted", right=True)]
        if cells[0] is None and y == 0:  # From a board on which the second side is to move.
            cells = (("", ("…", "$muted"), False), cells[1])
        for word, mark, selected in (cell or ("", "", False) for cell in cells):
            text = Content.assemble(f" {word}", mark)
            parts.append(fit(text, self._column_width, picked(self) if selected else ""))
        return strip_of(self, Content().join(parts))

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) is None:
            return
        if (y := at.y + self.scroll_offset.y) < len(self._rows):
            row = self._rows[y]
            side = 1 if at.x >= _NUMBER_WIDTH + self._column_width else 0
            self.post_message(self.Picked(row.get(side) or max(row.values())))
