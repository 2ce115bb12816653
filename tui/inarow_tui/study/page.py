"""The base of a screen that has a board, and the coach's panel that stands beside it."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from inarow import Game, Player
from inarow.game import State
from inarow_tui.boards import Board, Picture, board_for
from inarow_tui.ui.page import Page
from inarow_tui.ui.sizes import TALL_HEIGHT, is_narrow
from inarow_tui.ui.text import ClickableText


def clickable(content: Content, action: str) -> Content:
    """In a `ClickableText`, a click on this runs one of the screen's actions."""
    return content.stylize(Style.from_meta({"action": action}))


def key_offer(page: Page, binding: Binding, words: str) -> Content:
    """A key and what it does, as a sentence that can be clicked."""
    name = "A tap here" if page.is_compact else page.key(binding)
    sentence = Content.assemble((name, "bold $accent"), (f" {words}", "$muted"))
    return clickable(sentence, binding.action)


class CoachPanel(VerticalScroll, can_focus=False, inherit_bindings=False):
    """As tall as its words, within what the screen's styles allow. Longer ones scroll."""

    def __init__(self) -> None:
        self._text = ClickableText(classes="prose")
        self._title = ""
        super().__init__(self._text, classes="box section")

    @property
    def _paragraph_break(self) -> str:
        """Under a board there may be no rows for empty lines."""
        size = self.app.size
        return "\n" if is_narrow(size) and size.height < TALL_HEIGHT else "\n\n"

    def show(self, title: str, paragraphs: Iterable[Content | str], tone: str = "") -> None:
        """Empty paragraphs are left out. `tone` is the title's style."""
        said = list(filter(None, paragraphs))
        self._text.show(lambda _: Content(self._paragraph_break).join(said))
        if f"{tone} {title}" != self._title:
            self._title = f"{tone} {title}"
            self.border_title = Content.styled(title, tone)
            self.scroll_home(animate=False)


_NARROWED = range(27, 36)
"""The widths to which the panels give way, if the board can then be drawn larger."""
_COACH_ROWS = 7
"""What a narrow screen keeps under the board, if the board can be drawn in the rest."""


class StudyPage(Page):
    """Its subclasses get this folder's styles. They lay `board` and `coach` out with `stage`."""

    BODY_CLASSES = "centred"

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.board, self.coach = board_for(game, self.app.look), CoachPanel()
        self.show_threats = False
        self._ply = -2
        self._stage = Grid()
        self._was_compact = self.is_compact

    def stage(self, beside: Widget, *more: Widget) -> Grid:
        self._stage = Grid(self.board, beside.add_class("beside"), *more, classes="stage study")
        self._stage.set_class(self.board.MANY_ROWS, "-many-rows")
        self._fit_panels()
        return self._stage

    def on_resize(self) -> None:
        self._fit_panels()
        if self._was_compact != self.is_compact:  # Its sentences name keys, or taps.
            self._was_compact = self.is_compact
            self.call_later(self.show)

    def _fit_panels(self) -> None:
        left = self.app.size.width - self.board.good_width
        narrowed = left in _NARROWED and not is_narrow(self.app.size)
        self._stage.set_class(narrowed, "-narrowed")
        self._stage.styles.grid_columns = f"1fr {left}" if narrowed else None
        self.board.fit_above(_COACH_ROWS)

    def on_board_note(self, event: Board.Note) -> None:
        if self.board.awaits_tap:
            self.say(event.text, "bold")

    def tokens(self, state: State) -> list[Content]:
        return [Content.from_rich_text(self.board.side_token(side, state)) for side in Player]

    @property
    def side_colours(self) -> list[Style]:
        return [Style.from_rich_style(self.board.side_style(side)) for side in Player]

    def show(self) -> None:
        """Bring the whole screen up to date."""
        raise NotImplementedError

    def show_picture(self, picture: Picture, ply: int) -> None:
        """The last move drops in if the picture before stood one move earlier."""
        if picture != self.board.picture:
            self.board.show(picture, animate=ply == self._ply + 1)
        self._ply = ply

    def skip_animation(self) -> None:
        """The next picture is another position, so no move drops into it."""
        self._ply = -2

    def action_scroll_coach(self, by: int) -> None:
        self.coach.scroll_relative(y=by * max(1, self.coach.size.height - 1), animate=False)

    def action_threats(self) -> None:
        self.show_threats = not self.show_threats
        self.show()
