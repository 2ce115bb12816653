"""Try again: each of a person's mistakes is set as a puzzle."""

import asyncio
from enum import Enum, auto

from inarow.analysis.review import Judgement, as_good_as_best, judge
from inarow.game import Move
from inarow_tui.players.seats import is_person
from inarow_tui.review.controller import Study

REFUTATION_PLIES = 3


class Stage(Enum):
    ASKING = auto()
    WRONG = auto()
    SOLVED = auto()
    SHOWN = auto()


def mistakes(study: Study) -> list[Judgement]:
    """The people's bad moves; in a game between agents, everybody's."""
    people = [is_person(seat) for seat in study.record.seats]
    judged = map(study.review.judgement, range(1, len(study.match.moves) + 1))
    return [j for j in judged if j and j.verdict.bad and (people[j.side] or not any(people))]


class Drill:
    """Goes through `puzzles` on the study's board. `pause` paces a refutation."""

    def __init__(self, study: Study, puzzles: list[Judgement], pause: float) -> None:
        self.puzzles = puzzles
        self.number = 0
        self.solved = 0
        self.stage = Stage.ASKING
        self.attempt: Judgement | None = None
        self._study = study
        self._pause = pause

    @property
    def puzzle(self) -> Judgement:
        return self.puzzles[self.number]

    def ask(self) -> None:
        self.stage, self.attempt = Stage.ASKING, None
        self.close()
        self._study.view(self.puzzle.ply - 1)

    def close(self) -> None:
        self._study.run("refutation", None)

    def answer(self, move: Move) -> None:
        if self.stage is not Stage.ASKING:
            return
        study, ply = self._study, self.puzzle.ply
        state, thought = study.shown.state, study.review.thoughts[ply - 1]
        if move in study.match.game.moves(state):
            self.attempt = judge(study.match.game, state, move, thought, ply)
            self.stage = Stage.SOLVED if as_good_as_best(thought, move) else Stage.WRONG
            self.solved += self.stage is Stage.SOLVED
        if study.play(move) and self.stage is Stage.WRONG:
            study.run("refutation", self._refute())

    def reveal(self) -> None:
        self.ask()
        self.stage = Stage.SHOWN
        self._study.play(self.puzzle.best)

    def go_on(self) -> bool:
        """The same puzzle after a wrong answer, or else the next. False when none is left."""
        if self.stage is not Stage.WRONG:
            if self.number + 1 == len(self.puzzles):
                return False
            self.number += 1
        self.ask()
        return True

    async def _refute(self) -> None:
        study = self._study
        study.run("side line", None)
        await study.look_at_side_line()
        for move in study.thought.line[:REFUTATION_PLIES] if study.thought else ():
            await asyncio.sleep(self._pause)
            study.play(move)
