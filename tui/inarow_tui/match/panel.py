"""The panel beside the board: a card for each side or for the result, the moves, and advice."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from inarow import Player, TimeControl
from inarow_saves import Record
from inarow_tui import routes
from inarow_tui.boards import Board
from inarow_tui.match.controller import MatchController
from inarow_tui.match.keys import NEXT_LEVEL, REMATCH, REVIEW
from inarow_tui.match.wording import SideSummary, Wording
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.form import Action
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.sizes import TALL_HEIGHT, is_narrow
from inarow_tui.ui.text import Line, fit, meter, spread

_FIGURE_ROWS = 3
_GAP, _TOKEN_AND_POINTS = "    ", 6


def clock_words(seconds: float) -> str:
    """Rounded up, so that 0:00 shows only once the time has run out."""
    minutes, rest = divmod(math.ceil(round(seconds, 3)), 60)
    if minutes < 60:
        return f"{minutes}:{rest:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def _large(words: str) -> list[str]:
    """The rows of these figures in Textual's large type."""
    starts = [DIGITS.index(character) * _FIGURE_ROWS for character in words]
    return [
        "".join(DIGITS3X3_BOLD[start + row].ljust(3) for start in starts)
        for row in range(_FIGURE_ROWS)
    ]


class Clock(Line):
    """A widget of its own, so that a tick repaints nothing else."""

    app: BaseApp

    def __init__(self, full: float) -> None:
        """`full` is the seconds at which the bar is full."""
        super().__init__()
        self._full = full

    def set(self, seconds: float, running: bool, low: bool) -> None:
        words = clock_words(seconds)
        colour = "$error" if low else "$accent" if running else "$muted"
        # The bar keeps its length as the figures grow shorter.
        room = max(len(words), len(clock_words(self._full)))

        def draw(width: int) -> Content:
            share = math.ceil(seconds) / max(1, self._full)
            if self.size.height < _FIGURE_ROWS or self.app.look.ascii:
                style = f"bold reverse {colour}" if running else "bold $error" if low else "bold"
                face = Content.styled(f" {words:>{room}} ", style)
                return meter(share, width - room - 3, colour) + " " + face
            top, middle, bottom = (Content.styled(row, colour) for row in _large(words.rjust(room)))
            bar = meter(share, width - middle.cell_length - 2, colour)
            rows = (top, bar + "  " + middle, bottom)
            return Content("\n").join(fit(row, width, right=True) for row in rows)

        self.show(draw)


def name_line(token: Text, card: SideSummary, width: int, is_ascii: bool) -> Content:
    who = Content.assemble(Content.from_rich_text(token), " ", (card.name, "bold"))
    points = "" if card.points is None else f" {_points_words(card.points, is_ascii)}"
    return spread(who, Content.styled(points, "bold"), width)


def _points_words(points: float, is_ascii: bool) -> str:
    return f"{int(points) or ''}½" if points % 1 and not is_ascii else f"{points:g}"


class PlayerCard(Line):
    app: BaseApp

    def __init__(self, control: TimeControl | None) -> None:
        super().__init__(classes="box -timed" if control else "box")
        self._active = False
        self._edge: str | None = None
        self.clock = None
        if control:
            self.clock = Clock(control.base)

    def compose(self) -> ComposeResult:
        if self.clock:
            yield self.clock

    def describe(self, token: Text, card: SideSummary) -> None:
        self._active = card.active
        self._light_edge()
        style, is_ascii = "$accent" if card.active else "$muted", self.app.look.ascii
        self.show(
            lambda width: (
                name_line(token, card, width, is_ascii) + "\n" + fit(card.doing, width, style)
            )
        )

    def _light_edge(self) -> None:
        # A CSS class would have the whole stylesheet applied again at every move.
        has_edge = self.app.size.height >= TALL_HEIGHT or not is_narrow(self.app.size)
        edge = self.app.theme_variables["accent"] if self._active and has_edge else None
        if edge != self._edge:
            self._edge = edge
            self.styles.border = ("round", edge) if edge else None

    on_resize = _light_edge


