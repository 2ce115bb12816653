"""The screen on which moves are found: a board, the coach's panel and the moves so far."""

from dataclasses import replace
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from inarow.coach.general import coach_for
from inarow.coach.hints import threats
from inarow.coach.verdict import Grade
from inarow.game import side_name
from inarow_tui import routes
from inarow_tui.study.exercise import Exercise, ExerciseSession, Stage
from inarow_tui.study.keys import GO_ON
from inarow_tui.study.page import StudyPage, key_offer
from inarow_tui.study.wording import threat_words
from inarow_tui.ui.keys import HINT
from inarow_tui.ui.move_list import MoveList
from inarow_tui.ui.sizes import is_narrow

S = TypeVar("S", bound=ExerciseSession)


def badge(word: str, colour: str, sentence: str) -> Content:
    return Content.assemble((f" {word} ", f"bold reverse {colour}"), f" {sentence}")


class ExerciseScreen(StudyPage, Generic[S]):
    """A subclass lists its keys, and supplies its words, of which only `question` is needed."""

    FITS_NARROW = True

    def __init__(self, session: S) -> None:
        super().__init__(session.exercise.match.game)
        self.session = session
        self.board.choose = lambda move: self.exercise.answer(move)
        self.moves = MoveList()

    @property
    def exercise(self) -> Exercise:
        return self.session.exercise

    def panels(self) -> list[Widget]:
        """What stands beside the board, from the top."""
        return [self.coach, self.moves]

    def question(self) -> list[Content]:
        """The coach's paragraphs while a move is asked for."""
        raise NotImplementedError

    def why_wrong(self) -> list[Content]:
        """The coach's paragraphs on a move that is to be taken back."""
        feedback = self.exercise.feedback
        return [Content(feedback.advice if feedback else "")]

    def conclusion(self) -> list[Content]:
        """The coach's paragraphs on a solved exercise, and the ways on."""
        return [key_offer(self, GO_ON, "goes on.")]

    def coach_title(self) -> tuple[str, str]:
        """The title of the coach's panel, and its style."""
        exercise = self.exercise
        if exercise.stage is Stage.SOLVED:
            return ("The solution", "") if exercise.gave_up else ("Solved", "$success")
        if exercise.grade is Grade.SLOWER:
            return "There is better", "$warning"
        if exercise.grade is Grade.WRONG:
            return "Not that", "$error"
        return f"{side_name(self.board.game, exercise.match.state, exercise.side)} to move", ""

    def status(self) -> Content:
        exercise, game = self.exercise, self.board.game
        if exercise.stage is Stage.WRONG:
            move = coach_for(game).label(exercise.match.states[-2], exercise.match.moves[-1])
            if exercise.grade is Grade.SLOWER:
                return badge("Slow", "$warning", f"{move} wins too, but there is a faster way.")
            return badge("No", "$error", f"{move} is not the move.")
        if exercise.stage is Stage.SOLVED:
            return Content()
        if exercise.stage is Stage.WAITING and not exercise.feedback:
            return Content.styled("Checking…", "$muted")
        if exercise.grade is Grade.RIGHT:
            return badge("Right", "$success", "Keep going.")
        side = side_name(game, exercise.match.state, exercise.side)
        return Content.styled(f"Your move, as {side}.", "bold")

    def compose_body(self) -> ComposeResult:
        yield self.stage(Vertical(*self.panels()))

    def on_mount(self) -> None:
        self.session.on_change = self.show
        self.show()

    def on_unmount(self) -> None:
        self.session.close()

    def show(self) -> None:
        exercise = self.exercise
        shown, picture, paragraphs = exercise.shown, exercise.picture(), self.paragraphs()
        if self.show_threats:
            found = threats(shown.game, shown.state)
            picture = replace(picture, threats=found)
            paragraphs.append(Content(threat_words(shown.game, shown.state, found)))
        self.show_picture(picture, len(shown.moves))
        title, tone = self.coach_title()
        self.coach.show(title, paragraphs, tone)
        if self.moves.is_attached:
            self.moves.show(shown, len(shown.moves))
        self.say(exercise.notice or self.status(), "bold $warning")
        self.app.report_store()

    def paragraphs(self) -> list[Content]:
        """All that the coach says now."""
        exercise = self.exercise
        if exercise.stage is Stage.WRONG:
            return [*self.why_wrong(), key_offer(self, GO_ON, "takes it back.")]
        if exercise.stage is Stage.SOLVED:
            return self.conclusion()
        if hint := exercise.hint:
            step = exercise.hint_step
            said = Content.assemble((f"{step.title}\n", "bold $accent"), step.words(hint))
            # Under a board, the last paragraph may be out of view.
            return (
                [said, *self.question()] if is_narrow(self.app.size) else [*self.question(), said]
            )
        return [*self.question(), key_offer(self, HINT, "gives a hint.")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        exercise = self.exercise
        match action:
            case "go_on":
                return exercise.stage in (Stage.WRONG, Stage.SOLVED)
            case "hint" | "solution":
                return exercise.stage is not Stage.SOLVED
            case "show_line" | "look":
                return exercise.playback is not None
        return True

    def finish(self) -> None:
        """The session has no more to set."""
        self.action_back()

    def action_go_on(self) -> None:
        if self.exercise.stage is Stage.WRONG:
            self.exercise.try_again()
        else:
            self.action_next_exercise()

    def action_next_exercise(self) -> None:
        if self.app.screen is not self:
            return
        self.skip_animation()
        if not self.session.next():
            self.finish()
        elif not routes.may_assist(self, self.exercise.match):
            self.action_back()

    def action_hint(self) -> None:
        self.exercise.next_hint()

    def action_solution(self) -> None:
        self.exercise.show_solution()

    def action_show_line(self) -> None:
        self.exercise.replay_line()

    def action_look(self, by: int) -> None:
        self.exercise.step_line(by)
