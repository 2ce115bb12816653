"""The board of Super noughts and crosses: open grids are lit, and a won grid is one big mark."""

from functools import lru_cache

from textual.geometry import Region, Size

from inarow.games.square import PLACE_WORDS
from inarow.games.ultimate import Ultimate
from inarow_tui.boards.canvas import Canvas, Ink
from inarow_tui.boards.keys import CANCEL, board_bindings
from inarow_tui.boards.labels import label
from inarow_tui.boards.marks import SMALL_MARKS, MarksBoard

_CENTRE = 4
_OPENING_LESSONS = (
    "The cell that you pick sends your opponent to the grid in the same place.",
    "You must play in the {here} grid. The cell of the last move chose it.",
    "The {target} is where the cell under the cursor would send your opponent.",
    "Three in a row wins a grid. Three grids in a row win the game.",
)
"""Each lasts two moves, so that both sides have it on their turn."""
_FREE_LESSON = "That move points to a finished grid, so any open grid may be played."
_WON_LESSON = "That grid is won, and closed. Three grids in a row win the game."
_GRIDS_TAUGHT = 3
"""Once more grids than this are closed, the lessons end."""


@lru_cache(maxsize=4)
def _cells(size: Size) -> dict[int, Region]:
    height = max(1, min((size.height - 2) // 9, (size.width - 17) // 18))
    # Where the next size just fails to fit, the spare rows go between the cells.
    spaced = height in SMALL_MARKS and size.height >= 9 * height + 9
    space = int(spaced and size.width >= 18 * height + 35)
    width, rows = 2 * (height + space) + 1, 9 * height + 6 * space
    roomy = size.height >= rows + 6 and size.width >= 9 * width + 12
    gap_x, gap_y = (4, 2) if roomy else (3, 1)
    left = (size.width - 9 * width - 2 * gap_x) // 2
    top = (size.height - rows - 2 * gap_y + 1) // 2
    return {
        _move_at(x, y): Region(
            left + x * width + x // 3 * gap_x,
            top + y * (height + space) + y // 3 * (gap_y - space),
            width,
            height,
        )
        for y in range(9)
        for x in range(9)
    }


def _move_at(x: int, y: int) -> int:
    return 9 * (y // 3 * 3 + x // 3) + y % 3 * 3 + x % 3


class UltimateBoard(MarksBoard):
    BINDINGS = [
        *board_bindings(
            "move the cursor",
            "play there; or click",
            "play that cell; with a free choice, first the grid, then the cell",
        ),
        CANCEL,
    ]
    game: Ultimate
    _picked: int | None = None
    """The grid named by the first of two digits."""

    def places(self, size: Size) -> dict[int, Region]:
        return _cells(size)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "cancel":
            return self.picture.playable and self._picked is not None
        return super().check_action(action, parameters)

    def action_cancel(self) -> None:
        self._picked = None
        self.redraw()

    def redraw(self) -> None:
        # The mouse can leave a grid that a digit picked.
        if self._picked != self.cursor // 9:
            self._picked = None
        super().redraw()

    def position_changed(self) -> None:
        self._picked = None
        if grids := self._open_grids():
            self._enter(self.cursor // 9 if self.cursor // 9 in grids else grids[len(grids) // 2])

    def step(self, dx: int, dy: int) -> int:
        """The next cell of an open grid that way: straight on if there is one, else the nearest."""
        spots = {_move_at(x, y): (x, y) for y in range(9) for x in range(9)}
        from_x, from_y = spots[self.cursor]
        grids = self._open_grids()
        ahead = [
            (abs((x - from_x) * dy + (y - from_y) * dx), distance, move)
            for move, (x, y) in spots.items()
            if move // 9 in grids and (distance := (x - from_x) * dx + (y - from_y) * dy) > 0
        ]
        return min(ahead)[2] if ahead else int(self.cursor)

    def digit(self, number: int) -> int | None:
        place, grids = self.place_of(number), self._open_grids()
        if len(grids) == 1:
            return 9 * grids[0] + place
        if place not in grids or not self.picture.playable:
            return 9 * place + _CENTRE
        self._picked = place
        self._enter(place)
        return None

    def explain(self) -> str:
        if self._picked is not None:
            return "Now choose a cell"
        grids = self._destinations()
        opponent = self.game.sides[self.game.turn(self.picture.state).other]
        if len(grids) == 1:
            return f"Sends {opponent} to the {PLACE_WORDS[grids[0]]} grid"
        return f"Gives {opponent} a free choice" if grids else ""

    def lesson(self, ply: int) -> str:
        state, last = self.picture.state, self.picture.last_move
        if sum(self.game.is_closed(state, grid) for grid in range(9)) > _GRIDS_TAUGHT:
            return ""
        if last is not None and self.game.moves(state):
            if self.game.is_closed(state, last % 9):
                return _FREE_LESSON
            if self.game.grid_owner(state, last // 9) is not None:
                return _WON_LESSON
        if ply >= 2 * len(_OPENING_LESSONS):
            return ""
        here, target = (
            ("lit", "outlined grid") if self.palette.tiles else ("barred", "grid with corners")
        )
        return _OPENING_LESSONS[ply // 2].format(here=here, target=target)

    def _open_grids(self) -> tuple[int, ...]:
        return self.game.open_grids(self.picture.state) if self._picked is None else (self._picked,)

    def _enter(self, grid: int) -> None:
        free = [move for move in self.game.moves(self.picture.state) if move // 9 == grid]
        self.cursor = min(free, key=lambda move: abs(move % 9 - _CENTRE))

    def _destinations(self) -> tuple[int, ...]:
        """The grids that the move under the cursor would open."""
        state = self.picture.state
        if not self.picture.playable or self.cursor not in self.game.moves(state):
            return ()
        return self.game.open_grids(self.game.play(state, self.cursor))

    def draw(self, canvas: Canvas) -> None:
        state, palette = self.picture.state, self.palette
        cells = _cells(Size(canvas.width, canvas.height))
        areas = [cells[9 * grid].union(cells[9 * grid + 8]) for grid in range(9)]
        short = self._is_short(cells[0])
        winning = {grid for line in self.game.winning_lines(state) for grid in line}
        if not palette.tiles:
            self._draw_lines(canvas, areas)
        for grid, area in enumerate(areas):
            side = self.game.grid_owner(state, grid)
            if short and palette.tiles:
                canvas.lip(area, self._grid_paper(grid, winning=grid in winning))
            if side is not None:
                self.draw_owned(canvas, area, side, winning=grid in winning, tinted=True)
            elif self.game.is_closed(state, grid):
                self._draw_drawn(canvas, area)
            else:
                canvas.fill(area, self._grid_paper(grid))
                for move in range(9 * grid, 9 * grid + 9):
                    self._draw_cell(canvas, cells[move], move)
        if not palette.tiles:
            if (last := self.picture.last_move) is not None:
                area = areas[last // 9] if self.game.is_closed(state, last // 9) else cells[last]
                canvas.write(area.right - 1, area.y, "*", palette.text, bold=True)
            for grid in self._open_grids():
                self._draw_sides(canvas, areas[grid])
        if len(grids := self._destinations()) == 1:
            self._draw_target(canvas, areas[grids[0]], palette.marks[self.game.turn(state).other])
        if self.picture.playable and (not palette.tiles or self._closed_under_cursor()):
            self.draw_cursor(canvas, cells[self.cursor])

    def _is_short(self, cell: Region) -> bool:
        """Whether marks sit high in their cells, so that tiles must start half a row early."""
        return cell.height in SMALL_MARKS and not self.look.ascii

    def _grid_paper(self, grid: int, *, winning: bool = False) -> Ink:
        palette, state = self.palette, self.picture.state
        if (side := self.game.grid_owner(state, grid)) is not None:
            return (palette.marks if winning else palette.washes)[side]
        if grid in self._open_grids():
            return palette.lit_tiles[0]
        return palette.tiles[self.game.is_closed(state, grid)] if palette.tiles else None

    def _closed_under_cursor(self) -> bool:
        return self.game.is_closed(self.picture.state, self.cursor // 9)

    def _draw_cell(self, canvas: Canvas, area: Region, move: int) -> None:
        picture, palette = self.picture, self.palette
        grid, cell = divmod(move, 9)
        grids = self._open_grids()
        pointed = picture.playable and move == self.cursor
        side = self.game.owner(picture.state, grid, cell)
        short = self._is_short(area)
        if palette.tiles:
            shades = palette.lit_tiles if grid in grids else palette.tiles
            paper = shades[0 if short else cell % 2]
            if side is not None and move == picture.last_move:
                paper = palette.washes[side]
            paper = palette.cursor_tile if pointed else paper
            canvas.fill(area, paper)
            if short and paper not in shades:
                canvas.lip(area, paper)
        if side is not None:
            self.draw_mark(canvas, area, side, palette.marks[side])
        elif label(canvas, area, picture, move, palette):
            pass
        elif pointed and grid in grids:
            self.draw_ghost(canvas, area)
        elif picture.playable and grid in grids and (len(grids) == 1 or cell == _CENTRE):
            canvas.centre(area, [self.digit_of(cell if len(grids) == 1 else grid)], palette.faint)
        elif short or not palette.tiles:
            canvas.centre(area, ["." if self.look.ascii else "·"], palette.faint)

    def _draw_drawn(self, canvas: Canvas, area: Region) -> None:
        if self.palette.tiles:
            canvas.fill(area, self.palette.tiles[1])
        bar = ("=" if self.look.ascii else "━") * (area.width // 2 | 1)
        canvas.centre(area, [bar, "drawn", bar], self.palette.faint)

    def _draw_lines(self, canvas: Canvas, areas: list[Region]) -> None:
        across, down, crossing = "-|+" if self.look.ascii else "─│┼"
        whole = areas[0].union(areas[8]).grow((0, 1, 0, 1))
        rows = (areas[0].bottom, areas[3].bottom)
        for y in whole.line_range:
            if y in rows:
                canvas.write(whole.x, y, across * whole.width, self.palette.faint)
            for x in (areas[0].right + 1, areas[1].right + 1):
                canvas.write(x, y, crossing if y in rows else down, self.palette.faint)

    def _draw_sides(self, canvas: Canvas, area: Region) -> None:
        left, right = "##" if self.look.ascii else "▌▐"
        for y in area.line_range:
            canvas.write(area.x - 1, y, left, self.palette.good)
            canvas.write(area.right, y, right, self.palette.good)

    def _draw_target(self, canvas: Canvas, area: Region, ink: Ink) -> None:
        """A frame round the grid, or brackets beside it where there are no rows to spare."""
        roomy = area.height >= 3 * (max(SMALL_MARKS) + 1) and canvas.height >= 3 * area.height + 4
        if roomy and self.palette.tiles and not self.look.ascii:
            canvas.frame(area.grow((1, 1, 1, 1)), "╭╮╰╯─│", ink)
            return
        canvas.corners(area.grow((0, 1, 0, 1)), "><><" if self.look.ascii else "▛▜▙▟", ink)
        if self.palette.tiles and not self.look.ascii:
            # Each row costs 200 bytes whenever the cursor moves, so the sides are left open.
            for y in (area.y + 1, area.bottom - 2):
                canvas.write(area.x - 1, y, "▌", ink)
                canvas.write(area.right, y, "▐", ink)
