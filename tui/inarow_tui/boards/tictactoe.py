"""The tic-tac-toe board: nine tiles, or four lines where the terminal has no tints."""

from textual.geometry import Region, Size, clamp

from inarow.games.tictactoe import TicTacToe
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.labels import label
from inarow_tui.boards.marks import SMALL_MARKS, MarksBoard


class TicTacToeBoard(MarksBoard):
    MARKS = {**SMALL_MARKS, 3: (("▄  ▄", " ██ ", "▀  ▀"), ("▗▄▄▖", "█  █", "▝▀▀▘"))}
    """Tiles stand apart, so a mark can sit in the middle of its own."""
    game: TicTacToe

    def places(self, size: Size) -> dict[int, Region]:
        height = max(1, min((size.height - 2) // 3, (size.width - 10) // 6))
        width, gap = 2 * height + 2, 2 if self.palette.tiles else 1
        left = (size.width - 3 * width - 2 * gap) // 2
        top = (size.height - 3 * height - 1) // 2
        return {
            cell: Region(
                left + cell % 3 * (width + gap), top + cell // 3 * (height + 1), width, height
            )
            for cell in range(9)
        }

    def step(self, dx: int, dy: int) -> int:
        row, column = divmod(int(self.cursor), 3)
        return 3 * clamp(row + dy, 0, 2) + clamp(column + dx, 0, 2)

    def digit(self, number: int) -> int:
        return self.place_of(number)

    def draw(self, canvas: Canvas) -> None:
        picture, palette = self.picture, self.palette
        places = self.places(Size(canvas.width, canvas.height))
        winning = {cell for line in self.game.winning_lines(picture.state) for cell in line}
        if not palette.tiles:
            self._draw_lines(canvas, places)
        for cell, area in places.items():
            pointed = picture.playable and cell == self.cursor
            if palette.tiles:
                canvas.fill(area, palette.tiles[0])
            if (side := self.game.owner(picture.state, cell)) is not None:
                last = cell == picture.last_move
                self.draw_owned(canvas, area, side, winning=cell in winning, tinted=last)
                if last and not palette.tiles:
                    canvas.write(area.right - 1, area.y, "*", palette.marks[side], bold=True)
            else:
                if pointed and cell not in picture.scores:
                    self.draw_ghost(canvas, area)
                if not label(canvas, area, picture, cell, palette) and not pointed:
                    canvas.write(area.x + 1, area.y, self.digit_of(cell), palette.faint)
            if pointed:
                self.draw_cursor(canvas, area)

    def draw_ghost(self, canvas: Canvas, area: Region) -> None:
        if ghosts := self.palette.tile_ghosts:
            side = self.game.turn(self.picture.state)
            self.draw_mark(canvas, area, side, ghosts[side])
        else:
            super().draw_ghost(canvas, area)

    def _draw_lines(self, canvas: Canvas, places: dict[int, Region]) -> None:
        across, down, crossing = "-|+" if self.look.ascii else "━┃╋"
        whole, middle = places[0].union(places[8]), places[4]
        rows = (middle.y - 1, middle.bottom)
        for y in whole.line_range:
            if y in rows:
                canvas.write(whole.x, y, across * whole.width, self.palette.faint)
            for x in (middle.x - 1, middle.right):
                canvas.write(x, y, crossing if y in rows else down, self.palette.faint)