class EndCard(Vertical):
    """It is made for one result. Other features add to it through `routes.end_notes`."""

    app: BaseApp

    class Grown(Message):
        """Its height has changed, as when a note comes."""

    def __init__(self, wording: Wording[MatchController], board: Board) -> None:
        self.app.add_styles(Path(__file__).with_suffix(".tcss"))
        self._wording, self._board = wording, board
        controller = wording.controller
        self._record = record = controller.record
        self._buttons = {
            "rematch": Action("", REMATCH.action, primary=True, key=REMATCH),
            "review": Action("Review", REVIEW.action, key=REVIEW),
            "next_level": Action("", NEXT_LEVEL.action, key=NEXT_LEVEL),
        }
        for button in self._buttons.values():
            button.can_focus = False  # The board keeps the keys, and each button has one.
        self._sides = Line(id="sides")
        notes = Vertical(*routes.end_notes(record, controller.sides), id="notes")
        result, how = Line(wording.result(), id="result"), Line(wording.how_it_ended(), id="how")
        super().__init__(
            Vertical(result, how, id="outcome"),
            Vertical(self._sides, notes, id="facts"),
            Vertical(*self._buttons.values(), id="ways-on"),
            classes=f"box -{wording.mood()}",
        )

    def on_resize(self) -> None:
        self.post_message(self.Grown())

    def is_for(self, record: Record) -> bool:
        """Whether this is still the same game. Its id may have come since, with a late save."""
        own = self._record
        return (own.result, own.moves, own.seats) == (record.result, record.moves, record.seats)

    def show(self, offered: Callable[[str], bool]) -> None:
        """`offered` says whether a binding's action can be done now."""
        end = self._wording.controller.match.state
        sides = [(self._board.side_token(side, end), self._wording.card(side)) for side in Player]
        self._sides.show(partial(self._draw_sides, sides))
        for name, label in self._wording.button_labels().items():
            self._buttons[name].relabel(label)
        for button in self._buttons.values():
            button.display = offered(button.action)

    def _draw_sides(self, sides: list[tuple[Text, SideSummary]], width: int) -> Content:
        """A line for each, but one for both on a narrow screen if they fit."""
        half = (width - len(_GAP)) // 2
        longest = max(Content(card.name).cell_length for _, card in sides)
        beside = is_narrow(self.app.size) and longest + _TOKEN_AND_POINTS <= half
        lines = (name_line(*side, half if beside else width, self.app.look.ascii) for side in sides)
        return Content(_GAP if beside else "\n").join(lines)


class SidePanel(Vertical):
    def __init__(
        self, wording: Wording[MatchController], board: Board, offered: Callable[[str], bool]
    ) -> None:
        """`offered` says whether a binding's action can be done now."""
        self._wording, self._board, self._offered = wording, board, offered
        control = wording.controller.record.control
        self._cards = [PlayerCard(control and control.of(side)) for side in Player]
        self._end: EndCard | None = None
        self._moves = MoveList()
        self._words = Line(classes="prose")
        self._remark = Vertical(self._words, id="remark", classes="box")
        cards = Vertical(*self._cards, id="cards")
        super().__init__(cards, self._moves, self._remark, classes="panel")

    def show(self) -> None:
        controller = self._wording.controller
        for side, card in zip(Player, self._cards, strict=True):
            card.describe(self._board.side_token(side, controller.state), self._wording.card(side))
            if card.clock and (seconds := controller.remaining(side)) is not None:
                card.clock.set(seconds, controller.ticking == side, controller.short_of_time(side))
        self._moves.show(controller.match, controller.ply)
        self._show_end()
        self._show_remark()

    def _show_end(self) -> None:
        record = self._wording.controller.record
        if self._end and not self._end.is_for(record):
            self._end.display = False
            self._end.remove()
            self._end = None
            self._fit_moves()
        if record.finished and not self._end:
            self._end = EndCard(self._wording, self._board)
            self.mount(self._end, before=0)
        self.set_class(record.finished, "-over")
        if self._end:
            self._end.show(self._offered)

    def _fit_moves(self) -> None:
        """The moves give way to a card with a long note, and to a chat under it."""
        card = self._end.outer_size.height if self._end else 0
        least = (part.styles.min_height for part in {self._moves, *self.displayed_children})
        needed = sum(height.value for height in least if height)
        self._moves.set_class(bool(card) and card + needed > self.size.height, "-crowded-out")

    on_resize = on_end_card_grown = _fit_moves

    def _show_remark(self) -> None:
        """The coach's words, or else a rule for newcomers."""
        controller = self._wording.controller
        teaches = controller.playing and not controller.match.start
        rule = self._board.rule_tip(controller.ply) if teaches else ""
        title, text = self._wording.remark() or ("How to play", rule)
        self._remark.display = bool(text)
        self.set_class(bool(text), "-remarking")
        if text and self._remark.border_title != title:
            self._remark.border_title = Content(title)
        self._words.show(text)
