"""What a match at home and a refereed one share: a board, the two sides and the moves."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from inarow import Game
from inarow_tui.boards import Picture, board_for
from inarow_tui.match.card import PlayerCard
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import Line

LOOK_BINDINGS = [
    Binding("left_square_bracket,left,h", "look(-1)", show=False),
    Binding("right_square_bracket,right,l", "look(1)", show=False),
    Binding("home", "look(-1000000)", show=False),
    Binding("end", "look(1000000)", show=False),
]


def rule_words(game: Game) -> list[str]:
    """How the rules differ from the usual ones."""
    return [
        f"{option.label.lower()}, {option.choices[getattr(game, option.name)]}"
        for option in game.options
        if option.choices and getattr(game, option.name) != option.default
    ]


def looking_back_words(ply: int, length: int) -> tuple[str, str, str]:
    where = f"Move {ply} of {length}" if ply else "The start"
    return where, "bold $accent", "[ and ] step; End returns to the game. Or click a move."


class BoardPage(Page):
    BODY_CLASSES = "table"

    def __init__(self, game: Game, picture: Picture, ply: int) -> None:
        super().__init__()
        self.board = board_for(game, self.app.look)
        self._cards = PlayerCard(), PlayerCard()
        self._moves = MoveList()
        self._lesson = Line(id="rule")
        self._lesson.border_title = "How to play"
        self._picture, self._ply = picture, ply

    def compose_body(self) -> ComposeResult:
        yield self.board
        yield Vertical(*self._cards, self._moves, self._lesson, classes="panel")

    def show_picture(self, picture: Picture, ply: int, teach: bool = True) -> None:
        if picture != self._picture:
            self.board.show(picture, animate=ply == self._ply + 1)
            self._picture, self._ply = picture, ply
        lesson = self.board.lesson(ply) if teach else ""
        self._lesson.display = bool(lesson)
        self._lesson.show(lesson)
