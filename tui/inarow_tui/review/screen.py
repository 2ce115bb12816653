"""The review screen: a board, the summary, the coach, a graph and the judged moves."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content

from inarow import InarowError
from inarow.coach.judgement import Judgement
from inarow.coach.openings import OPENING_GAMES
from inarow.coach.remark import Motif
from inarow.coach.verdict import Verdict
from inarow.game import Move
from inarow.wording import plural
from inarow_saves import Record
from inarow_saves.progress.people import is_between_people
from inarow_tui import routes
from inarow_tui.boards import Picture
from inarow_tui.review.controller import ReviewController
from inarow_tui.review.recap import stop_recaps
from inarow_tui.review.retry import RetryScreen, RetrySession, mistakes
from inarow_tui.review.summary import Graph, SummaryBox
from inarow_tui.study import keys as study_keys
from inarow_tui.study.analysis import own_sides, share_done
from inarow_tui.study.keys import STEP
from inarow_tui.study.lines_page import LinesPage
from inarow_tui.study.page import key_offer
from inarow_tui.ui import keys
from inarow_tui.ui.key_bar import works
from inarow_tui.ui.keys import STEP_BACK, STEP_ON, grouped
from inarow_tui.ui.page import Page

_ABOUT = (
    "A key moment shows the board before the move, with the move played, the better one, and "
    "the cells that the coach speaks of.\n\n"
    'Elsewhere, colours show how good each move is for the side to play. "win in 5", or W5, is '
    'proven. "~62%" is an estimated share of the points, and W, D and L are the chances of a '
    "win, a draw and a loss between strong players.\n\n"
    "In the list, ?! is an inaccuracy, ? a mistake, ?? a blunder, "
    f"{Verdict.MISSED_WIN.sign} a missed win and * a comment. Any move that you play begins a "
    "side line, which is saved with the game.\n\n"
    "The graph is above its middle line where the first player stood better. Dots on that "
    "line are key moments and turning points."
)
NEXT_MOMENT = replace(
    keys.NEXT, action="key_moment", description="key moment", tooltip="the next key moment"
)
RETRY = Binding("t", "retry", "retry", id="review.retry", tooltip="try your mistakes again")
LEARN = Binding("r", "learn", "learn", id="review.learn", tooltip="add the position to Openings")
_ALWAYS = ("step(-1)", "step(1)", keys.HELP.action, keys.BACK.action)
_BAR = (*_ALWAYS, "key_moment", "show_line", "retry")
_SIDE_LINE_BAR = (*_ALWAYS, "comment", "promote", "delete", "undo")


def open_review(page: Page, record: Record) -> None:
    """Go from `page` to a game's review, or say there why it cannot be opened."""
    try:
        page.go(ReviewScreen(record))
    except InarowError as error:
        page.say(f"This game cannot be opened: {error}.", "$warning")


