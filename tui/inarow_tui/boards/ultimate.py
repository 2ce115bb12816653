"""The board of Ultimate tic-tac-toe: its cursor, its two ways to type a move, and its lessons."""

from collections.abc import Mapping

from textual.geometry import Region, Size

from inarow.games.square import PLACE_WORDS, PLACES
from inarow.games.ultimate import Ultimate
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.cells import CellBoard
from inarow_tui.boards.diagram import Place
from inarow_tui.boards.keys import CANCEL, board_bindings, digit_of, place_of, typed_bindings
from inarow_tui.boards.nine_grids import (
    GridsPainter,
    cell_at,
    layout_for,
    motion_seconds,
    move_at,
)

_CENTRE = 4
_OPENING_LESSONS = (
    "The cell that you pick sends your opponent to the grid in the same place.",
    "You must play in the {here} grid. The cell of the last move chose it.",
    "An arrow marks the grid to which the cell under the cursor would send them.",
    "Three in a row wins a grid. Three grids in a row win the game.",
)
"""Each lasts two moves, so that both sides have it on their turn."""
_FREE_LESSON = "That move points to a finished grid, so any open grid may be played."
_WON_LESSON = "That grid is won, and closed. Three grids in a row win the game."
_GRIDS_TAUGHT = 3
"""Once more grids than this are closed, the lessons end."""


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

    def areas(self, size: Size) -> Mapping[Place, Region]:
        return {cell_at(move): area for move, area in self.places(size).items()}

    def places(self, size: Size) -> Mapping[int, Region]:
        return layout_for(size, self.palette).cells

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
        grids = self._open_grids()
        ahead = [
            (abs((x - from_x) * dy + (y - from_y) * dx), distance, move)
            for move, (x, y) in spots.items()
            if move // 9 in grids and (distance := (x - from_x) * dx + (y - from_y) * dy) > 0
        ]
        return min(ahead)[2] if ahead else int(self.cursor)

    def digit(self, number: int) -> int | None:
        place, grids = place_of(number, self.look), self._open_grids()
        self.typed = ""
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
        if len(grids) == 1:
            return f"{name} sends {opponent} to the {PLACE_WORDS[grids[0]]} grid"
        return f"{name} gives {opponent} a free choice" if grids else ""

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
        return _OPENING_LESSONS[ply // 2].format(here="lit" if self.palette.tile else "framed")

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
        for grid in grids:
            for cell in range(9):
                legend = ""
                if picture.names_cells:
                    legend = PLACES[cell]
                elif picture.playable and (len(grids) == 1 or cell == _CENTRE):
                    legend = digit_of(cell if len(grids) == 1 else grid, self.look)
                place = cell_at(9 * grid + cell)
                spots[place] = spots[place]._replace(open=True, legend=legend)
        painter = GridsPainter(canvas, self.game, picture, self.palette, self.motion.elapsed)
        painter.paint(spots, grids, self._destinations())
