"""Working the app as on a phone: by taps alone, on a screen that must be whole at each of them."""

import asyncio
import re

from textual import events
from textual.widget import Widget

from inarow_tui.boards import Board
from inarow_tui.ui.form import Action, Choice
from inarow_tui.ui.text import Line
from tests.tui.user import User, until
from tests.tui.walk import mouse

PHONE = (40, 24)
_MEANT_ELLIPSIS = re.compile(r"ing…|game…| …")


class Phone(User):
    """Its taps take the terminal's own way into the app, and no mouse moves before them."""

    clock = 0.0

    async def tap_at(self, x, y, after=1.0):
        self.clock += after
        for kind in events.MouseDown, events.MouseUp:
            event = mouse(kind, x, y)
            event.time = self.clock
            self.app.post_message(event)
        await asyncio.sleep(0)
        while self.app.message_queue_size or self.app.input_queue.busy:
            await asyncio.sleep(0.001)
        await self.app.screen.wait_for_refresh()

    async def tap(self, text):
        await self.find(text)
        await self.is_whole()
        await self.tap_at(*await self.find(text))

    async def tap_bar(self, words):
        await until(lambda: words in self.bar, lambda: f"{words!r} is not in\n{self.text}")
        await self.is_whole()
        await self.tap_at(self.bar.index(words), self.app.size.height - 1)

    async def from_menu(self, words):
        await self.tap_bar("menu")
        await self.tap(words)

    async def tap_move(self, name, after=1.0):
        board = self.app.screen.board
        # A press on the bare board makes no click if its columns cover it before the release.
        await until(lambda: sum(part.size.width for part in board.children) == board.size.width > 0)
        move = board.game.parse_move(name) if isinstance(name, str) else name
        await self.is_whole()
        area = board.places(board.size)[move].translate(board.region.offset)
        await self.tap_at(area.x + area.width // 2, area.y + area.height // 2, after)

    @property
    def bar(self):
        return self.text.rpartition("\n")[2]

    async def is_whole(self):
        """Fails unless that holds once the screen has been laid out."""
        await until(lambda: not self._cut_off(), lambda: f"{self._cut_off()} in\n{self.text}", 5)

    def _cut_off(self):
        """Text that is cut short, and whatever is out of view and cannot be scrolled to."""
        screen = self.app.screen
        cut = re.findall(r"needs more room|\S*…", _MEANT_ELLIPSIS.sub("", self.text))
        for widget in screen.query(Widget):
            parents = widget.ancestors[:-1]
            if not widget.region or any(parent.show_vertical_scrollbar for parent in parents):
                continue
            is_clipped = screen.find_widget(widget).visible_region != widget.region
            if isinstance(widget, Line | Action | Choice | Board) and is_clipped:
                cut.append(widget)
            if isinstance(widget, Board):
                canvas, areas = widget.size.region, widget.click_areas(widget.size)
                cut += [area for area in areas if not canvas.contains_region(area)]
        return cut
