"""A run of opening drills: which line comes next, and what is kept of each answer."""

import random
from collections.abc import Callable

from inarow.coach.exercise import RepertoireJudge
from inarow.coach.openings import Opening
from inarow_saves.openings import OpeningStudy
from inarow_tui.controller import Timer
from inarow_tui.study.exercise import Exercise, ExerciseSession


class OpeningSession(ExerciseSession):
    """Call `next` first. It sets what is due, and then new positions, each in its line."""

    judge: RepertoireJudge

    def __init__(
        self,
        study: OpeningStudy,
        most_new: int,
        among: Callable[[Opening], bool] = lambda _: True,
        first: str = "",
        timer: Timer | None = None,
        seed: int | None = None,
    ) -> None:
        """`first` is the key of a position to begin with, whether or not it is due."""
        super().__init__(timer)
        self.study, self._chance = study, random.Random(seed)
        openings = study.repertoire.openings
        due = [key for key in study.due() if among(openings[key])]
        self.waiting = list(dict.fromkeys(filter(None, [first, *due, *study.new(most_new, among)])))
        """The keys of the positions that are still to be answered."""
        self.results: list[bool] = []
        self._answered = self._misses = 0
        """How many of this line's turns are scheduled, and the misses on those."""

    def next(self) -> bool:
        if not self.waiting:
            return False
        turns = self.study.repertoire.line_through(self.waiting[0], self.waiting.__contains__)
        if self._chance.random() < 0.5:
            turns = [turn.mirrored() for turn in turns]
        self.judge, self._answered, self._misses = RepertoireJudge(turns), 0, 0
        self.pose(Exercise(self.judge, self.timer))
        return True

    def store_progress(self) -> None:
        """A turn is scheduled at its first miss or its right move, so leaving avoids nothing."""
        exercise = self.exercise
        missed = exercise.misses > self._misses or exercise.told
        self._misses, exercise.told = exercise.misses, False
        if missed and self._answered == exercise.found:
            self._schedule(right=False)
        elif self._answered < exercise.found:
            self._schedule(right=True)

    def _schedule(self, right: bool) -> None:
        key = self.judge.turns[self._answered].key
        self._answered += 1
        self.study.answer(key, right)
        if key in self.waiting:
            self.waiting.remove(key)
            self.results.append(right)
