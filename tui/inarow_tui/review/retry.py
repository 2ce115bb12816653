"""Try again: each of the user's mistakes is set as a position to play out."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from textual.content import Content

from inarow.coach.exercise import MOVES_TO_HOLD, Aim, EngineJudge
from inarow.coach.judgement import Judgement
from inarow.coach.remark import Motif
from inarow.coach.verdict import Grade, best_of, is_worth_drilling
from inarow.game import side_name
from inarow_saves.mistakes import answer_mistake
from inarow_tui.review.controller import ReviewController
from inarow_tui.study.analysis import analyst, own_sides
from inarow_tui.study.exercise import Exercise, ExerciseSession, Stage
from inarow_tui.study.exercise_screen import ExerciseScreen, badge
from inarow_tui.study.keys import GO_ON, NEXT_SLIP
from inarow_tui.study.wording import fault, review_words
from inarow_tui.ui import keys

_ABOUT = (
    "Each of your mistakes is set again, the key moments first.\n\n"
    "Where there was a win, play it out to the end against the best defence. Where there was a "
    f"draw, hold it for {MOVES_TO_HOLD} moves. In the opening and elsewhere, one good move is "
    "enough. Any move as good as the best will do.\n\n"
    "After a wrong move, the engine shows what follows, and you take back that move alone. "
    "A hint comes in three steps: the idea, the place and the move."
)


def mistakes(controller: ReviewController) -> list[Judgement]:
    """The bad move that is on view, whoever made it; then the user's, key moments first.

    Opening theory cannot be worked out at the board, so it is set only where it is a key moment.
    A fault that rests on close estimates is never set.
    """
    own = own_sides(controller.record)
    others = [j for j in controller.review.judgements if j.motif is not Motif.OPENING]
    judged = [j for j in (*controller.key_moments, *others) if j.side in own]
    if controller.judgement and not (controller.on_summary or controller.in_side_line):
        judged.insert(0, controller.judgement)
    return list({j.ply: j for j in judged if is_worth_drilling(j.score, j.best_score)}.values())


class RetrySession(ExerciseSession):
    def __init__(self, review: ReviewController, mistakes: list[Judgement]) -> None:
        super().__init__(review.timer)
        self.record, self.mistakes, self._store = review.record, mistakes, review.store
        self._scheduled: set[int] = set()
        self.number = 0
        self.put_right = 0
        """The mistakes so far that were solved without being told a move."""
        analyse, thoughts = analyst(review.engine, review.deep), review.review.thoughts
        self._judges = [
            EngineJudge(
                review.match.cut(j.ply - 1),
                thoughts[j.ply - 1],
                analyse,
                to_beat=j.score,
                plays_out=j.motif is not Motif.OPENING,
            )
            for j in mistakes
        ]
        self.pose(Exercise(self.judge, self.timer))

    @property
    def mistake(self) -> Judgement:
        return self.mistakes[self.number]

    @property
    def judge(self) -> EngineJudge:
        return self._judges[self.number]

    def store_progress(self) -> None:
        """A mistake that is solved here need not be set again today."""
        exercise = self.exercise
        if exercise.stage is Stage.SOLVED and self.number not in self._scheduled:
            self._scheduled.add(self.number)
            right = not (exercise.misses or exercise.told)
            answer_mistake(self._store, self.judge.start, right, date.today())

    def next(self) -> bool:
        self.put_right += self.exercise.stage is Stage.SOLVED and not self.exercise.told
        if self.number + 1 == len(self.mistakes):
            return False
        self.number += 1
        self.pose(Exercise(self.judge, self.timer))
        return True


class RetryScreen(ExerciseScreen[RetrySession]):
    """After the last mistake it closes itself, and calls `then`."""

    BINDINGS = [
        GO_ON,
        keys.HINT,
        keys.THREATS,
        replace(NEXT_SLIP, action="next_exercise", description="skip", tooltip="skip this mistake"),
        keys.HELP,
        keys.BACK,
    ]

    def __init__(self, session: RetrySession, then: Callable[[], None]) -> None:
        super().__init__(session)
        self._then = then

    def heading(self) -> tuple[str, str]:
        return "Try again", self.board.game.title

    def about(self) -> tuple[str, str]:
        return "Try again", _ABOUT

    def finish(self) -> None:
        super().finish()
        self._then()

    def coach_title(self) -> tuple[str, str]:
        return f"Mistake {self.session.number + 1} of {len(self.session.mistakes)}", ""

    def _task_words(self) -> Content:
        """What was played in the game, and what is asked now."""
        mistake, aim = self.session.mistake, self.session.judge.aim
        name = self.session.record.seats[mistake.side].name
        played = f"{name} played {mistake.move_label}{mistake.verdict.sign} at move {mistake.ply}."
        if aim is Aim.WIN:
            task = f"There is a {mistake.best_score}. Play it out against the best defence."
        elif aim is Aim.DRAW:
            task = f"There is a draw. Hold it for {MOVES_TO_HOLD} moves, or to the end."
        elif mistake.motif is Motif.OPENING:
            task = "Find the move that opening theory prefers."
        elif mistake.score.is_loss:
            task = f"That was a {mistake.score}. Find a move that avoids it."
        else:
            task = "Find a better move."
        return Content.assemble((played, "$muted"), "\n", task)

    def question(self) -> list[Content]:
        exercise, judge, said = self.exercise, self.session.judge, [self._task_words()]
        if not exercise.found or exercise.stage is Stage.WAITING:
            return said
        if judge.aim is Aim.DRAW:
            return [*said, Content.styled(f"Held for {exercise.found} of {MOVES_TO_HOLD}.", "bold")]
        _, best = best_of(judge.thought(exercise.match))
        return [*said, Content.assemble(("Now: ", "$muted"), (f"{best}", "bold"))]

    def why_wrong(self) -> list[Content]:
        return [self._task_words(), *super().why_wrong()]

    def conclusion(self) -> list[Content]:
        done = {Aim.WIN: "You won it.", Aim.DRAW: "You held the draw."}
        praise = Content.styled(done.get(self.session.judge.aim, "You found it."), "bold $success")
        if (judged := self._last_move()) and judged.score.is_loss:
            praise += f" Perfect play still beats you, but it takes {judged.score.moves} moves."
        mistake = self.session.mistake
        idea = review_words(mistake.move_label, mistake.advice)
        return [praise, idea, *super().conclusion()]

    def status(self) -> Content:
        exercise, game, judged = self.exercise, self.board.game, self._last_move()
        if judged is None and exercise.stage is Stage.ASKING:
            side = side_name(game, exercise.match.state, exercise.side)
            return Content.styled(f"{side} to move", "bold")
        if judged is None or exercise.grade is Grade.SLOWER:
            return super().status()
        if exercise.grade is Grade.WRONG:
            return badge("No", "$error", fault(judged, self.session.judge.aim))
        word = "Good" if judged.score.proven and judged.score < judged.best_score else "Right"
        your_move = Content.styled("  Your move." * (exercise.stage is Stage.ASKING), "bold")
        return badge(word, "$success", _merit(judged)) + your_move

    def _last_move(self) -> Judgement | None:
        return self.exercise.feedback.judgement if self.exercise.feedback else None


def _merit(judged: Judgement) -> str:
    move, score, best = judged.move_label, judged.score, judged.best_score
    if not score < best:
        return f"{move} is the best move ({score})."
    if not (score.proven or best.proven):
        return f"{move} is as good as the best ({score})."
    return f"{move} will do ({score}); {judged.best_label} was best ({best})."
