"""A clickable board for a game that describes its `Grid`. One that does not fit is a list."""

from functools import cached_property
from typing import NamedTuple, cast

from textual.geometry import Offset, Region, Size

from inarow import Game
from inarow.game import Move
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.diagram import Diagram, Place
from inarow_tui.boards.listed import ListBoard
from inarow_tui.boards.marks import Pitch, draw_cell, draw_lattice, fit_cells
from inarow_tui.terminal.look import Look
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.keys import CHOOSE

_WIDEST_PITCH = 8
_CAPTION_ROWS = 2
_BUTTON_ROWS = 2
_BUTTON_MARGIN = 10
"""Room in a button for the cursor and a score."""


class _Layout(NamedTuple):
    caption: Region
    pitch: Pitch
    whole: Region
    areas: dict[Place, Region]
    buttons: dict[Move, Region]


class GridBoard(ListBoard):
    def __init__(self, game: Game, look: Look) -> None:
        self._cursor_area: Region | None = None
        super().__init__(game, look)

    @cached_property
    def diagram(self) -> Diagram:
        with self._guard():
            return super().diagram
        return Diagram()

    def landing(self, move: Move) -> Place | None:
        with self._guard():
            return super().landing(move)
        return None

    def position_changed(self) -> None:
        super().position_changed()
        if (before := self._cursor_area) and self._layout(self.size):
            places = self.places(self.size)
            self.cursor = min(
                places, key=lambda m: _distance(before, places[m]), default=self.cursor
            )

    def _layout(self, size: Size) -> _Layout | None:
        diagram = self.diagram
        if not diagram.owners:
            return None
        columns, rows = diagram.width, diagram.height
        above = _CAPTION_ROWS if self.lines else 0
        room = Size(size.width, size.height - above - _BUTTON_ROWS)
        pitch, whole = fit_cells(
            room, columns, rows, diagram.coordinates, self.palette, _WIDEST_PITCH
        )
        if (
            pitch.cell.height == 1
            and not pitch.gap
            and size.width >= 5 * columns + 3 > 5 * rows + 3
        ):
            pitch = pitch._replace(cell=Size(5, 1))
            whole = whole.grow((0, columns, 0, columns))
        if not room.region.contains_region(whole):
            return None
        whole = whole.translate((0, above))
        areas = {
            place: pitch.area(whole, place[0], rows - 1 - place[1]) for place in diagram.owners
        }
        spare = {
            m: len(w) + _BUTTON_MARGIN for m, w in self.words.items() if m not in diagram.cells
        }
        x = (size.width - sum(spare.values()) - len(spare) + 1) // 2
        if x < 0:
            return None
        buttons = {}
        for move, length in spare.items():
            buttons[move] = Region(x, min(whole.bottom + 1, size.height - 1), length, 1)
            x += length + 1
        caption = Region(0, whole.y - above, size.width, above)
        return _Layout(caption, pitch, whole, areas, buttons)

    def areas(self, size: Size) -> dict[Place, Region]:
        return layout.areas if (layout := self._layout(size)) else {}

    def places(self, size: Size) -> dict[Move, Region]:
        """In reading order. A move that several cells play stands at the one that it would fill."""
        if (layout := self._layout(size)) is None:
            return super().places(size)
        cells = {move: self.landing(move) for move in self.diagram.cells}
        return {move: layout.areas[cell] for move, cell in cells.items() if cell} | layout.buttons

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

    def point_at(self, point: Offset) -> bool:
        areas = self.areas(self.size)
        for move in self.legal if areas else ():
            if any(areas[cell].contains_point(point) for cell in self.diagram.cells.get(move, ())):
                if move != self.cursor:
                    self.cursor = move
                    self.redraw()
                return True
        return super().point_at(point)

    def explain(self) -> str:
        if self.cursor not in self.words or self.editing:
            return ""
        score = self.picture.scores.get(self.cursor)
        key = cast(BaseApp, self.app).keymap.name(CHOOSE)
        return f"{key} plays {self.words[self.cursor]}" + (f" ({score})" if score else "")

    def draw_position(self, canvas: Canvas, size: Size) -> None:
        if (layout := self._layout(size)) is None:
            super().draw_position(canvas, size)
            return
        palette, places = self.palette, self.places(size)
        canvas.centre(layout.caption, self.lines[:_CAPTION_ROWS], palette.text, bold=True)
        self._cursor_area = places.get(self.cursor)
        draw_lattice(canvas, layout.whole, layout.pitch, palette, palette.faint)
        offered = set(places.values())
        for place, spot in self.spots().items():
            area = layout.areas[place]
            if area in offered:
                spot = spot._replace(open=True, legend="" if palette.tile else "+")
            draw_cell(canvas, area, spot, layout.pitch, palette, shade=sum(place) % 2)
        if self.diagram.coordinates:
            self.draw_coordinates(canvas, layout.areas)
        for move, area in layout.buttons.items():
            self.draw_button(canvas, area, move)


def _distance(a: Region, b: Region) -> float:
    """In characters, which are tall, so that the cursor keeps to its column if it can."""
    return abs(a.center[0] - b.center[0]) + abs(a.center[1] - b.center[1])
