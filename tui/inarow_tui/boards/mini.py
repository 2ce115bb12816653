"""A small picture of a position, as lines of content or as a widget."""

from textual.content import Content
from textual.widget import Widget

from inarow.game import Game, Move, State
from inarow_tui.boards.diagram import Diagram
from inarow_tui.terminal.look import Look


def miniature(
    game: Game, state: State, look: Look, width: int, height: int, last_move: Move | None = None
) -> list[Content]:
    """Exactly `height` lines of `width` cells, with the board in the middle as large as fits."""
    columns, rows, stones = Diagram.of_word(game.format_board(state))
    lines = [
        " ".join("xo."[stones.get((column, row), 2)] for column in range(columns))
        for row in reversed(range(rows))
    ]
    lines = [""] * ((height - rows) // 2) + lines + [""] * height
    return [Content(line.center(width)[:width]) for line in lines[:height]]


class MiniBoard(Widget):
    """A miniature that fills the box that its styles give it. With no game, it is blank."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "MiniBoard { width: 1fr; height: 1fr; }"

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._shown: tuple[Game | None, State, Move | None] = (None, None, None)

    def show(self, game: Game | None, state: State = None, last_move: Move | None = None) -> None:
        if (game, state, last_move) != self._shown:
            self._shown = (game, state, last_move)
            self.refresh()

    def render(self) -> Content:
        game, state, last_move = self._shown
        if game is None:
            return Content()
        look = getattr(self.app, "look", Look())
        return Content("\n").join(miniature(game, state, look, *self.size, last_move))
