"""A clickable board for a game that describes its `Grid`. One that does not fit is a list."""

from functools import cached_property
from typing import NamedTuple, cast

from textual import events
from textual.geometry import Region, Size

from inarow import Cell, Game, Grid, Player
from inarow.game import Move
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.labels import label
from inarow_tui.boards.listed import ListBoard, plain
from inarow_tui.terminal.look import Look
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.keys import CHOOSE

_TALLEST_CELL = 7
_CAPTION_ROWS = 2
_BUTTON_ROWS = 2
_BUTTON_MARGIN = 10
"""Room in a button for the cursor and a score."""


class _Tile(NamedTuple):
    cell: Cell
    area: Region
    shade: int


class _Layout(NamedTuple):
    caption: Region
    tiles: list[_Tile]
    buttons: dict[Move, Region]


class GridBoard(ListBoard):
    def __init__(self, game: Game, look: Look) -> None:
        self._drawn_at: dict[Move, Region] = {}
        super().__init__(game, look)

    @cached_property
    def grid(self) -> Grid | None:
        with self._guard():
            return self.game.grid(self.picture.state)
        return None

    def position_changed(self) -> None:
        self.__dict__.pop("grid", None)
        before = self._drawn_at.get(self.cursor)
        super().position_changed()
        if before and self._layout(self.size) and (places := self.places(self.size)):
            self.cursor = min(places, key=lambda move: _distance(before, places[move]))

    def _layout(self, size: Size) -> _Layout | None:
        if not isinstance(self.grid, Grid):
            return None
        rows, columns = len(self.grid.rows), max(map(len, self.grid.rows))
        above = _CAPTION_ROWS if self.lines else 0
        room = size.height - above - _BUTTON_ROWS
        height = min(_TALLEST_CELL, room // rows, (size.width // columns - 1) // 2)
        if height < 1:
            return None
        width = 2 * height + 1 + (size.width // columns > 2 * height + 1 and height > 3)
        if height == 1 and size.width >= 5 * columns and rows < columns:
            width = 5
        left, top = (size.width - columns * width) // 2, above + (room - rows * height + 1) // 2
        tiles = [
            _Tile(cell, Region(left + x * width, top + y * height, width, height), (x + y) % 2)
            for y, row in enumerate(self.grid.rows)
            for x, cell in enumerate(row)
            if cell is not None
        ]
        placed = {tile.cell.move for tile in tiles} - {None}
        spare = {m: len(word) + _BUTTON_MARGIN for m, word in self.words.items() if m not in placed}
        x = (size.width - sum(spare.values()) - len(spare) + 1) // 2
        if x < 0:
            return None
        buttons = {}
        for move, length in spare.items():
            buttons[move] = Region(x, min(top + rows * height + 1, size.height - 1), length, 1)
            x += length + 1
        return _Layout(Region(0, top - above, size.width, above), tiles, buttons)

    def _offers(self, cell: Cell) -> bool:
        return cell.move is not None and cell.move in self.words

    def places(self, size: Size) -> dict[Move, Region]:
        """In reading order. A move that several cells play stands at the first of them."""
        if (layout := self._layout(size)) is None:
            return super().places(size)
        places: dict[Move, Region] = {}
        for cell, area, _ in layout.tiles:
            if self._offers(cell):
                places.setdefault(cell.move, area)
        return places | layout.buttons

    def step(self, dx: int, dy: int) -> Move:
        """Left and right go in reading order, so that every move can be reached."""
        places = self.places(self.size)
        if self._layout(self.size) is None or self.cursor not in places:
            return super().step(dx, dy)
        if dx:
            moves = list(places)
            return moves[(moves.index(self.cursor) + dx) % len(moves)]
        here = places[self.cursor]
        ahead = [move for move, area in places.items() if (area.y - here.y) * dy > 0]
        return min(ahead, key=lambda move: _distance(here, places[move]), default=self.cursor)

    def _point_at(self, event: events.MouseEvent) -> bool:
        point, layout = event.screen_offset - self.content_region.offset, self._layout(self.size)
        for cell, area, _ in layout.tiles if layout else ():
            if area.contains(*point) and self._offers(cell):
                if cell.move != self.cursor:
                    self.cursor = cell.move
                    self.redraw()
                return True
        return super()._point_at(event)

    def explain(self) -> str:
        if self.cursor not in self.words:
            return ""
        score = self.picture.scores.get(self.cursor)
        key = cast(BaseApp, self.app).keymap.name(CHOOSE)
        return f"{key} plays {self.words[self.cursor]}" + (f" ({score})" if score else "")

    def draw_position(self, canvas: Canvas, size: Size) -> None:
        if (layout := self._layout(size)) is None:
            super().draw_position(canvas, size)
            return
        canvas.centre(layout.caption, self.lines[:_CAPTION_ROWS], self.palette.text, bold=True)
        self._drawn_at = self.places(size)
        for tile in layout.tiles:
            self._draw_tile(canvas, tile)
        for move, area in layout.buttons.items():
            self.draw_button(canvas, area, move)

    def _draw_tile(self, canvas: Canvas, tile: _Tile) -> None:
        picture, palette, (cell, area, shade) = self.picture, self.palette, tile
        offered = self._offers(cell)
        pointed = picture.playable and offered and cell.move == self.cursor
        if palette.tiles:
            shades = palette.lit_tiles if offered else palette.tiles
            canvas.fill(area, palette.cursor_tile if pointed else shades[shade])
        side = None if cell.owner is None else Player(cell.owner)
        if side is not None and cell.move is not None and cell.move == picture.last_move:
            canvas.fill(area, palette.washes[side])
        labelled = offered and self._drawn_at[cell.move] == area
        labelled = labelled and (cell.move in picture.scores or cell.move == picture.hint)
        if cell.text and not (labelled and area.height == 1):
            ink = palette.text if side is None else palette.marks[side]
            canvas.centre(area, [plain(cell.text)[: area.width]], ink, bold=True)
        elif side is not None:
            self.draw_mark(canvas, area, side, palette.marks[side])
        elif pointed and not labelled:
            self.draw_ghost(canvas, area)
        elif not palette.tiles and not labelled:
            canvas.centre(area, ["+" if offered else "."], palette.faint)
        if labelled:
            foot = Region(area.x, area.bottom - 1, area.width, 1)
            label(canvas, foot if cell.text else area, picture, cell.move, palette)
        # In a low cell the cursor's corners would cut into a score, so the tile's colour serves.
        if pointed and not (labelled and palette.tiles and area.height < 3):
            self.draw_cursor(canvas, area)


def _distance(a: Region, b: Region) -> float:
    """In characters, which are tall, so that the cursor keeps to its column if it can."""
    return abs(a.center[0] - b.center[0]) + abs(a.center[1] - b.center[1])
