"""Taking one lesson, a step at a time."""

from dataclasses import replace
from datetime import UTC, datetime

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from inarow.coach.exercise import Analyse, DrillJudge, ScriptJudge
from inarow.coach.lessons import Lesson, cell_pattern, lesson_by_id
from inarow.coach.remark import Motif
from inarow.game import side_name
from inarow_saves import Store
from inarow_saves.lessons import LessonProgress, load_progress, next_lesson, save_progress
from inarow_tui import routes
from inarow_tui.controller import Timer
from inarow_tui.study.analysis import analyst
from inarow_tui.study.exercise import Exercise, ExerciseSession, Stage
from inarow_tui.study.exercise_screen import ExerciseScreen, badge
from inarow_tui.study.keys import GO_ON, SCROLL, SHOW_LINE
from inarow_tui.study.page import key_offer
from inarow_tui.ui import keys
from inarow_tui.ui.page import Page
from inarow_tui.ui.sizes import is_narrow
from inarow_tui.ui.text import Line, spread

ABOUT = (
    "A lesson shows one idea in a few steps. Read what the coach says, and play your move on the "
    "board. The cells that the coach names are lit.\n\n"
    "Nothing is scored. A wrong move is answered on the board, and you take it back. A hint gives "
    "the idea, then the place, then the move.\n\n"
    "Each step is saved as you solve it, and a lesson opens where you left it."
)
_PUZZLES = Binding("p", "puzzles", "puzzles", id="lessons.puzzles", tooltip="puzzles on this idea")


class LessonSession(ExerciseSession):
    """It opens on the step where the lesson was left. A finished lesson begins again."""

    def __init__(
        self, store: Store, lesson: Lesson, analyse: Analyse, timer: Timer | None = None
    ) -> None:
        """Only a drill asks `analyse`."""
        super().__init__(timer)
        self.lesson, self._store, self._analyse = lesson, store, analyse
        progress = load_progress(store).get(lesson.id, LessonProgress())
        self.number = self._steps_stored = progress.next_step(len(lesson.steps))
        self._pose_step()

    @property
    def steps_done(self) -> int:
        return self.number + (self.exercise.stage is Stage.SOLVED)

    @property
    def finished(self) -> bool:
        return self.steps_done == len(self.lesson.steps)

    def next(self) -> bool:
        if self.number + 1 == len(self.lesson.steps):
            return False
        self.number += 1
        self._pose_step()
        return True

    def store_progress(self) -> None:
        if self.steps_done > self._steps_stored:
            self._steps_stored = self.steps_done
            when = datetime.now(UTC).isoformat(timespec="seconds") if self.finished else None
            save_progress(self._store, self.lesson.id, LessonProgress(self.steps_done, when))

    def _pose_step(self) -> None:
        if self.lesson.steps[self.number].right:
            self.pose(Exercise(ScriptJudge(self.lesson, self.number), self.timer))
        else:
            self.pose(Exercise(DrillJudge(self.lesson, self.number, self._analyse), self.timer))


def dots(done: int, steps: int) -> Content:
    return Content.assemble(("● " * done, "$success"), ("○ " * (steps - done), "$muted")).rstrip()


class LessonScreen(ExerciseScreen[LessonSession]):
    BINDINGS = [
        GO_ON,
        keys.HINT,
        replace(SHOW_LINE, description="show again"),
        *keys.grouped("step through the coach's line", keys.STEP_BACK, keys.STEP_ON),
        _PUZZLES,
        keys.THREATS,
        *SCROLL,
        keys.HELP,
        keys.BACK,
    ]

    def __init__(self, session: LessonSession, leads_on: bool = True) -> None:
        """`leads_on` says whether the next lesson follows this one."""
        super().__init__(session)
        self.lesson, self._leads_on = session.lesson, leads_on
        self._steps = Line(id="steps", classes="box")
        self._steps.border_title = Content(self.lesson.title)

    def panels(self) -> list[Widget]:
        return [self._steps, self.coach]

    def heading(self) -> tuple[str, str]:
        return "Lessons", self.board.game.title

    def about(self) -> tuple[str, str]:
        return "Lessons", ABOUT

    def show(self) -> None:
        super().show()
        steps = len(self.lesson.steps)
        place = Content.styled(f"Step {self.session.number + 1} of {steps}", "$muted")
        done = dots(self.session.steps_done, steps)
        self._steps.show(lambda width: spread(place, done, width))

    def coach_title(self) -> tuple[str, str]:
        if self.exercise.stage is Stage.SOLVED:
            return "Lesson done" if self.session.finished else "Right", "$success"
        if self.exercise.stage is Stage.ASKING:
            match = self.exercise.match
            return f"You are {side_name(match.game, match.state, match.turn)}", ""
        return super().coach_title()

    def status(self) -> Content:
        if self.exercise.stage is not Stage.ASKING:
            return Content()
        if judged := self.exercise.feedback and self.exercise.feedback.judgement:
            return badge("Right", "$success", f"{judged.move_label} keeps the win. Your move.")
        if is_narrow(self.app.size):  # The coach's last paragraph may be out of view.
            return Content.styled(self.lesson.steps[self.session.number].task, "bold")
        how = f"Play with the arrows and {self.key(keys.CHOOSE)}, or a click."
        return Content.styled(how, "$muted")

    def question(self) -> list[Content]:
        step = self.lesson.steps[self.session.number]
        text, task = self._with_cells(step.text), Content.styled(step.task, "bold")
        is_on_status_line = not self.exercise.notice and self.status().plain == step.task
        return [text] if is_on_status_line else [text, task]

    def why_wrong(self) -> list[Content]:
        return [self._response()]

    def conclusion(self) -> list[Content]:
        if not self.session.finished:
            return [self._response(), *super().conclusion()]
        onward = "ends: every lesson is done." if self._leads_on else "goes back."
        if following := self._following():
            onward = f"goes on to {following.title}."
        puzzles = "opens puzzles on this idea." if self.lesson.theme else "opens the puzzles."
        if self.lesson.theme is Motif.OPENING:
            puzzles = "opens the repertoire."
        offers = (key_offer(self, *o) for o in ((GO_ON, onward), (_PUZZLES, puzzles)))
        return [self._response(), Content("\n").join(offers)]

    def _response(self) -> Content:
        exercise = self.exercise
        if isinstance(exercise.judge, DrillJudge) and exercise.stage is Stage.SOLVED:
            return Content("You won it, against the best defence.")
        return self._with_cells(exercise.feedback.advice if exercise.feedback else "")

    def _following(self) -> Lesson | None:
        return next_lesson(load_progress(self.app.store)) if self._leads_on else None

    def _with_cells(self, text: str) -> Content:
        """The names of cells stand out, as the cells do on the board."""
        return Content(text).highlight_regex(cell_pattern(self.board.game), style="bold")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "puzzles":
            return self.session.finished
        return super().check_action(action, parameters)

    def finish(self) -> None:
        if following := self._following():
            open_lesson(self, following, replace=True)
        else:
            super().finish()

    def action_puzzles(self) -> None:
        routes.open_puzzles(self, self.lesson.game, self.lesson.theme)


def open_lesson(page: Page, lesson: Lesson, replace: bool = False, leads_on: bool = True) -> None:
    session = LessonSession(page.app.store, lesson, analyst(page.app.engine))
    if routes.may_assist(page, session.exercise.match):
        page.go(LessonScreen(session, leads_on), replace)


def open_one_lesson(page: Page, id: str) -> None:
    open_lesson(page, lesson_by_id(id), leads_on=False)
