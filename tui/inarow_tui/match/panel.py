"""What stands beside the board: a card for each side, the moves, and a rule for newcomers."""

from textual.containers import Vertical

from inarow import Player
from inarow_tui.boards import Board
from inarow_tui.match.card import PlayerCard
from inarow_tui.match.controller import MatchController
from inarow_tui.match.wording import Wording
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.text import Line


class SidePanel(Vertical):
    def __init__(self, wording: Wording[MatchController], board: Board) -> None:
        self._wording, self._board = wording, board
        timed = wording.controller.record.control is not None
        self._cards = PlayerCard(timed), PlayerCard(timed)
        self._moves = MoveList()
        self._lesson = Line(id="rule")
        self._lesson.border_title = "How to play"
        super().__init__(*self._cards, self._moves, self._lesson, classes="panel")

    def show(self) -> None:
        controller = self._wording.controller
        for side, card in zip(Player, self._cards, strict=True):
            card.describe(self._board.token(side), *self._wording.card(side))
            if card.clock and (seconds := controller.remaining(side)) is not None:
                card.clock.set(seconds, controller.ticking == side, controller.short_of_time(side))
        self._moves.show(controller.match, controller.ply)
        teaches = controller.sides and not controller.match.start
        lesson = self._board.lesson(controller.ply) if teaches else ""
        self._lesson.display = bool(lesson)
        self._lesson.show(lesson)
