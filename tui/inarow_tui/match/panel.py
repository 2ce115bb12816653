"""What stands beside the board: a card for each side or for the result, the moves, and advice."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.containers import Vertical
from textual.content import Content

from inarow import Player
from inarow_tui.boards import Board
from inarow_tui.match.card import PlayerCard
from inarow_tui.match.controller import MatchController
from inarow_tui.match.wording import Wording
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.text import Line

if TYPE_CHECKING:
    from inarow_tui.match.end_card import EndCard


class SidePanel(Vertical):
    def __init__(
        self, wording: Wording[MatchController], board: Board, offered: Callable[[str], bool]
    ) -> None:
        """`offered` says whether a binding's action can be done now."""
        self._wording, self._board, self._offered = wording, board, offered
        control = wording.controller.record.control
        self._cards = PlayerCard(control), PlayerCard(control)
        self._end: EndCard | None = None
        self._moves = MoveList()
        self._remark = Line(id="remark", classes="box prose")
        super().__init__(*self._cards, self._moves, self._remark, classes="panel")

    def show(self) -> None:
        controller = self._wording.controller
        for side, card in zip(Player, self._cards, strict=True):
            card.describe(self._board.token(side), self._wording.card(side))
            if card.clock and (seconds := controller.remaining(side)) is not None:
                card.clock.set(seconds, controller.ticking == side, controller.short_of_time(side))
        self._moves.show(controller.match, controller.ply)
        self._show_end()
        self._show_remark()

    def _show_end(self) -> None:
        record = self._wording.controller.record
        if self._end and not self._end.tells_of(record):
            self._end.display = False
            self._end.remove()
            self._end = None
            self._fit_moves()
        if record.finished and not self._end:
            from inarow_tui.match.end_card import EndCard

            self._end = EndCard(self._wording, self._board)
            self.mount(self._end, before=0)
        self.set_class(record.finished, "-over")
        if self._end:
            self._end.show(self._offered)

    def _fit_moves(self) -> None:
        """The moves give way to a card with a long lesson, and to a chat under it."""
        card = self._end.outer_size.height if self._end else 0
        least = (part.styles.min_height for part in {self._moves, *self.displayed_children})
        needed = sum(height.value for height in least if height)
        self._moves.display = not card or card + needed <= self.size.height

    on_resize = on_end_card_grown = _fit_moves

    def _show_remark(self) -> None:
        """The coach's words, or else a rule for newcomers."""
        controller = self._wording.controller
        teaches = controller.playing and not controller.match.start
        rule = self._board.lesson(controller.ply) if teaches else ""
        title, text = self._wording.remark() or ("How to play", rule)
        self._remark.display = bool(text)
        if text and self._remark.border_title != title:
            self._remark.border_title = Content(title)
        self._remark.show(text)
