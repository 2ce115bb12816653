"""Ultimate tic-tac-toe's board: the nine grids, the cursor, and the two ways to type a move."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from inarow.game import Player
from inarow.games.square import PLACE_WORDS, PLACES, lines_in
from inarow.games.ultimate import Ultimate
from inarow_tui.boards.base import (
    CANCEL,
    LINE_SECONDS,
    board_bindings,
    digit_of,
    place_of,
    run_along,
    typed_bindings,
)
from inarow_tui.boards.canvas import Canvas, Ink
from inarow_tui.boards.cells import CellBoard
from inarow_tui.boards.marks import Pitch, draw_cell, draw_lattice, draw_mark
from inarow_tui.boards.palette import Palette
from inarow_tui.boards.picture import Picture, Place
from inarow_tui.boards.spots import Spot, has_label
from inarow_tui.ui.sizes import is_narrow

_GROWTH = (0.45, 0.75, 1.1)
"""The sizes through which a grid's big mark grows, once the line that won it has been lit."""
_GRID_SECONDS = LINE_SECONDS + 0.15
_CENTRE = 4
_OPENING_TIPS = (
    "Win three grids in a row. The cell that you pick sends your opponent to the matching grid.",
    "You must play in the {here} grid. The cell of the last move chose it.",
    "An arrow marks the grid to which the cell under the cursor would send them.",
    "Three in a row wins a grid. Three grids in a row win the game.",
)
"""Each lasts two moves, so that both sides have it on their turn."""
_FREE_TIP = "That move points to a finished grid, so any open grid may be played."
_WON_TIP = "That grid is won, and closed. Three grids in a row win the game."
_GRIDS_TAUGHT = 3
"""Once more grids than this are closed, the tips end."""


class Layout(NamedTuple):
    """Short cells stand on a panel for each grid. Others have frames, which neighbours share."""

    pitch: Pitch
    grids: list[Region]
    cells: dict[int, Region]