class ReviewScreen(LinesPage[ReviewController]):
    FITS_NARROW = True
    BINDINGS = [
        NEXT_MOMENT,
        study_keys.SHOW_LINE,
        study_keys.BEST_LINE,
        *study_keys.STEP,
        *study_keys.ENDS,
        RETRY,
        LEARN,
        keys.MINE,
        study_keys.DEEPER,
        *study_keys.SWITCH,
        *study_keys.EDIT,
        keys.THREATS,
        Binding("o", "summary", "summary", id="review.summary", tooltip="back to the summary"),
        *grouped(
            "next, previous slip",
            study_keys.NEXT_SLIP,
            Binding("N", "jump(-1)", id="review.previous_slip", tooltip="previous turning point"),
        ),
        Binding("x", "explore", "explore", id="review.explore", tooltip="explore a side line"),
        keys.BOARD,
        study_keys.PLAY_ON,
        Binding("a", "autoplay", "auto", id="review.autoplay", tooltip="autoplay"),
        *study_keys.COPY,
        replace(keys.SCORES, show=False),
        *study_keys.SCROLL,
        keys.HELP,
        keys.BACK,
    ]

    def __init__(self, record: Record) -> None:
        stop_recaps(self.app)
        super().__init__(ReviewController(record, self.app.store, self.app.engine))
        self._summary = SummaryBox(self.controller)
        self._graph = Graph(self.app.look.ascii)
        self._beside = Vertical(self._summary, self.coach, self.moves, classes="-summary")

    def compose_body(self) -> ComposeResult:
        yield self.stage(self._beside, self._graph)

    def heading(self) -> tuple[str, str]:
        review = self.controller.review
        detail = self.controller.match.game.title + " · deep" * review.deep
        if review.pending():
            detail = f"analysing{' deeper' * review.deep}, {share_done(review):.0%}"
        return "Exploring" if self.playable else "Review", detail

    def about(self) -> tuple[str, str]:
        return "Review", _ABOUT

    def show(self) -> None:
        controller, review = self.controller, self.controller.review
        self.playable &= not (controller.on_summary or controller.before_move)
        super().show()
        self._beside.set_class(controller.on_summary, "-summary")
        self._stage.set_class(controller.on_summary, "-on-summary")
        tells_story = controller.on_summary and controller.ready and bool(controller.story)
        self._stage.set_class(controller.before_move or tells_story, "-key-moment")
        self._summary.describe(self.tokens(self.controller.match.state))
        moments = [moment.ply for moment in controller.key_moments]
        standings = map(review.standing, range(len(controller.match.moves) + 1))
        self._graph.plot(
            list(standings), controller.ply, {*review.turning_points, *moments}, self.side_colours
        )

    def picture(self) -> Picture:
        picture = super().picture()
        return replace(picture, scores={}, lit=()) if self.controller.on_summary else picture

    def status(self) -> Content:
        controller = self.controller
        if not controller.on_summary:
            return super().status()
        if (judged := controller.departure) and not controller.notice:
            return self._departure_words(judged)
        length = plural(len(controller.match.moves), "move")
        ending = f"  {controller.record.termination}".rstrip()
        return Content.assemble((length, "bold"), (ending, "$muted"))

    def show_coach(self) -> None:
        controller = self.controller
        if controller.on_summary:
            self.coach.show("Coach", [*self._opening_words(), self.threat_words()])
        elif number := controller.moment_number:
            title = f"Key moment {number} of {len(controller.key_moments)}"
            if not self._stage.has_class("-narrowed"):
                title += f" · move {controller.ply}"
            self.coach.show(title, self.coach_words(), "$accent")
        else:
            super().show_coach()

    def _opening_words(self) -> list[Content]:
        """The story of the game, and the ways on from the summary."""
        controller = self.controller
        if not controller.ready:
            return [Content.styled("Going through the game…", "$muted")]
        story, ways = controller.story, []
        if count := len(controller.key_moments):
            walk = "shows the key moment." if count == 1 else f"shows {count} key moments."
            ways.append(key_offer(self, NEXT_MOMENT, walk))
        else:
            story = story or "There is no mistake of yours to learn much from."
        if mistakes(controller):
            ways.append(key_offer(self, RETRY, "lets you try again."))
        if controller.record.owner is None and self.check_action("mine", ()):
            ways.append(key_offer(self, keys.MINE, "says which player is you."))
        if not controller.deep and controller.has_estimates and self.has_class("-tall"):
            ways.append(key_offer(self, study_keys.DEEPER, "analyses deeper."))
        if not story or self.has_class("-tall"):
            ways.append(key_offer(self, STEP[1], "steps through the game."))
        if (
            controller.match.game.spec in OPENING_GAMES
            and controller.record.owner is not None
            and not (controller.departure or mistakes(controller))
        ):
            story += " No move of yours gave up a win or a draw."
        return [Content(story), Content("\n").join(ways)]

    def _departure_words(self, judged: Judgement) -> Content:
        record, sides = self.controller.record, self.controller.match.game.sides
        who = "You" if len(own_sides(record)) == 1 else sides[judged.side]
        line = "winning" if judged.best_score.is_win else "drawing"
        left = f"{who} left the {line} line on move {judged.ply}, with {judged.move_label}. "
        return Content(left) + key_offer(self, LEARN, "adds it to Openings.")

    def remarks(self) -> list[Content]:
        judged, said = self.controller.to_learn, super().remarks()
        if judged and judged.motif is Motif.OPENING:
            said.append(key_offer(self, LEARN, "adds it to Openings."))
        return said

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        record = self.controller.record
        if action == "learn":
            return self.controller.to_learn is not None
        if action == "mine":
            return record.id is not None and is_between_people(record)
        return super().check_action(action, parameters)

    def action_learn(self) -> None:
        self.controller.learn_opening()

    def action_mine(self) -> None:
        routes.whose.open(self, self.controller.record, self.controller.set_owner)

    def choose(self, move: Move) -> None:
        if self.controller.play(move) and self.controller.in_side_line:
            self.playable = True
            self.show()

    def on_screen_resume(self) -> None:
        self.controller.reload()

    def on_graph_picked(self, event: Graph.Picked) -> None:
        self.controller.view(event.ply)

    def offers(self, action: str) -> bool:
        """The bar has the few keys that matter most. The help lists them all."""
        controller = self.controller
        if controller.in_side_line:
            return action in _SIDE_LINE_BAR
        if action not in _BAR or (action == "show_line" and controller.on_summary):
            return False
        if controller.ready and action in ("key_moment", "retry"):
            return bool(controller.key_moments if action == "key_moment" else mistakes(controller))
        return super().offers(action)

    def in_menu(self, binding: Binding) -> bool:
        """The menu has the keys that the bar leaves to the help."""
        return works(self, binding) and super().offers(binding.action)

    def action_key_moment(self) -> None:
        self.controller.next_key_moment()

    def action_study(self, ply: int) -> None:
        self.controller.study(ply)

    def action_summary(self) -> None:
        self.controller.show_summary()

    def action_jump(self, direction: int) -> None:
        self.controller.jump(direction)

    def action_autoplay(self) -> None:
        self.playable = False
        self.controller.toggle_autoplay()

    def action_explore(self) -> None:
        controller = self.controller
        if self.playable:
            self.action_back()
            return
        self.playable = True
        before = controller.node.parent if controller.before_move else None
        controller.go_to(before or controller.node)
        back, on = self.key(STEP_BACK), self.key(STEP_ON)
        how = "" if self.is_compact else f" {back} takes back, {on} plays the best move."
        self.say(f"Play for either side.{how}", "$muted")

    def action_board(self) -> None:
        controller = self.controller
        controller.cancel("autoplay")
        routes.open_board(self, controller.position, controller.annotated_record)
        if isinstance(board := self.app.screen, LinesPage) and board is not self:
            board.controller.learn(controller.review)  # A game from a file has no stored review.

    def action_retry(self) -> None:
        controller = self.controller
        if found := mistakes(controller):
            controller.cancel("autoplay")
            retry = RetrySession(controller, found)
            self.go(RetryScreen(retry, lambda: self._report(retry)))
        elif controller.review.pending():
            controller.say("No mistake so far; the engine is still at work.")
        else:
            self.say("You made no mistake that is worth trying again.", "bold $success")

    def _report(self, retry: RetrySession) -> None:
        self.say(f"Done: you put right {retry.put_right} of {len(retry.mistakes)}.", "bold")

    def action_back(self) -> None:
        controller = self.controller
        if (self.playable or controller.in_side_line) and not controller.playback:
            self.playable = False
            controller.view(controller.ply)
        else:
            super().action_back()
