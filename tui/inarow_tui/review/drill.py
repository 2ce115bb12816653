"""Try again: each of a person's mistakes is set as a puzzle."""

from enum import Enum, auto

from inarow.analysis.review import Judgement, as_good_as_best, judge
from inarow.game import Move
from inarow_tui.players.seats import is_person
from inarow_tui.review.controller import ReviewController

REFUTATION_PLIES, REFUTATION_PAUSE = 3, 0.7


class Stage(Enum):
    ASKING = auto()
    WRONG = auto()
    SOLVED = auto()
    SHOWN = auto()


def mistakes(controller: ReviewController) -> list[Judgement]:
    """The people's bad moves; in a game between agents, everybody's."""
    people = [is_person(seat) for seat in controller.record.seats]
    judged = map(controller.review.judgement, range(1, len(controller.match.moves) + 1))
    return [j for j in judged if j and j.verdict.bad and (people[j.side] or not any(people))]


class Drill:
    """Goes through `puzzles` on the review's board."""

    def __init__(self, controller: ReviewController, puzzles: list[Judgement]) -> None:
        self.puzzles = puzzles
        self.number = 0
        self.solved = 0
        self.stage = Stage.ASKING
        self.attempt: Judgement | None = None
        self._controller = controller

    @property
    def puzzle(self) -> Judgement:
        return self.puzzles[self.number]

    def ask(self) -> None:
        self.stage, self.attempt = Stage.ASKING, None
        self.close()
        self._controller.view(self.puzzle.ply - 1)

    def close(self) -> None:
        self._controller.cancel("refutation")

    def answer(self, move: Move) -> None:
        if self.stage is not Stage.ASKING:
            return
        controller, ply = self._controller, self.puzzle.ply
        state, thought = controller.shown.state, controller.review.thoughts[ply - 1]
        if move in controller.match.game.moves(state):
            self.attempt = judge(controller.match.game, state, move, thought, ply)
            self.stage = Stage.SOLVED if as_good_as_best(thought, move) else Stage.WRONG
            if self.stage is Stage.SOLVED:
                self.solved += 1
        if controller.play(move) and self.stage is Stage.WRONG:
            controller.run("refutation", self._refute())

    def reveal(self) -> None:
        self.ask()
        self.stage = Stage.SHOWN
        self._controller.play(self.puzzle.best)

    def go_on(self) -> bool:
        """The same puzzle after a wrong answer, or else the next. False when none is left."""
        if self.stage is not Stage.WRONG:
            if self.number + 1 == len(self.puzzles):
                return False
            self.number += 1
        self.ask()
        return True

    async def _refute(self) -> None:
        controller = self._controller
        controller.cancel("side line")
        await controller.look_at_side_line()
        for move in controller.thought.line[:REFUTATION_PLIES] if controller.thought else ():
            await controller.timer.sleep(REFUTATION_PAUSE)
            controller.play(move)
