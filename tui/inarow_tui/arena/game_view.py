"""The panel that shows one game of a tournament."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from inarow import Game
from inarow_tui.arena.controller import Position
from inarow_tui.boards import MiniBoard
from inarow_tui.ui.text import Line


class GameView(Vertical):
    def __init__(self, game: Game) -> None:
        super().__init__(classes="box")
        self._game = game
        self._board, self._players = MiniBoard(), Line()

    def compose(self) -> ComposeResult:
        yield from (self._board, self._players)

    def show(self, title: str, position: Position | None) -> None:
        if title != self.border_title:
            self.border_title = title
        if position is None:
            self._board.show(self._game, self._game.start())
            self._players.show("")
        else:
            self._board.show(self._game, position.state, position.last_move)
            first, second = position.names
            self._players.show(Content.assemble(first, (" v ", "$muted"), second))
