"""Exact play: a search to the end of the game."""

from dataclasses import replace

from inarow.agent import THREADS_OPTION, TIME_OPTION, Budget, Limits
from inarow.agents.alphabeta import MAX_DEPTH, AlphaBeta
from inarow.game import Game, Move, State
from inarow.score import Score
from inarow.spec import Option

SECONDS = 1.4


class Thorough(AlphaBeta):
    """Goes on scoring the other moves once the best one is known."""

    def satisfied(self, scores: list[Score], budget: Budget) -> bool:
        return all(score.proven for score in scores)


class Solver(Thorough):
    summary = "Exact play, wherever the end can be reached."
    options = (
        replace(TIME_OPTION, default=SECONDS, steps=(0.1, 0.5, SECONDS, 5)),
        Option("book", str, "on", choices={"on": "on", "off": "off"}),
        THREADS_OPTION,
    )

    def __init__(
        self,
        game: Game,
        seed: int | None = None,
        time: float = SECONDS,
        book: str = "on",
        threads: int = 1,
    ) -> None:
        super().__init__(game, seed)
        self.limits = Limits(time=None if game.small else time, depth=MAX_DEPTH)

    def exact(self, state: State, budget: Budget, every_move: bool) -> dict[Move, Score]:
        """The proven score of every move, or of one best move; none if the budget runs out."""
        scores = dict(self._search(state, budget, narrow=False).scores)
        if not all(score.proven for score in scores.values()):
            return {}
        return scores if every_move else dict([max(scores.items(), key=lambda item: item[1])])
