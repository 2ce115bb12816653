"""Finding the move: one exercise under way, and a session that sets one after another.

A review's mistakes, puzzles and lessons all work this way. They differ in their `Judge`, and in
what their session sets next and stores.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from inarow import IllegalMoveError, InarowError, Match
from inarow.coach.exercise import Feedback, Judge
from inarow.coach.remark import Hint
from inarow.coach.verdict import Grade
from inarow.game import Move
from inarow_tui.boards import Picture
from inarow_tui.controller import Controller, Timer
from inarow_tui.study.hint import HintStep
from inarow_tui.study.lines import Playback

REPLY_PAUSE = 0.45


class Stage(Enum):
    ASKING = auto()
    WAITING = auto()
    """For the judge, or for the other side's reply."""
    WRONG = auto()
    """The last move is to be taken back. It may be a slower win."""
    SOLVED = auto()


class Exercise(Controller):
    """After a wrong move, `try_again` takes back that move alone."""

    match: Match
    stage: Stage
    hint_step: HintStep
    playback: Playback | None
    """A line on the board that is no part of `match`: a refutation, or the solution."""

    def __init__(self, judge: Judge, timer: Timer | None = None, found: int = 0) -> None:
        super().__init__(timer)
        self.judge, self.side = judge, judge.start.turn
        self.found = found
        """The user's right moves so far."""
        self.misses = self.hints = 0
        self.told = False
        """Whether a hint or the solution has given a move away."""
        self.gave_up = False
        self.feedback: Feedback | None = None
        """On the user's last move, once it is judged and until it is taken back."""
        self._ask(judge.position(found))

    @property
    def shown(self) -> Match:
        return self.playback.shown if self.playback else self.match

    @property
    def grade(self) -> Grade | None:
        return self.feedback.grade if self.feedback else None

    @property
    def hint(self) -> Hint | None:
        if self.stage is not Stage.ASKING or not self.hint_step:
            return None
        return self.judge.hint(self.match, self.found)

    def picture(self) -> Picture:
        shown, asking = self.shown, self.stage is Stage.ASKING
        last = shown.last_move
        picture = Picture(shown.state, last, playable=asking, coordinates=True, moves=shown.moves)
        if self.playback:
            picture = replace(picture, numbers=self.playback.numbers)
        if not asking:
            return replace(picture, lit=self.feedback.cells) if self.feedback else picture
        if self.hint_step <= HintStep.IDEA:
            picture = replace(picture, lit=self.judge.cells)
        return self.hint_step.mark(picture, given) if (given := self.hint) else picture

    def answer(self, move: Move) -> None:
        if self.stage is not Stage.ASKING:
            return
        try:
            self.match.play(move)
        except IllegalMoveError as error:
            self.say(f"Not there: {error}.")
            return
        self.stage, self.feedback, self.notice = Stage.WAITING, None, ""
        if feedback := self.judge.grade(self.match, self.found):
            self._take(feedback)
        if feedback is None or (feedback.grade is Grade.WRONG and not feedback.advice):
            self.run("judge", self._examine())
        self.on_change()

    def try_again(self) -> None:
        self.feedback = None
        self._ask(self._asked, self.hint_step)

    def next_hint(self) -> None:
        if self.stage is Stage.WRONG:
            self.try_again()
        if self.stage is Stage.ASKING:
            self.hints += self.hint_step is not HintStep.MOVE
            self.hint_step = self.hint_step.next
            self.told |= self.hint_step is HintStep.MOVE
            self.say("")

    def give_away(self) -> None:
        """Count the answer as seen."""
        self.hints += 1
        self.told = True
        self.on_change()

    def show_solution(self) -> None:
        if self.stage not in (Stage.ASKING, Stage.WRONG):
            return
        self.try_again()
        self.stage, self.gave_up = Stage.SOLVED, True
        self._play_back(self.judge.solution(self.match, self.found), played=1)
        self.give_away()

    def replay_line(self) -> None:
        if self.playback:
            self._play_back(self.playback.moves)
            self.say("")

    def step_line(self, by: int) -> None:
        """Stop the line that is being shown, and step through it."""
        if self.playback:
            self.cancel("line")
            self.playback.step(by)
            self.on_change()

    def failed(self, error: InarowError) -> None:
        if self.stage is Stage.WRONG:
            self.say(f"That move is wrong, but the engine cannot show why: {error}.")
        else:
            self.try_again()
            self.say(f"That move could not be checked: {error}.")

    def _ask(self, position: Match, step: HintStep = HintStep.NONE) -> None:
        self.cancel("judge")
        self.cancel("line")
        self._asked, self.match = position, position.copy()
        self.stage, self.hint_step, self.playback = Stage.ASKING, step, None
        self.say("")

    async def _examine(self) -> None:
        self._take(await self.judge.examine(self.match, self.found))
        self.on_change()

    def _take(self, feedback: Feedback) -> None:
        """A wrong move may come here twice, the second time with its explanation."""
        self.misses += feedback.grade is Grade.WRONG and self.feedback is None
        self.found += feedback.grade is Grade.RIGHT
        self.feedback = feedback
        if feedback.grade is not Grade.RIGHT:
            self.stage = Stage.WRONG
        elif feedback.solves and not feedback.replies:
            self.stage = Stage.SOLVED
        else:
            self.run("reply", self._reply(feedback))
            return
        self._play_back(feedback.line)

    async def _reply(self, feedback: Feedback) -> None:
        for move in feedback.replies:
            await self.timer.sleep(REPLY_PAUSE)
            self.match.play(move)
            self.on_change()
        if feedback.solves:
            self.stage = Stage.SOLVED
            self.on_change()
        else:
            self._ask(self.match)

    def _play_back(self, line: tuple[Move, ...], played: int = 0) -> None:
        if line:
            self.playback = Playback(self.match, line)
            self.playback.step(played)
            self.run("line", self.playback.play(self))


class ExerciseSession(ABC):
    """Exercises of one game, one after another. A subclass calls `pose` for each."""

    exercise: Exercise

    def __init__(self, timer: Timer | None = None) -> None:
        self.timer = timer or Timer()
        self.on_change: Callable[[], None] = lambda: None

    @abstractmethod
    def next(self) -> bool:
        """Set the next exercise. False if there is none."""

    def store_progress(self) -> None:  # noqa: B027
        """Called after every change to the exercise, before the change is shown."""

    def pose(self, exercise: Exercise) -> None:
        self.close()
        self.exercise, exercise.on_change = exercise, self._changed
        self.on_change()

    def close(self) -> None:
        if hasattr(self, "exercise"):
            self.exercise.close()

    def _changed(self) -> None:
        self.store_progress()
        self.on_change()
