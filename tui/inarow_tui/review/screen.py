"""The review screen: a board, a graph and the judged moves."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from inarow import InarowError, Player
from inarow.game import Move
from inarow_saves import Record
from inarow_tui import routes
from inarow_tui.boards import Picture, board_for
from inarow_tui.review import keys
from inarow_tui.review import wording as words
from inarow_tui.review.controller import ReviewController
from inarow_tui.review.drill import Drill, Stage, mistakes
from inarow_tui.review.graph import Graph
from inarow_tui.ui.clipboard import copy
from inarow_tui.ui.keys import STEP_BACK, STEP_ON
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import Line, spread

_WHILE_DRILLING = ("go_on", "reveal", "help", "back")


def open_review(page: Page, record: Record) -> None:
    """Go from `page` to a game's review, or say there why it cannot be opened."""
    try:
        page.go(ReviewScreen(record))
    except InarowError as error:
        page.say(f"This game cannot be opened: {error}.", "$warning")


class ReviewScreen(Page):
    BODY_CLASSES = "table"
    BINDINGS = [*keys.BINDINGS]

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.controller = ReviewController(record, self.app.store, self.app.engine)
        self.board = board_for(self.controller.match.game, self.app.look)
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
        self._ply = self.controller.ply

    def compose_body(self) -> ComposeResult:
        yield self.board
        yield Vertical(*self._names, self._graph, self._moves, self._advice, classes="panel")

    def on_mount(self) -> None:
        self.controller.on_change = self._show
        self.controller.begin()

    def on_unmount(self) -> None:
        self.controller.close()

    def heading(self) -> tuple[str, str]:
        review, title = self.controller.review, "Review"
        if self.drill or self._exploring:
            title = "Try again" if self.drill else "Exploring"
        done, left = len(review.thoughts), len(review.pending())
        return (
            title,
            f"analysing, {done} of {done + left}" if left else self.controller.match.game.title,
        )

    def _show(self) -> None:
        controller, drill, keymap = self.controller, self.drill, self.app.keymap
        self._show_board()
        self._show_game()
        self._advice.show(words.drill_advice(drill, keymap) if drill else words.advice(controller))
        if controller.notice:
            self.say(controller.notice, "bold $warning")
        else:
            self.say(
                words.drill_status(controller, drill) if drill else words.status(controller, keymap)
            )
        self.show_title()

    def _show_board(self) -> None:
        shown, thought, drill = self.controller.shown, self.controller.thought, self.drill
        picture = Picture(
            shown.state,
            shown.moves[-1] if shown.moves else None,
            playable=drill.stage is Stage.ASKING
            if drill
            else self._exploring and not shown.outcome,
            scores=thought.scores if thought and self._scores and not drill else {},
        )
        if picture != self.board.picture:
            self.board.show(picture, animate=len(shown.moves) == self._ply + 1)
            self._ply = len(shown.moves)

    def _show_game(self) -> None:
        controller, review = self.controller, self.controller.review
        for side in Player:
            self._show_side(side)
        standings = map(review.standing, range(len(controller.match.moves) + 1))
        values = [score.value if score else None for score in standings]
        self._graph.plot(values, controller.ply, review.turning_points)
        judged = map(review.judgement, range(1, len(controller.match.moves) + 1))
        marks = {j.ply: (j.verdict.sign, words.TONES[j.verdict]) for j in judged if j}
        self._moves.border_title = "Side line" if controller.side_line else "Moves"
        if controller.side_line:
            marks = {ply: mark for ply, mark in marks.items() if ply <= controller.ply}
        listed = controller.shown if controller.side_line else controller.match
        self._moves.show(listed, len(controller.shown.moves), marks)

    def _show_side(self, side: Player) -> None:
        name, accuracy = (
            self.controller.record.seats[side].name,
            self.controller.review.accuracy(side),
        )
        who = Content.assemble(self._tokens[side], " ", (name, "bold"))
        figure = Content("" if accuracy is None else f" {accuracy:.0f}%")
        spelt_out = figure + Content.styled(" accurate" if figure else "", "$muted")
        self._names[side].show(
            lambda width: spread(who, spelt_out if width >= len(who) + 14 else figure, width)
        )

    def _choose(self, move: Move) -> None:
        if self.drill:
            self.drill.answer(move)
        elif self.controller.play(move) and self.controller.side_line:
            self._enter(exploring=True)

    def _enter(self, exploring: bool = False, drill: Drill | None = None) -> None:
        if self.drill:
            self.drill.close()
        self._exploring, self.drill = exploring, drill
        self._show()

    def on_move_list_picked(self, event: MoveList.Picked) -> None:
        self._enter()
        self.controller.view(
            min(event.ply, self.controller.ply) if self.controller.side_line else event.ply
        )

    def on_graph_picked(self, event: Graph.Picked) -> None:
        self._enter()
        self.controller.view(event.ply)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action in _WHILE_DRILLING if self.drill else action not in ("go_on", "reveal")

    def action_step(self, by: int) -> None:
        self.controller.step(by)

    def action_view(self, ply: int) -> None:
        self.controller.view(ply)

    def action_jump(self, direction: int) -> None:
        self.controller.jump(direction)

    def action_autoplay(self) -> None:
        self._enter()
        self.controller.toggle_autoplay()

    def action_scores(self) -> None:
        self._scores = not self._scores
        self._show()

    def action_explore(self) -> None:
        if self._exploring:
            self.action_back()
        else:
            self._enter(exploring=True)
            back, on = self.key(STEP_BACK), self.key(STEP_ON)
            self.say(
                f"Play for either side. {back} takes back, {on} plays the best move.", "$muted"
            )

    def action_drill(self) -> None:
        if puzzles := mistakes(self.controller):
            drill = Drill(self.controller, puzzles)
            drill.ask()
            self._enter(drill=drill)
        elif self.controller.review.pending():
            self.controller.say("No mistake so far; the engine is still at work.")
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
        if self.controller.shown.outcome:
            self.controller.say("The game is over here. Step back to play on.")
        else:
            routes.play_on(self, self.controller.record, self.controller.shown)

    def action_copy_game(self) -> None:
        from inarow_saves import format_record

        copy(self, format_record(self.controller.record), "the game")

    def action_copy_position(self) -> None:
        copy(self, self.controller.shown.position, "the position")

    def about(self) -> tuple[str, str]:
        return "Review", words.ABOUT

    def action_back(self) -> None:
        if self.drill or self._exploring:
            self._enter()
            self.controller.view(self.controller.ply)
        else:
            super().action_back()
