"""The Connect Four board: a frame of round holes. Red discs are solid; yellow ones are rings."""

from dataclasses import dataclass
from math import sqrt

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size, clamp

from inarow.game import Player
from inarow.games.connect4 import HEIGHT, WIDTH, Connect4
from inarow_tui.boards.base import Board
from inarow_tui.boards.canvas import Canvas, Ink
from inarow_tui.boards.keys import board_bindings
from inarow_tui.boards.labels import label
from inarow_tui.boards.shapes import Patch, Sprite, cover, diamond, disc, drawn, ring

_FULL_DROP_SECONDS = 0.32
_SMALL_DISC = drawn("▂▆▇▇▆▂", "██████") + tuple(
    Patch(x, 2, glyph, True, 1 - cover(glyph)) for x, glyph in enumerate("▆▂▁▁▂▆")
)
_ASCII_DISCS = (
    (" .##. ", "######", " '##' "),
    (" .--. ", "(    )", " '--' "),
)


@dataclass(frozen=True)
class _Layout:
    """From the top: the lane in which a disc waits, a lip, six rows of holes and the base."""

    frame: Region
    hole_size: Size
    lane: int

    @classmethod
    def fitting(cls, size: Size) -> "_Layout":
        tall = max(1, min((size.height - 3) // HEIGHT, (size.width - WIDTH - 3) // (2 * WIDTH)))
        width, height = WIDTH * (2 * tall + 1) + 3, HEIGHT * tall + 2
        lane = clamp(size.height - height, 1, tall)
        top = (size.height - height - lane) // 2 + lane
        return cls(
            Region((size.width - width) // 2, top, width, height), Size(2 * tall, tall), lane
        )

    def hole(self, column: int, row: int) -> Region:
        width, height = self.hole_size
        x, y = self.frame.x + 2 + column * (width + 1), self.frame.bottom - 1 - (row + 1) * height
        return Region(x, y, width, height)

    def above(self, column: int) -> Region:
        x, _, width, _ = self.hole(column, 0)
        return Region(x, self.frame.y - self.lane, width, self.lane)


def _radius(area: Region) -> float:
    return area.height - max(0.35, area.height * 0.11)


def _round(area: Region, share: float = 1.0) -> Sprite:
    if area.height == 3 and share == 1:
        return _SMALL_DISC
    return disc(*area.size, share * _radius(area))


class Connect4Board(Board):
    BINDINGS = board_bindings(
        "choose a column", "drop a disc; or click", "drop in that column", vertical=False
    )
    game: Connect4

    def token(self, side: Player) -> Text:
        symbols = "#O" if self.look.ascii else "●◎"
        return Text(symbols[side], Style(color=self.palette.discs[side], bold=True))

    def places(self, size: Size) -> dict[int, Region]:
        layout = _Layout.fitting(size)
        return {
            column: layout.above(column).union(layout.hole(column, 0).grow((0, 1, 1, 0)))
            for column in range(WIDTH)
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        vertical = action == "step" and not parameters[0]
        return not vertical and super().check_action(action, parameters)

    def step(self, dx: int, dy: int) -> int:
        return clamp(int(self.cursor) + dx, 0, WIDTH - 1)

    def digit(self, number: int) -> int:
        return number - 1

    def motion_seconds(self) -> float:
        last = self._last_cell()
        return _FULL_DROP_SECONDS * sqrt((HEIGHT - last[1]) / HEIGHT) if last else 0.0

    def _last_cell(self) -> tuple[int, int] | None:
        column = self.picture.last_move
        if column is None:
            return None
        return column, self.game.height(self.picture.state, column) - 1

    def draw(self, canvas: Canvas) -> None:
        state, progress = self.picture.state, self.progress
        layout = _Layout.fitting(Size(canvas.width, canvas.height))
        discs = {
            (column, row): side
            for column in range(WIDTH)
            for row in range(HEIGHT)
            if (side := self.game.owner(state, column, row)) is not None
        }
        last, winning = self._last_cell(), self.game.winning_cells(state)
        if last in discs and progress < 1:
            column, row = last
            discs[column, HEIGHT - 1 - int((HEIGHT - row) * progress**2)] = discs.pop(last)
            last, winning = None, set()
        self._draw_frame(canvas, layout)
        for column in range(WIDTH):
            for row in range(HEIGHT):
                area, cell = layout.hole(column, row), (column, row)
                if cell in discs:
                    self._draw_disc(
                        canvas, area, discs[cell], bool(winning) and cell not in winning
                    )
                    if cell in winning or (cell == last and not winning):
                        self._draw_badge(canvas, area, discs[cell], winning=bool(winning))
                elif progress == 1 and row == self.game.height(state, column):
                    self._draw_landing(canvas, area, column)
                else:
                    self._draw_hole(canvas, area)
        if self.picture.playable:
            self._draw_waiting(canvas, layout.above(self.cursor))

    def _draw_frame(self, canvas: Canvas, layout: _Layout) -> None:
        palette, (x, y, width, height) = self.palette, layout.frame
        base = y + height - 1
        if palette.frame:
            canvas.fill(Region(x, y + 1, width, height - 2), palette.frame)
            canvas.write(x, y, "▗" + "▄" * (width - 2) + "▖", palette.frame)
            canvas.fill(Region(x - 1, base, width + 2, 1), palette.frame_base)
        else:
            rail, floor = "|=" if self.look.ascii else "│━"
            ink = palette.frame_base or palette.faint
            for line in range(y + 1, base):
                canvas.write(
                    x + 1, line, rail.ljust(layout.hole_size.width + 1) * WIDTH + rail, ink
                )
            canvas.write(x, base, floor * width, ink)
        for column in range(WIDTH):
            hole = layout.hole(column, 0)
            ink = palette.frame_text if palette.frame else palette.text
            canvas.centre(Region(hole.x, base, hole.width, 1), [f" {column + 1} "], ink, bold=True)

    def _draw_hole(self, canvas: Canvas, area: Region) -> None:
        if self.palette.frame:
            canvas.stamp(area, _round(area), None)
        else:
            canvas.centre(area, ["." if self.look.ascii else "·"], self.palette.faint)

    def _draw_disc(self, canvas: Canvas, area: Region, side: Player, shaded: bool = False) -> None:
        palette = self.palette
        ink = (palette.disc_shades if shaded and palette.disc_shades else palette.discs)[side]
        self._draw_piece(canvas, area, side, ink)

    def _draw_piece(self, canvas: Canvas, area: Region, side: Player, ink: Ink) -> None:
        if area.height < 3 and (self.look.ascii or area.height == 1):
            canvas.fill(area, None)
            canvas.centre(area, [self.token(side).plain], ink)
        elif self.look.ascii and area.height == 3:
            canvas.stamp(area, drawn(*_ASCII_DISCS[side]), ink)
        elif self.look.ascii:
            radius = _radius(area)
            shape = ring(*area.size, radius, radius / 2) if side else _round(area)
            canvas.stamp(area, shape, ink, self.token(side).plain)
        else:
            canvas.stamp(area, _round(area), ink)
            if side is Player.SECOND:
                canvas.stamp(area, _round(area, 0.42), None)

    def _draw_badge(self, canvas: Canvas, area: Region, side: Player, *, winning: bool) -> None:
        """The sign on each disc of a winning line, or else on the last one played."""
        palette = self.palette
        ink = palette.shine if palette.shine and side is Player.FIRST else palette.text
        if palette.frame and side is Player.SECOND and 3 <= area.height <= 5:
            # A ring's hole is too small to hold a sign, so the sign takes its place.
            canvas.fill(area, palette.frame)
            canvas.stamp(area, _round(area), palette.discs[side])
            ink = palette.frame_base
        if self.look.ascii or area.height < 3:
            canvas.centre(area, ["**" if winning else "<>"], palette.text, bold=True)
        elif palette.shine and (winning or area.height > 5) and area.height > 3:
            reach = _radius(area) * (0.55 if winning else 0.3)
            canvas.stamp(
                area,
                diamond(*area.size, reach),
                ink if area.height <= 5 or not winning else palette.shine,
            )
        elif area.height % 2:
            canvas.centre(area, ["★★" if winning else "◀▶"], ink)
        else:
            canvas.centre(area, ["★★", "★★"] if winning else ["◢◣", "◥◤"], ink)

    def _draw_landing(self, canvas: Canvas, area: Region, column: int) -> None:
        picture, palette = self.picture, self.palette
        side = self.game.turn(picture.state)
        ghost = picture.playable and column == self.cursor
        if not ghost or column in picture.scores or column == picture.hint:
            self._draw_hole(canvas, area)
        elif palette.disc_ghosts:
            self._draw_piece(canvas, area, side, palette.disc_ghosts[side])
        else:
            self._draw_hole(canvas, area)
            texture = ":" if self.look.ascii else "░"
            canvas.stamp(area, _round(area, 0.6), palette.discs[side], texture)
        inside = area.shrink((1, 1, 1, 1)) if area.height > 2 else area
        label(canvas, inside, picture, column, palette)

    def _draw_waiting(self, canvas: Canvas, area: Region) -> None:
        side = self.game.turn(self.picture.state)
        if area.height >= 3:
            margin = area.width // 2 - area.height
            self._draw_disc(canvas, area.shrink((0, margin, 0, margin)), side)
        else:
            arrow = "\\/" if self.look.ascii else "◥◤"
            tip = Region(area.x, area.bottom - 1, area.width, 1)
            canvas.centre(tip, [arrow], self.palette.discs[side])
