"""The review screen: a board, a graph and the judged moves, all showing one `Study`."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content

from inarow import InarowError, Player
from inarow.game import Move
from inarow_saves import Record
from inarow_tui import routes
from inarow_tui.boards import Picture, board_for
from inarow_tui.review import wording as words
from inarow_tui.review.controller import Study
from inarow_tui.review.drill import Drill, Stage, mistakes
from inarow_tui.review.graph import Graph
from inarow_tui.ui.clipboard import copy
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.page import BACK, HELP, Page
from inarow_tui.ui.text import Line, spread

REFUTATION_PAUSE = 0.7
_WHILE_DRILLING = ("go_on", "reveal", "help", "back")


def open_review(page: Page, record: Record) -> None:
    """Go from `page` to a game's review, or say there why it cannot be opened."""
    try:
        page.go(ReviewScreen(record))
    except InarowError as error:
        page.say(f"This game cannot be opened: {error}.", "$warning")


class ReviewScreen(Page):
    BODY_CLASSES = "table"
    BINDINGS = [
        Binding("space,enter", "go_on", "go on"),
        Binding("i", "reveal", "show the answer"),
        Binding("left_square_bracket", "step(-1)", " "),
        Binding("right_square_bracket", "step(1)", "step"),
        Binding("left,h", "step(-1)", show=False),
        Binding("right,l", "step(1)", show=False),
        Binding("home", "view(0)", show=False),
        Binding("end", "view(1000000)", show=False),
        Binding("n", "jump(1)", "next slip"),
        Binding("N", "jump(-1)", show=False),
        Binding("t", "drill", "retry"),
        Binding("x", "explore", "explore"),
        Binding("p", "play_on", "play on"),
        Binding("a", "autoplay", "auto"),
        Binding("c", "copy_game", "copy"),
        Binding("C", "copy_position", show=False),
        Binding("e", "scores", show=False),
        HELP,
        BACK,
    ]

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.study = Study(record, self.app.store, self.app.engine)
        self.board = board_for(self.study.match.game, self.app.look)
        self.board.choose = self._choose
        self.drill: Drill | None = None
        self._exploring = False
        self._scores = True
        self._tokens = [Content.from_rich_text(self.board.token(side)) for side in Player]
        self._names = Line(), Line()
        colours = [token.get_style_at_offset(0) for token in self._tokens]
        self._graph = Graph(colours, self.app.look.ascii)
        self._moves = MoveList()
        self._advice = Line(id="advice")
        self._ply = self.study.ply

    def compose_body(self) -> ComposeResult:
        yield self.board
        yield Vertical(*self._names, self._graph, self._moves, self._advice, classes="panel")

    def on_mount(self) -> None:
        self.study.on_change = self._show
        self.study.begin()

    def on_unmount(self) -> None:
        self.study.close()

    def heading(self) -> tuple[str, str]:
        review, title = self.study.review, "Review"
        if self.drill or self._exploring:
            title = "Try again" if self.drill else "Exploring"
        done, left = len(review.thoughts), len(review.pending())
        return title, f"analysing, {done} of {done + left}" if left else self.study.match.game.title

    def _show(self) -> None:
        study, drill = self.study, self.drill
        self._show_board()
        self._show_game()
        self._advice.show(words.drill_advice(drill) if drill else words.advice(study))
        if study.notice:
            self.say(study.notice, "bold $warning")
        else:
            self.say(words.drill_status(study, drill) if drill else words.status(study))
        self.show_title()

    def _show_board(self) -> None:
        shown, thought, drill = self.study.shown, self.study.thought, self.drill
        picture = Picture(
            shown.state,
            shown.moves[-1] if shown.moves else None,
            playable=drill.stage is Stage.ASKING
            if drill
            else self._exploring and not shown.outcome,
            scores=thought.scores if thought and self._scores and not drill else {},
        )
        if picture != self.board.picture:
            if picture.playable != self.board.picture.playable:
                self.call_later(self.refresh_bindings)
            self.board.show(picture, animate=len(shown.moves) == self._ply + 1)
            self._ply = len(shown.moves)

    def _show_game(self) -> None:
        study, review = self.study, self.study.review
        for side in Player:
            self._show_side(side)
        standings = map(review.standing, range(len(study.match.moves) + 1))
        values = [score.value if score else None for score in standings]
        self._graph.plot(values, study.ply, review.turning_points)
        judged = map(review.judgement, range(1, len(study.match.moves) + 1))
        marks = {j.ply: (j.verdict.sign, words.TONES[j.verdict]) for j in judged if j}
        self._moves.border_title = "Side line" if study.side_line else "Moves"
        if study.side_line:
            marks = {ply: mark for ply, mark in marks.items() if ply <= study.ply}
        listed = study.shown if study.side_line else study.match
        self._moves.show(listed, len(study.shown.moves), marks)

    def _show_side(self, side: Player) -> None:
        name, accuracy = self.study.record.seats[side].name, self.study.review.accuracy(side)
        who = Content.assemble(self._tokens[side], " ", (name, "bold"))
        figure = Content("" if accuracy is None else f" {accuracy:.0f}%")
        spelt_out = figure + Content.styled(" accurate" if figure else "", "$muted")
        self._names[side].show(
            lambda width: spread(who, spelt_out if width >= len(who) + 14 else figure, width)
        )

    def _choose(self, move: Move) -> None:
        if self.drill:
            self.drill.answer(move)
        elif self.study.play(move) and self.study.side_line:
            self._enter(exploring=True)

    def _enter(self, exploring: bool = False, drill: Drill | None = None) -> None:
        if self.drill:
            self.drill.close()
        self._exploring, self.drill = exploring, drill
        self.refresh_bindings()
        self._show()

    def on_move_list_picked(self, event: MoveList.Picked) -> None:
        self._enter()
        self.study.view(min(event.ply, self.study.ply) if self.study.side_line else event.ply)

    def on_graph_picked(self, event: Graph.Picked) -> None:
        self._enter()
        self.study.view(event.ply)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action in _WHILE_DRILLING if self.drill else action not in ("go_on", "reveal")

    def action_step(self, by: int) -> None:
        self.study.step(by)

    def action_view(self, ply: int) -> None:
        self.study.view(ply)

    def action_jump(self, direction: int) -> None:
        self.study.jump(direction)

    def action_autoplay(self) -> None:
        self._enter()
        self.study.toggle_autoplay()

    def action_scores(self) -> None:
        self._scores = not self._scores
        self._show()

    def action_explore(self) -> None:
        if self._exploring:
            self.action_back()
        else:
            self._enter(exploring=True)
            self.say("Play for either side. [ takes back, ] plays the best move.", "$muted")

    def action_drill(self) -> None:
        if puzzles := mistakes(self.study):
            drill = Drill(self.study, puzzles, REFUTATION_PAUSE)
            drill.ask()
            self._enter(drill=drill)
        elif self.study.review.pending():
            self.study.say("No mistake so far; the engine is still at work.")
        else:
            self.say("You made no mistake in this game.", "bold $success")

    def action_go_on(self) -> None:
        if (drill := self.drill) and not drill.go_on():
            self.action_back()
            self.say(
                f"Done: you put right {drill.solved} of {len(drill.puzzles)}.", "bold $success"
            )

    def action_reveal(self) -> None:
        if self.drill:
            self.drill.reveal()

    def action_play_on(self) -> None:
        if self.study.shown.outcome:
            self.study.say("The game is over here. Step back to play on.")
        else:
            routes.play_on(self, self.study.record, self.study.shown)

    def action_copy_game(self) -> None:
        from inarow_saves import format_record

        copy(self, format_record(self.study.record), "the game")

    def action_copy_position(self) -> None:
        copy(self, self.study.shown.position, "the position")

    def action_help(self) -> None:
        from inarow_tui.ui.help import TextHelpScreen

        self.go(TextHelpScreen("Review", words.ABOUT, words.KEYS))

    def action_back(self) -> None:
        if self.drill or self._exploring:
            self._enter()
            self.study.view(self.study.ply)
        else:
            super().action_back()
