"""The board of tic-tac-toe at any size."""

from collections.abc import Mapping
from functools import lru_cache
from math import dist
from string import ascii_lowercase

from textual.binding import Binding
from textual.geometry import Region, Size, clamp

from inarow.games.tictactoe import TicTacToe
from inarow_tui.boards.base import (
    CANCEL,
    LINE_SECONDS,
    board_bindings,
    digit_of,
    place_of,
    typed_bindings,
)
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.cells import CellBoard
from inarow_tui.boards.marks import Pitch, draw_cell, draw_lattice, fit_cells
from inarow_tui.boards.palette import Palette
from inarow_tui.boards.picture import Picture, Place
from inarow_tui.boards.spots import Spot

_LETTERS = ascii_lowercase[:20]


@lru_cache(maxsize=8)
def _layout(
    size: Size, columns: int, rows: int, lettered: bool, palette: Palette
) -> tuple[Pitch, Region, dict[Place, Region]]:
    pitch, whole = fit_cells(size, columns, rows, lettered, palette)
    areas = {
        (column, rows - 1 - down): pitch.area(whole, column, down)
        for down in range(rows)
        for column in range(columns)
    }
    return pitch, whole, areas


class TicTacToeBoard(CellBoard):
    """The square of nine, on which a digit names a cell."""

    game: TicTacToe

    def _layout(self, size: Size) -> tuple[Pitch, Region, dict[Place, Region]]:
        game = self.game
        return _layout(size, game.width, game.height, not game.standard, self.palette)

    def rows_taken(self, size: Size) -> int:
        whole = self._layout(size - (0, 1))[1]
        return min(size.height, whole.height + 2 + (not self.game.standard))

    def areas(self, size: Size) -> Mapping[Place, Region]:
        return self._layout(size)[2]

    def places(self, size: Size) -> dict[int, Region]:
        return dict(enumerate(self.areas(size).values()))

    def position_changed(self) -> None:
        """The cursor leaves a taken cell, unless it took it: a second Enter must play nothing."""
        super().position_changed()
        if self.legal and self.cursor not in self.legal and self.cursor != self.chosen:
            self.cursor = min(sorted(self.legal), key=self._distance)

    def _distance(self, move: int) -> float:
        return dist(divmod(move, self.game.width), divmod(int(self.cursor), self.game.width))

    def step(self, dx: int, dy: int) -> int:
        width, height = self.game.width, self.game.height
        down, column = divmod(int(self.cursor), width)
        return width * clamp(down + dy, 0, height - 1) + clamp(column + dx, 0, width - 1)

    def digit(self, number: int) -> int | None:
        return place_of(number, self.look)

    def _line(self) -> list[Place]:
        return [] if self.legal else sorted(self.game.winning_cells(self.picture.state))

    def motion_seconds(self) -> float:
        return LINE_SECONDS if self._line() else 0.0

    def draw(self, canvas: Canvas) -> None:
        pitch, whole, areas = self._layout(Size(canvas.width, canvas.height))
        palette, spots, standard = self.palette, self.spots(), self.game.standard
        self.light_line(spots, self._line(), self.motion.elapsed)
        draw_lattice(canvas, whole, pitch, palette, palette.faint, heavy=standard)
        for move, (place, area) in enumerate(areas.items()):
            spot = spots[place]
            if standard:
                spot = self._numbered(spot, move)
            draw_cell(canvas, area, spot, pitch, palette, shade=sum(place) % 2)
        if not standard:
            self.draw_coordinates(canvas, areas)

    def _numbered(self, spot: Spot, move: int) -> Spot:
        """With the digit that plays it; or with its name, where words on screen use that."""
        named = self.picture.names_cells
        return spot._replace(legend=str(move + 1) if named else digit_of(move, self.look))


class LetteredBoard(TicTacToeBoard):
    """Any larger board, on which a move is typed as it is written: `h8`.

    A letter that is also a key of the screen waits for a row, and does its usual job if it is
    pressed again. One that is an arrow key moves the cursor at once, and still takes a row.
    """

    BINDINGS = [
        *board_bindings(
            "move the cursor", "play there; or click", "after a column's letter, its row: h8"
        ),
        *typed_bindings(_LETTERS),
        Binding("0", "digit(0)", show=False, system=True),
        CANCEL,
    ]
    _prompt = ""

    @property
    def _takes_moves(self) -> bool:
        """A move that is typed too early must not act as a key of the screen, such as a draw's."""
        return self.picture.playable or self.picture.waiting

    @property
    def has_note(self) -> bool:
        return super().has_note or (self.picture.waiting and bool(self.typed and self._prompt))

    def show(self, picture: Picture, animate: bool = False) -> None:
        """The other side's move may come between a column's letter and its row."""
        early = self.typed if self.picture.waiting and picture.playable else ""
        super().show(picture, animate)
        if early:
            self.typed = early
            self.redraw()

    @property
    def good_width(self) -> int:
        return 3 * self.game.width + 5

    def takes(self, character: str) -> bool:
        return character in _LETTERS[: self.game.width]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "cancel":
            return self._takes_moves and bool(self.typed and self._prompt)
        return super().check_action(action, parameters)

    def action_cancel(self) -> None:
        self.typed = ""
        self.redraw()

    def action_step(self, dx: int, dy: int) -> None:
        self.typed = ""
        super().action_step(dx, dy)

    async def action_type(self, letter: str) -> None:
        usual = self.screen.active_bindings.get(letter)
        is_arrow = usual is not None and usual.node is self
        if is_arrow or not self._takes_moves or (usual and self.typed == letter):
            self.typed = ""
            await self.pass_on(letter)
            self.typed, self._prompt = letter * (is_arrow or not self._takes_moves), ""
        else:
            self.typed, self._prompt = letter, f"{letter}: now type its row"
            if usual and (job := usual.binding.description or usual.binding.tooltip):
                self._prompt += f", or {letter} again for {job}"
            self.cursor += _LETTERS.index(letter) - self.cursor % self.game.width
        self.redraw()

    def digit(self, number: int) -> int | None:
        """A row that may be the start of a longer one waits for that, or for Enter."""
        letter, row = self.typed[:1], int(f"{self.typed[1:]}{number}")
        self.typed = ""
        if not 1 <= row <= self.game.height:
            return None
        column = _LETTERS.index(letter) if letter else self.cursor % self.game.width
        self.cursor = self.game.move_at(column, row - 1)
        if letter and 10 * row <= self.game.height:
            self.typed = f"{letter}{row}"
            self._prompt = f"{self.typed}: play it, or type another digit"
            return None
        return int(self.cursor) if letter else None

    def explain(self) -> str:
        return self._prompt if self.typed else ""