def move_at(x: int, y: int) -> int:
    """The move in a column, and a row counted from the top."""
    return 9 * (y // 3 * 3 + x // 3) + y % 3 * 3 + x % 3


def cell_at(move: int) -> Place:
    grid, cell = divmod(move, 9)
    return grid % 3 * 3 + cell % 3, 8 - (grid // 3 * 3 + cell // 3)


@lru_cache(maxsize=8)
def layout_for(size: Size, palette: Palette) -> Layout:
    pitches = [Pitch.of(rows, palette) for rows in range(max(1, size.height // 9), 0, -1)]
    if len(pitches) >= 3 and pitches[-2].short:
        # Where the next size of mark just fails to fit, the spare rows go between the cells.
        pitches.insert(-2, pitches[-2]._replace(gap=Size(2, 1)))
    for pitch in pitches:
        grid = pitch.span(3, 3)
        gap = 3 if palette.tile or size.width >= 3 * grid.width + 10 else 1
        width, height = 3 * grid.width + 2 * gap, 3 * grid.height + 2
        if width + 2 <= size.width and height + (1 if pitch.short else 2) <= size.height:
            break
    left, top = (size.width - width) // 2, (size.height - height + 1) // 2
    grids = [
        Region(left + n % 3 * (grid.width + gap), top + n // 3 * (grid.height + 1), *grid)
        for n in range(9)
    ]
    cells = {move: pitch.area(grids[move // 9], move % 3, move % 9 // 3) for move in range(81)}
    return Layout(pitch, grids, cells)


def _grid_just_won(game: Ultimate, picture: Picture) -> int | None:
    if picture.last_move is None or game.grid_owner(picture.state, picture.last_move // 9) is None:
        return None
    return int(picture.last_move) // 9


def motion_seconds(game: Ultimate, picture: Picture) -> float:
    if _grid_just_won(game, picture) is None:
        return 0.0
    return _GRID_SECONDS + (LINE_SECONDS if game.winning_lines(picture.state) else 0)


class GridsPainter:
    def __init__(
        self, canvas: Canvas, game: Ultimate, picture: Picture, palette: Palette, elapsed: float
    ) -> None:
        self.canvas, self.game, self.picture, self.palette = canvas, game, picture, palette
        self.elapsed = elapsed
        self.layout = layout_for(Size(canvas.width, canvas.height), palette)

    def paint(
        self, spots: Mapping[Place, Spot], open_grids: Sequence[int], targets: Sequence[int]
    ) -> None:
        """`targets` are the grids to which the move under the cursor would send the opponent."""
        state, palette = self.picture.state, self.palette
        line = sorted({grid for line in self.game.winning_lines(state) for grid in line})
        winning, flashing = run_along(line, self.elapsed - _GRID_SECONDS)
        if not self.layout.pitch.short:
            self._draw_big_lines()
        for grid in range(9):
            cells = [spots[cell_at(9 * grid + cell)] for cell in range(9)]
            side = self.game.grid_owner(state, grid)
            fresh = grid == _grid_just_won(self.game, self.picture)
            if self.picture.draft is not None or side is None:
                self._draw_cells(grid, cells, grid in open_grids)
            elif fresh and self.elapsed < LINE_SECONDS:
                self._draw_cells(grid, self._with_line_lit(cells, side), is_open=False)
            else:
                self._draw_won(grid, cells, side, grid in winning, grid == flashing)
        # Frames come before names, since a frame's foot runs through the name of the grid below.
        for grid in open_grids:
            self._draw_frame(grid, palette.accent)
        if len(targets) == 1 and palette.tile:
            self._draw_frame(targets[0], palette.marks[self.game.turn(state).other])
        for grid in range(9):
            is_open = grid in open_grids
            self._draw_name(grid, palette.accent if is_open else palette.muted, solid=is_open)
        if len(targets) == 1:
            self._draw_target(targets[0])

    def _with_line_lit(self, cells: list[Spot], side: Player) -> list[Spot]:
        own = sum(1 << cell for cell, spot in enumerate(cells) if spot.side is side)
        line = sorted({cell for line in lines_in(own) for cell in line})
        reached, _ = run_along(line, 1.6 * self.elapsed)
        return [spot._replace(winning=cell in reached) for cell, spot in enumerate(cells)]

    def _draw_panel(self, grid: int, paper: Ink) -> None:
        area = self.layout.grids[grid]
        if self.layout.pitch.short:
            area = area.grow((0, 1, 0, 1))
            self.canvas.lip(area, paper)
        self.canvas.fill(area, paper)

    def _draw_cells(self, grid: int, cells: list[Spot], is_open: bool) -> None:
        canvas, palette, (pitch, grids, areas) = self.canvas, self.palette, self.layout
        drawn = all(spot.side is not None and not spot.winning for spot in cells)
        paper = palette.open_panel if is_open else palette.panel
        self._draw_panel(grid, paper)
        draw_lattice(
            canvas, grids[grid], pitch, palette, palette.accent if is_open else palette.faint
        )
        for cell, spot in enumerate(cells):
            spot = spot._replace(faded=drawn and self.picture.draft is None and not spot.last)
            draw_cell(canvas, areas[9 * grid + cell], spot, pitch, palette, paper)

    def _draw_won(
        self, grid: int, cells: list[Spot], side: Player, winning: bool, flashing: bool
    ) -> None:
        canvas, palette, area = self.canvas, self.palette, self.layout.grids[grid]
        ink = palette.marks[side]
        paper = palette.text if flashing else ink if winning else palette.washes[side]
        scale = 1.0
        if grid == _grid_just_won(self.game, self.picture) and self.elapsed < _GRID_SECONDS:
            share = (self.elapsed - LINE_SECONDS) / (_GRID_SECONDS - LINE_SECONDS)
            scale = _GROWTH[int(share * len(_GROWTH))]
        self._draw_panel(grid, paper)
        draw_mark(canvas, area, side, None if winning else ink, palette, scale)
        for cell, spot in enumerate(cells):
            place = self.layout.cells[9 * grid + cell]
            if spot.highlight or spot.cursor or spot.number or has_label(spot, palette):
                draw_cell(canvas, place, spot, self.layout.pitch, palette, paper)
            elif spot.last:
                self._draw_last(place, side)

    def _draw_last(self, area: Region, side: Player) -> None:
        """A chip on the big mark, at the cell that won the grid."""
        palette = self.palette
        chip = Region(area.x + area.width // 2 - 1, area.y + (area.height - 1) // 2, 3, 1)
        self.canvas.fill(chip, palette.text)
        self.canvas.centre(chip, ["XO"[side]], None, bold=True)

    def _draw_big_lines(self) -> None:
        grids, palette = self.layout.grids, self.palette
        across, down, crossing = "=#+" if palette.ascii else "━┃╋"
        ink = palette.muted if palette.tile else palette.text
        whole, half = grids[0].union(grids[8]), (grids[1].x - grids[0].right) // 2
        for y in whole.line_range:
            between = y in (grids[0].bottom, grids[3].bottom)
            if between:
                self.canvas.write(whole.x, y, across * whole.width, ink)
            for x in (grids[0].right + half, grids[1].right + half):
                self.canvas.write(x, y, crossing if between else down, ink)

    def _draw_frame(self, grid: int, ink: Ink) -> None:
        if not self.layout.pitch.short:
            glyphs = "++++=|" if self.palette.ascii else "╭╮╰╯─│" if self.palette.tile else "╔╗╚╝═║"
            self.canvas.frame(self.layout.grids[grid].grow((1, 1, 1, 1)), glyphs, ink)

    def _draw_name(self, grid: int, ink: Ink, solid: bool = False) -> None:
        """At the grid's top left: on a tab of its panel, or in its frame."""
        area, canvas = self.layout.grids[grid], self.canvas
        tab = Region(area.x - self.layout.pitch.short, area.y - 1, 4, 1)
        if solid:
            canvas.fill(tab, ink)
        elif self.layout.pitch.short and 0 <= area.y < canvas.height and tab.x >= 0:
            canvas.fill(tab, paper := canvas.rows[area.y][tab.x].paper)
            ink = None if paper in self.palette.marks else ink
        canvas.write(tab.x, tab.y, f" {PLACES[grid]} ", ink, bold=solid)

    def _draw_target(self, grid: int) -> None:
        """Only a short grid's top is marked, since each row costs bytes at every cursor move."""
        palette, area = self.palette, self.layout.grids[grid]
        side, short = self.game.turn(self.picture.state).other, self.layout.pitch.short
        paper = palette.ghosts[side] or palette.marks[side]
        if short:
            self.canvas.lip(area.grow((0, 1, 0, 1)), paper)
        words = f" {'>' if palette.ascii else '▶'} {PLACES[grid]} "
        tab = Region(area.x - short, area.y - 1, len(words), 1)
        self.canvas.fill(tab, paper)
        self.canvas.write(tab.x, tab.y, words, palette.text if palette.tile else None, bold=True)


class UltimateBoard(CellBoard):
    BINDINGS = [
        *board_bindings(
            "move the cursor",
            "play there; or click",
            "play that cell; with a free choice, first the grid; or type it: TL,BR",
        ),
        *typed_bindings("TMBLRtmblr"),
        CANCEL,
    ]
    game: Ultimate
    _picked: int | None = None
    """The grid named by the first of two digits."""

    @property
    def good_width(self) -> int:
        """For cells of two rows, which need tiles."""
        return 53 if self.palette.tile else 0

    def rows_taken(self, size: Size) -> int:
        grids = layout_for(size, self.palette).grids
        return grids[0].union(grids[-1]).height + 2  # For the names above, and a frame's foot.

    def areas(self, size: Size) -> Mapping[Place, Region]:
        return {cell_at(move): area for move, area in self.places(size).items()}

    def places(self, size: Size) -> Mapping[int, Region]:
        return layout_for(size, self.palette).cells

    @property
    def _takes_two_taps(self) -> bool:
        is_small = layout_for(self.size, self.palette).pitch.cell.height == 1
        return is_small and not self.editing and is_narrow(self.app.size)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "cancel":
            return self.picture.playable and (self._picked is not None or bool(self.typed))
        return super().check_action(action, parameters)

    def action_cancel(self) -> None:
        self._picked, self.typed = None, ""
        self.redraw()

    def takes(self, character: str) -> bool:
        return character in "TMBLRtmblr"

    async def action_type(self, letter: str) -> None:
        """A capital begins a move as the list spells it. Small letters keep their usual jobs."""
        typed = self.typed + letter.upper() if self.typed else letter
        names = [self.game.format_move(move) for move in range(81)]
        moves = [move for move, name in enumerate(names) if name.startswith(typed)]
        self.typed = f"{typed}," if typed in PLACES else typed if len(moves) > 1 else ""
        if not moves:
            await self.pass_on(letter if letter in self.screen.active_bindings else letter.lower())
        elif len(moves) == 1:
            self.cursor = moves[0]
            self.choose(moves[0])
        elif typed in PLACES and PLACES.index(typed) in self.game.open_grids(self.picture.state):
            self._picked = PLACES.index(typed)
            self._enter(self._picked)
        self.redraw()

    def redraw(self) -> None:
        # The mouse can leave a grid that a digit picked.
        if self._picked != self.cursor // 9:
            self._picked = None
        super().redraw()

    def position_changed(self) -> None:
        super().position_changed()
        self._picked = None
        if grids := self._open_grids():
            self._enter(self.cursor // 9 if self.cursor // 9 in grids else grids[len(grids) // 2])

    def step(self, dx: int, dy: int) -> int:
        """The next cell of an open grid that way: straight on if there is one, else the nearest."""
        spots = {move_at(x, y): (x, y) for y in range(9) for x in range(9)}
        from_x, from_y = spots[self.cursor]
        grids = range(9) if self.picture.ahead else self._open_grids()
        ahead = [
            (abs((x - from_x) * dy + (y - from_y) * dx), distance, move)
            for move, (x, y) in spots.items()
            if move // 9 in grids and (distance := (x - from_x) * dx + (y - from_y) * dy) > 0
        ]
        return min(ahead)[2] if ahead else int(self.cursor)

    def digit(self, number: int) -> int | None:
        place, grids = place_of(number, self.look), self._open_grids()
        self.typed = ""
        if self.picture.ahead and self._picked is None:  # The grid to play in is not yet known.
            self._picked, self.cursor = place, 9 * place + _CENTRE
            return None
        if len(grids) == 1:
            return 9 * grids[0] + place
        if place not in grids or not self.picture.playable:
            return 9 * place + _CENTRE
        self._picked = place
        self._enter(place)
        return None

    def explain(self) -> str:
        if self.typed:
            return f"{self.typed}…  Type the grid, then the cell, as in TL,BR"
        if self._picked is not None:
            return "Now choose a cell"
        grids = self._destinations()
        opponent = self.game.sides[self.game.turn(self.picture.state).other]
        name = self.game.format_move(self.cursor)
        if self.awaits_tap:
            return f"Tap {name} again to play it."
        if len(grids) == 1:
            return f"{name} sends {opponent} to the {PLACE_WORDS[grids[0]]} grid"
        return f"{name} gives {opponent} a free choice" if grids else ""

    def rule_tip(self, ply: int) -> str:
        state, last = self.picture.state, self.picture.last_move
        if sum(self.game.is_closed(state, grid) for grid in range(9)) > _GRIDS_TAUGHT:
            return ""
        if last is not None and self.game.moves(state):
            if self.game.is_closed(state, last % 9):
                return _FREE_TIP
            if self.game.grid_owner(state, last // 9) is not None:
                return _WON_TIP
        if ply >= 2 * len(_OPENING_TIPS):
            return ""
        return _OPENING_TIPS[ply // 2].format(here="lit" if self.palette.tile else "framed")

    def _open_grids(self) -> tuple[int, ...]:
        if self.editing:
            return ()
        return self.game.open_grids(self.picture.state) if self._picked is None else (self._picked,)

    def _enter(self, grid: int) -> None:
        free = [move for move in self.game.moves(self.picture.state) if move // 9 == grid]
        self.cursor = min(free, key=lambda move: abs(move % 9 - _CENTRE))

    def _destinations(self) -> tuple[int, ...]:
        """The grids that the move under the cursor would open."""
        state = self.picture.state
        if not self.picture.playable or self.cursor not in self.legal:
            return ()
        return self.game.open_grids(self.game.play(state, self.cursor))

    def motion_seconds(self) -> float:
        return motion_seconds(self.game, self.picture)

    def draw(self, canvas: Canvas) -> None:
        picture, spots, grids = self.picture, self.spots(), self._open_grids()
        pitch = layout_for(Size(canvas.width, canvas.height), self.palette).pitch
        is_bare = pitch.cell.height == 1 and not pitch.gap  # Nothing else shows where to tap.
        for grid in grids:
            for cell in range(9):
                legend = "·" * is_bare
                if picture.names_cells:
                    legend = PLACES[cell]
                elif picture.playable and (len(grids) == 1 or cell == _CENTRE):
                    legend = digit_of(cell if len(grids) == 1 else grid, self.look)
                place = cell_at(9 * grid + cell)
                spots[place] = spots[place]._replace(open=True, legend=legend)
        painter = GridsPainter(canvas, self.game, picture, self.palette, self.motion.elapsed)
        painter.paint(spots, grids, self._destinations())
