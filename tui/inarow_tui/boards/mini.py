"""A small picture of a position, as lines of content or as a widget."""

from rich.style import Style
from rich.text import Text
from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from inarow.game import Game, Move, State
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.palette import palette_for
from inarow_tui.boards.sketch import sketch
from inarow_tui.terminal.look import Look


def miniature(
    game: Game, state: State, look: Look, width: int, height: int, last_move: Move | None = None
) -> list[Content]:
    """Exactly `height` lines of `width` cells, with the board in the middle as large as fits."""
    canvas = sketch(game, state, last_move, Size(width, height), palette_for(look))
    rows = (canvas.segments(y, slice(None), Style(), blocks=False) for y in range(height))
    texts = (Text.assemble(*((text, style or "") for text, style, _ in row)) for row in rows)
    return [Content.from_rich_text(text) for text in texts]


class MiniBoard(Widget):
    """A miniature that fills the box that its styles give it. With no game, it is blank."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "MiniBoard { width: 1fr; height: 1fr; }"

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._shown: tuple[Game | None, State, Move | None] = (None, None, None)
        self._canvas: Canvas | None = None

    def show(self, game: Game | None, state: State = None, last_move: Move | None = None) -> None:
        if (game, state, last_move) != self._shown:
            self._shown, self._canvas = (game, state, last_move), None
            self.refresh()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._canvas = None

    def render_line(self, y: int) -> Strip:
        (game, state, last_move), size = self._shown, self.size
        if game is None or y >= size.height:
            return Strip.blank(size.width, self.rich_style)
        if self._canvas is None or (self._canvas.width, self._canvas.height) != size:
            palette = palette_for(getattr(self.app, "look", Look()))
            self._canvas = sketch(game, state, last_move, size, palette)
        return Strip(self._canvas.segments(y, slice(None), self.rich_style, blocks=False))
