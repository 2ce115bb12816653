"""The puzzle rush: as many puzzles as can be solved in three minutes, each a little harder."""

import math
import random
from collections.abc import Callable
from datetime import date
from uuid import uuid4

from textual.content import Content
from textual.widget import Widget

from inarow.coach.exercise import Analyse, SolutionJudge
from inarow.coach.puzzles import streak_puzzle
from inarow.coach.verdict import Grade
from inarow.wording import plural
from inarow_saves import Store
from inarow_saves.puzzles import Attempt, Mode, attempts, best_rush, rush_id, save_attempt
from inarow_tui.controller import Controller, Timer
from inarow_tui.puzzles.screen import task_words
from inarow_tui.study.analysis import analyst
from inarow_tui.study.exercise import Exercise, ExerciseSession, Stage
from inarow_tui.study.exercise_screen import ExerciseScreen
from inarow_tui.study.keys import GO_ON
from inarow_tui.study.page import key_offer
from inarow_tui.study.wording import result_marks
from inarow_tui.ui import keys
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.text import Line, spread

SECONDS, MISSES = 180, 3
PAUSE = 0.5
"""Seconds for which a puzzle's last move stays on the board."""
_HURRY = 15
_ABOUT = (
    "Solve as many puzzles as you can in three minutes. Each is a little harder than the last, "
    "and follows by itself. The clock starts with your first move, and the third miss ends the "
    "rush. There are no hints, and your rating stays as it is."
)


class RushSession(ExerciseSession):
    judge: SolutionJudge

    def __init__(
        self,
        store: Store,
        analyse: Analyse,
        game: str,
        timer: Timer | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(timer)
        self.game, self._store, self._analyse = game, store, analyse
        self._chance, self._clock = random.Random(seed), Controller(self.timer)
        self._seen: set[str] = set()
        self.on_tick: Callable[[], None] = lambda: None
        self.begin()

    def begin(self) -> None:
        self.results: list[bool] = []
        self.best = best_rush(attempts(self._store, self.game))
        """Before this rush."""
        self._run, self._ends = uuid4().hex, math.inf
        self.next()

    @property
    def score(self) -> int:
        return self.results.count(True)

    @property
    def seconds_left(self) -> int:
        return math.ceil(max(0, min(SECONDS, self._ends - self.timer.now())))

    @property
    def is_over(self) -> bool:
        return not self.seconds_left or self.results.count(False) == MISSES

    def next(self) -> bool:
        puzzle = streak_puzzle(self.game, self.score, self._seen, self._chance)
        self._seen.add(puzzle.id)
        self.judge, self._is_settled = SolutionJudge(puzzle, self._analyse), False
        self.pose(Exercise(self.judge, self.timer))
        return True

    def store_progress(self) -> None:
        exercise = self.exercise
        if self._ends == math.inf and exercise.stage is not Stage.ASKING:
            self._ends = self.timer.now() + SECONDS
            self._clock.run("ticks", self._tick())
        is_solved = exercise.stage is Stage.SOLVED
        if self._is_settled or self.is_over or not (is_solved or exercise.grade is Grade.WRONG):
            return
        id, self._is_settled = rush_id(self._run, len(self.results)), True
        attempt = Attempt(
            id, self.game, self.judge.puzzle.id, Mode.RUSH, date.today(), solved=is_solved
        )
        save_attempt(self._store, attempt)
        self.results.append(is_solved)
        if self.is_over:
            self._clock.close()
        else:
            self._clock.run("next", self._go_on())

    def stop(self) -> None:
        self._clock.close()

    async def _go_on(self) -> None:
        await self.timer.sleep(PAUSE)
        if not self.is_over:
            self.next()

    async def _tick(self) -> None:
        while not self.is_over:
            await self.timer.sleep((self._ends - self.timer.now()) % 1 or 1)
            self.on_tick()
        self.exercise.close()
        self.on_change()


class RushScreen(ExerciseScreen[RushSession]):
    BINDINGS = [GO_ON, keys.HELP, keys.BACK]

    def __init__(self, session: RushSession) -> None:
        super().__init__(session)
        self.board.choose = lambda move: None if session.is_over else self.exercise.answer(move)
        self._standing = Line(id="standing", classes="box")
        self._standing.border_title = "Rush"
        session.on_tick = self._show_standing

    def panels(self) -> list[Widget]:
        return [self._standing, self.coach]

    def heading(self) -> tuple[str, str]:
        return "Puzzles", self.board.game.title

    def about(self) -> tuple[str, str]:
        return "Puzzle rush", _ABOUT

    def on_unmount(self) -> None:
        self.session.stop()

    def show(self) -> None:
        super().show()
        self._show_standing()

    def _show_standing(self) -> None:
        session = self.session
        minutes, seconds = divmod(session.seconds_left, 60)
        style = "bold $error" if session.seconds_left <= _HURRY else "bold $accent"
        score = Content.assemble(
            (f"Solved {session.score}", "bold"), (f"  best {session.best}", "$muted")
        )
        clock, marks = (
            Content.styled(f"{minutes}:{seconds:02}", style),
            result_marks(session.results),
        )
        self._standing.show(lambda width: spread(score, clock, width) + "\n" + marks)

    def paragraphs(self) -> list[Content]:
        session, exercise = self.session, self.exercise
        if session.is_over:
            record = " That is your best yet." * (session.score > session.best)
            words = Content.styled(f"You solved {plural(session.score, 'puzzle')}.{record}", "bold")
            return [words, key_offer(self, GO_ON, "starts another rush.")]
        task = task_words(session.judge.puzzle, exercise.found)
        if exercise.grade is Grade.SLOWER:
            return [task, key_offer(self, GO_ON, "takes it back.")]
        is_waiting = not session.results and session.seconds_left == SECONDS
        return [
            task,
            Content.styled("The clock starts with your first move." * is_waiting, "$muted"),
        ]

    def coach_title(self) -> tuple[str, str]:
        if self.session.is_over:
            return "Three misses" if self.session.seconds_left else "Time is up", "$accent"
        return super().coach_title()

    def status(self) -> Content:
        return Content() if self.session.is_over else super().status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "go_on" or self.session.is_over or self.exercise.grade is Grade.SLOWER

    def action_go_on(self) -> None:
        if self.session.is_over:
            self.skip_animation()
            self.session.begin()
        else:
            self.exercise.try_again()


def rush_screen(app: BaseApp, game: str) -> RushScreen:
    return RushScreen(RushSession(app.store, analyst(app.engine), game))
