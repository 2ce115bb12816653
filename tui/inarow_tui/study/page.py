"""The base of a screen that has a board, and the coach's panel beside it."""

from textual.containers import Grid
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from inarow import Game, Player
from inarow_tui.boards import Picture, board_for
from inarow_tui.study.coach_panel import CoachPanel
from inarow_tui.ui.page import Page

_NARROWED = range(27, 36)
"""The widths to which the panels give way, if the board can then be drawn larger."""


class StudyPage(Page):
    """Its subclasses get this folder's styles. They lay `board` and `coach` out with `stage`."""

    BODY_CLASSES = "centred"

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.board, self.coach = board_for(game, self.app.look), CoachPanel()
        self.show_threats = False
        self._ply = -2
        self._stage = Grid()

    def stage(self, beside: Widget, *more: Widget) -> Grid:
        self._stage = Grid(self.board, beside.add_class("beside"), *more, classes="stage study")
        self._fit_panels()
        return self._stage

    def on_resize(self) -> None:
        self._fit_panels()

    def _fit_panels(self) -> None:
        left = self.app.size.width - self.board.good_width
        narrowed = left in _NARROWED
        self._stage.set_class(narrowed, "-narrowed")
        self._stage.styles.grid_columns = f"1fr {left}" if narrowed else None

    @property
    def tokens(self) -> list[Content]:
        return [Content.from_rich_text(self.board.token(side)) for side in Player]

    @property
    def side_colours(self) -> list[Style]:
        return [token.get_style_at_offset(0) for token in self.tokens]

    def show(self) -> None:
        """Bring the whole screen up to date."""
        raise NotImplementedError

    def show_picture(self, picture: Picture, ply: int) -> None:
        """The last move drops in if the picture before stood one move earlier."""
        if picture != self.board.picture:
            self.board.show(picture, animate=ply == self._ply + 1)
        self._ply = ply

    def action_threats(self) -> None:
        self.show_threats = not self.show_threats
        self.show()
