"""Noughts and crosses at any size, and what the two boards that use them share."""

from collections.abc import Mapping
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from inarow.game import Player
from inarow_tui.boards.base import Board
from inarow_tui.boards.canvas import Canvas, Ink
from inarow_tui.boards.shapes import Sprite, cross, drawn, ring

SMALL_MARKS = {
    2: (("▀▄▀", "▀ ▀"), ("▟▀▙", "▝▀▘")),
    3: (("▀▄ ▄▀", " ▄▀▄ ", "▀   ▀"), ("▗▛▀▜▖", "▜▖ ▗▛", " ▀▀▀ ")),
}
"""By height. Each is half a row short of it, so that marks in neighbouring rows do not touch."""
_SMALL_GHOST = {
    2: (("╲╱", "╱╲"), ("╭─╮", "╰─╯")),
    3: (("╲ ╱", " ╳ ", "╱ ╲"), ("╭───╮", "│   │", "╰───╯")),
}
_ASCII = (("\\ /", " X ", "/ \\"), (".---.", "|   |", "'---'"))


def _centred(rows: tuple[str, ...], width: int, height: int) -> Sprite:
    return drawn(*[""] * ((height - len(rows)) // 2), *(row.center(width) for row in rows))


def _large(side: Player, width: int, height: int) -> Sprite:
    radius = min(width / 2, height) * 0.8
    stroke = max(1.0, radius * 0.36)
    if side is Player.FIRST:
        return cross(width, height, radius * 0.94, stroke)
    return ring(width, height, radius, stroke)


class MarksBoard(Board):
    """A board of noughts and crosses, on which digits name the places of a square."""

    MARKS: ClassVar[Mapping[int, tuple[tuple[str, ...], ...]]] = SMALL_MARKS

    def token(self, side: Player) -> Text:
        return Text("XO"[side], Style(color=self.palette.marks[side], bold=True))

    def place_of(self, number: int) -> int:
        """The place of a three-by-three square that a digit names."""
        row, column = divmod(number - 1, 3)
        return 3 * (2 - row if self.look.numpad else row) + column

    def digit_of(self, place: int) -> str:
        # Turning the rows over twice gives them back, so one mapping serves both ways.
        return str(self.place_of(place + 1) + 1)

    def draw_mark(
        self, canvas: Canvas, area: Region, side: Player, ink: Ink, texture: str = ""
    ) -> None:
        width, height = area.size
        if height == 1 or (self.look.ascii and height == 2):
            letter = "xo" if texture else "XO"
            canvas.centre(area, [letter[side]], ink, bold=not texture)
        elif self.look.ascii and height <= 4:
            canvas.stamp(area, _centred(_ASCII[side], width, height), ink, texture)
        elif height in SMALL_MARKS:
            rows = (_SMALL_GHOST[height] if texture else self.MARKS[height])[side]
            canvas.stamp(area, _centred(rows, width, height), ink)
        else:
            texture = texture or ("XO"[side] if self.look.ascii else "")
            canvas.stamp(area, _large(side, width, height), ink, texture)

    def draw_ghost(self, canvas: Canvas, area: Region) -> None:
        side = self.game.turn(self.picture.state)
        if self.palette.ghosts:
            self.draw_mark(canvas, area, side, self.palette.ghosts[side])
        else:
            texture = ":" if self.look.ascii else "░"
            self.draw_mark(canvas, area, side, self.palette.marks[side], texture)

    def draw_cursor(self, canvas: Canvas, area: Region) -> None:
        if area.height == 1:
            canvas.corners(area, "[][]", self.palette.cursor)
        else:
            canvas.corners(area, "[][]" if self.look.ascii else "┏┓┗┛", self.palette.cursor)

    def draw_owned(
        self, canvas: Canvas, area: Region, side: Player, *, winning: bool, tinted: bool
    ) -> None:
        """A mark that is cut out of a solid tile if `winning`."""
        ink = self.palette.marks[side]
        if winning:
            canvas.fill(area, ink)
        elif tinted:
            canvas.fill(area, self.palette.washes[side])
        self.draw_mark(canvas, area, side, None if winning else ink)
