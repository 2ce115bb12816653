"""The Connect Four board: a frame of round holes, behind which the discs fall."""

from functools import lru_cache
from math import sqrt
from string import ascii_lowercase
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.geometry import Region, Size, clamp

from inarow.game import Player
from inarow.games.connect4 import Connect4
from inarow_tui.boards.base import LINE_SECONDS, board_bindings
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.cells import CellBoard
from inarow_tui.boards.discs import disc_tile, disc_tokens, falling_tile, loose_disc
from inarow_tui.boards.picture import Place
from inarow_tui.boards.spots import Spot
from inarow_tui.ui.keys import DOWN, UP

_FULL_DROP_SECONDS = 0.32
_RAIL = 2
"""The frame's width at each side, which has room for a row's number."""


class _Layout(NamedTuple):
    """From the top: the lane in which a disc waits, a lip, the holes and the base."""

    holes: Region
    hole_size: Size
    lane: int

    def hole(self, column: int, row: int) -> Region:
        width, height = self.hole_size
        return Region(
            self.holes.x + column * width, self.holes.bottom - (row + 1) * height, width, height
        )


@lru_cache(maxsize=8)
def _layout(size: Size, columns: int, rows: int) -> _Layout:
    tall = max(1, min((size.height - 2) // rows, ((size.width - 2 * _RAIL) // columns - 1) // 2))
    if tall > 4 and size.height - rows * tall - 2 < tall // 2:
        tall -= 1  # For a lane in which the waiting disc can be seen.
    width, height = columns * (2 * tall + 1), rows * tall
    lane = clamp(size.height - height - 2, 0, tall)
    top = (size.height - height - 2 - lane) // 2 + lane + 1
    holes = Region((size.width - width) // 2, top, width, height)
    return _Layout(holes, Size(2 * tall + 1, tall), lane)


class Connect4Board(CellBoard):
    BINDINGS = [
        *board_bindings(
            "choose a column", "drop a disc; or click", "drop in that column", vertical=False
        ),
        Binding(UP.key, "step(0, -1)", show=False, system=True),
        Binding(DOWN.key, "step(0, 1)", show=False, system=True),
    ]
    """Up and down work only on a draft, so they have no id, and no line in a match's help."""
    game: Connect4

    def tokens(self) -> str:
        return disc_tokens(self.palette)

    def token(self, side: Player) -> Text:
        return Text(self.tokens()[side], Style(color=self.palette.disc_inks[side], bold=True))

    @property
    def good_width(self) -> int:
        """For holes of three rows, the smallest that are round."""
        return 7 * self.game.width + 2 * _RAIL if self.game.height <= 6 else 0

    def rows_taken(self, size: Size) -> int:
        return self.places(size)[0].height

    def _layout(self, size: Size) -> _Layout:
        return _layout(size, self.game.width, self.game.height)

    def areas(self, size: Size) -> dict[Place, Region]:
        layout = self._layout(size)
        return {place: layout.hole(*place) for place in self.diagram.owners}

    def places(self, size: Size) -> dict[int, Region]:
        layout = self._layout(size)
        top, height = layout.holes.y - 1 - layout.lane, layout.holes.height + layout.lane + 2
        return {
            column: Region(layout.hole(column, 0).x, top, layout.hole_size.width, height)
            for column in range(self.game.width)
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        vertical = action == "step" and not parameters[0]
        return (self.editing or not vertical) and super().check_action(action, parameters)

    def step(self, dx: int, dy: int) -> int:
        return clamp(int(self.cursor) + dx, 0, self.game.width - 1)

    def digit(self, number: int) -> int:
        return number - 1

    def _drop_seconds(self) -> float:
        last, rows = self.diagram.last_cell(self.picture.last_move), self.game.height
        return _FULL_DROP_SECONDS * sqrt((rows - last[1]) / rows) if last else 0.0

    def _line(self) -> list[Place]:
        return [] if self.legal else sorted(self.game.winning_cells(self.picture.state))

    def motion_seconds(self) -> float:
        return self._drop_seconds() + (LINE_SECONDS if self._line() else 0)

    def draw(self, canvas: Canvas) -> None:
        layout, palette = self._layout(Size(canvas.width, canvas.height)), self.palette
        spots, elapsed, drop = self.spots(), self.motion.elapsed, self._drop_seconds()
        self.light_line(spots, self._line(), elapsed - drop)
        self._draw_frame(canvas, layout)
        for place, spot in spots.items():
            if spot.cursor and self.editing:
                spot = spot._replace(open=True)
            canvas.paste(*layout.hole(*place).offset, disc_tile(spot, layout.hole_size, palette))
        if elapsed < drop:
            self._draw_fall(canvas, layout, elapsed / drop)
        if self.picture.playable and not self.editing:
            self._draw_waiting(canvas, layout)

    def _draw_frame(self, canvas: Canvas, layout: _Layout) -> None:
        palette, named = self.palette, self.picture.names_cells
        frame = layout.holes.grow((0, _RAIL, 0, _RAIL))
        x, top, width, base = frame.x, frame.y - 1, frame.width, frame.bottom
        framed = palette.frame is not None and layout.hole_size.height > 1
        if framed:
            canvas.fill(frame, palette.frame)
            lip = "▟" + "█" * (width - 2) + "▙" if named else " " + "▄" * (width - 2)
            canvas.write(x, top, lip, palette.frame)
            canvas.fill(Region(x - 1, base, width + 2, 1), palette.frame_base)
        else:
            rail, floor = "|=" if palette.ascii else "┃━"
            ink = palette.frame_base or palette.muted
            for y in frame.line_range:
                canvas.write(x + 1, y, rail.ljust(width - 3) + rail, ink)
            canvas.write(x, base, floor * width, ink)
        ink = palette.frame_text if framed else palette.text
        for column in range(self.game.width):
            middle = layout.hole(column, 0).x + layout.hole_size.width // 2
            canvas.write(middle - 1, base, f" {column + 1} ", ink, bold=True)
            if named:
                canvas.write(middle, top, ascii_lowercase[column], ink)
        for row in range(self.game.height if named else 0):
            y = layout.hole(0, row).y + (layout.hole_size.height - 1) // 2
            canvas.write(x + framed, y, str(row + 1), ink)

    def _draw_fall(self, canvas: Canvas, layout: _Layout, progress: float) -> None:
        """Show the last disc on its way down, in place of where it will rest."""
        last = self.diagram.last_cell(self.picture.last_move)
        if last is None or (side := self.diagram.owners[last]) is None:
            return
        size, palette = layout.hole_size, self.palette
        start = layout.holes.y - size.height + 1
        y = start + int((layout.hole(*last).y - start) * progress**2)
        for row in range(last[1], self.game.height):
            hole = layout.hole(last[0], row)
            if abs(y - hole.y) < size.height:
                canvas.paste(*hole.offset, falling_tile(side, y - hole.y, size, palette))
            else:
                canvas.paste(*hole.offset, disc_tile(Spot(), size, palette))

    def _draw_waiting(self, canvas: Canvas, layout: _Layout) -> None:
        """The next disc, above its column: as much of it as the lane has room for."""
        side, size = self.game.turn(self.picture.state), layout.hole_size
        x, lip = layout.hole(self.cursor, 0).x, layout.holes.y - 1
        disc = loose_disc(side, size, self.palette)
        into_lip = layout.lane < size.height and not self.picture.names_cells
        lane = Canvas(size.width, layout.lane + into_lip)
        lane.paste(0, 0, disc)
        if into_lip and self.palette.frame and size.height > 1:
            lane.write(0, layout.lane, "▄" * size.width, self.palette.frame)
        canvas.paste(x, lip - layout.lane, lane)
