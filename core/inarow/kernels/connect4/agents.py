"""The agents that play and judge Connect Four exactly, on any board that fits 64 bits."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from inarow.agent import Agent, Budget, Limits, Thought
from inarow.agents import solver
from inarow.cores import cores
from inarow.game import Game, Move
from inarow.games.connect4 import Connect4, Stones
from inarow.kernels.connect4.book import NO_BOOK, open_book
from inarow.kernels.connect4.prover import (
    OutOfBudgetError,
    Prover,
    as_score,
    columns,
    safe_columns,
)
from inarow.score import Score

SECONDS = 1.0
LINE_PLIES = 8


class Analyst(Agent):
    """Scores every column exactly, and plays the most central of the best.

    With the book, only a stop signal cuts the scores short, and the limits bound the rest.
    """

    game: Connect4
    summary = "The exact score of every column."
    options = solver.Solver.options

    def __init__(
        self,
        game: Connect4,
        seed: int | None = None,
        time: float = SECONDS,
        book: str = "on",
        threads: int = 1,
    ) -> None:
        super().__init__(game, seed)
        self.limits = Limits(time=time)
        self.threads = threads
        self._book = open_book() if book == "on" and game.standard else NO_BOOK

    @classmethod
    def plays(cls, game: Game) -> bool:
        return isinstance(game, Connect4)

    def _prover(self, spent: Callable[[int], bool]) -> Prover:
        return Prover(self.game, self._book, spent, min(self.threads, cores()))

    def exact(self, state: Stones, budget: Budget, every_move: bool) -> dict[Move, Score]:
        """The proven score of every move, or of one best move; none if the budget runs out."""
        scores: dict[int, int] = {}
        try:
            if columns(self.game, state):
                self._score_moves(self._prover(budget.spent), state, scores, every_move)
        except OutOfBudgetError:
            return {}
        return {move: as_score(self.game, state, scores[move]) for move in sorted(scores)}

    def search(self, state: Stones, budget: Budget) -> Thought:
        scores: dict[int, int] = {}
        line = (safe_columns(self.game, state) or columns(self.game, state))[:1]
        bounded = not len(self._book)
        signal = Budget(Limits(), budget.stop)

        # It must not refer to the prover: a cycle would keep a replaced table in memory.
        def so_far(nodes: int) -> Thought:
            proven = {move: as_score(self.game, state, scores[move]) for move in sorted(scores)}
            return Thought(line[0], proven, tuple(line), nodes=nodes)

        def spent(nodes: int) -> bool:
            if budget.report_due:
                budget.report(so_far(nodes))
            return (budget if bounded else signal).spent(nodes)

        prover = self._prover(spent)
        with suppress(OutOfBudgetError):
            self._score_moves(prover, state, scores, every_move=False)
            ((line[0], best),) = scores.items()
            self._score_moves(prover, state, scores, every_move=True)
            bounded = True
            line[0] = self._choose(prover, state, [m for m in scores if scores[m] == best], best)
            after = self.game.play(state, line[0])
            while len(line) < LINE_PLIES and columns(self.game, after):
                best = -best
                line.append(prover.best_move(after, best))
                after = self.game.play(after, line[-1])
        depth = self.game.cells - state[1].bit_count() if scores else 0
        return replace(so_far(prover.nodes), depth=depth)

    def _score_moves(
        self, prover: Prover, state: Stones, scores: dict[int, int], every_move: bool
    ) -> None:
        """Add to `scores` as they are proven, beginning with a best move."""
        if not scores:
            best = prover.score(state)
            scores[prover.best_move(state, best)] = best
        for move in columns(self.game, state) if every_move else ():
            if move not in scores:
                scores[move] = -prover.score(self.game.play(state, move), -max(scores.values()))

    def _choose(self, prover: Prover, state: Stones, moves: list[int], score: int) -> int:
        """Pick among the best moves, which all have `score`."""
        return moves[0]


class Solver(Analyst):
    """Among the best moves, plays one that leaves the opponent most ways to go wrong."""

    summary = solver.Solver.summary

    def _choose(self, prover: Prover, state: Stones, moves: list[int], score: int) -> int:
        self.random.shuffle(moves)
        traps: dict[int, tuple[int, int]] = {}
        with suppress(OutOfBudgetError):
            for move in moves if len(moves) > 1 else ():
                traps[move] = self._traps(prover, self.game.play(state, move), -score)
        return max(traps, key=traps.__getitem__, default=moves[0])

    def _traps(self, prover: Prover, state: Stones, score: int) -> tuple[int, int]:
        """How many replies give away the result, and how many fall short of `score` at all."""
        slips = [
            reply for reply in columns(self.game, state) if not prover.achieves(state, reply, score)
        ]
        if score < 0:
            return 0, len(slips)
        return sum(not prover.achieves(state, reply, min(score, 1)) for reply in slips), len(slips)
