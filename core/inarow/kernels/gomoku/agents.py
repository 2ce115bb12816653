"""The threat search as a player, as an analyst and as an exact solver."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import ClassVar

from inarow.agent import Agent, Budget, Limits, Thought, Wanted
from inarow.agents import solver
from inarow.game import Move
from inarow.games.tictactoe import Marks, TicTacToe
from inarow.kernels.gomoku.board import Board, empty_board, place_all
from inarow.kernels.gomoku.root import Root, SpentError
from inarow.kernels.gomoku.search import SURE, WIN
from inarow.score import Score

_ENDGAME = 16
"""With no more empty cells than this, every reply is searched, so that a draw can be proven."""
_ENDGAME_GUESSES = 3
"""After so many plies it goes straight to the end, where three values prune better than many."""
_FIRST_MOVES, _LATER_MOVES = 32, 16
"""How many of the leading moves are searched at the first ply, and at later ones."""
_THREAT_PLIES = 2
"""How much deeper than the rest a win by threats is looked for."""


class Solver(Agent):
    """A win that `search` proves may not be the fastest. One that `exact` gives is.

    The table is kept between moves, so a win that has been found is not lost sight of.
    """

    game: TicTacToe
    summary = solver.Solver.summary
    options = solver.Solver.options
    every_move: ClassVar[bool] = False
    """Whether to go on scoring the other moves once the choice is made."""

    def __init__(
        self,
        game: TicTacToe,
        seed: int | None = None,
        time: float = solver.SECONDS,
        book: str = "on",
        threads: int = 1,
    ) -> None:
        super().__init__(game, seed)
        self.limits = Limits(time)
        self._board = empty_board(game.geometry)

    def search(self, state: Marks, budget: Budget) -> Thought:
        if budget.limits == Limits():
            budget.limits = self.limits
        moves = self.game.moves(state)
        endgame, last = len(moves) <= _ENDGAME, len(moves)
        if state == self.game.start() and len(self.game.moves_to_search(state)) == 1:
            last = 1  # Short of a proof, no search improves on the centre of a large board.
        last = budget.limits.within(depth=last).depth or 1
        with self._root(self._board, state, budget) as root:
            root.search_all_replies(endgame)
            while root.depth < last and not self._satisfied(root):
                width = _FIRST_MOVES if root.depth == 1 else _LATER_MOVES
                if not endgame:
                    root.look_for_wins(_FIRST_MOVES, root.depth + _THREAT_PLIES)
                elif root.depth >= _ENDGAME_GUESSES:
                    root.depth = last - 1
                if root.best.value > SURE and not (self.every_move or endgame):
                    root.depth += 1
                # The first ply puts the moves in order, which takes a value for each.
                elif budget.wanted is not Wanted.BEST_MOVE or root.depth == 1 or endgame:
                    root.deepen_scores(width)
                else:
                    root.deepen_best(width)
                if budget.report_due:
                    budget.report(root.thought())
        return root.thought()

    def _satisfied(self, root: Root) -> bool:
        results, best = root.results.values(), root.best.score
        if best.is_win and best.moves > root.depth + 1:
            return False  # A faster win may lie deeper.
        if all(result.proven for result in results):
            return True
        only_move = sum(result.value > -SURE for result in results) == 1
        return not self.every_move and (best.is_win or (only_move and root.depth > 1))

    def exact(self, state: Marks, budget: Budget, every_move: bool) -> dict[Move, Score]:
        """The proven score of every move, or of one best move; none if the budget runs out."""
        if not self.game.moves(state):
            return {}
        board, scores = empty_board(self.game.geometry), dict[Move, Score]()
        with self._root(board, state, budget) as root:
            root.search_all_replies(True)
            for depth in range(len(root.moves) + 1):
                for move in root.moves:
                    if move not in scores:
                        result = root.result(move, depth, -WIN, WIN)
                        # Forcing lines run past the depth, where a faster end may have been missed.
                        if result.exact or WIN - abs(result.value) <= depth + 2:
                            scores[move] = result.score
                best = max(scores.items(), key=lambda item: item[1], default=None)
                fastest = best and best[1].is_win and best[1].plies <= depth + 2
                if best and (len(scores) == len(root.moves) or (fastest and not every_move)):
                    return scores if every_move else dict([best])
        return {}

    @contextmanager
    def _root(self, board: Board, state: Marks, budget: Budget) -> Iterator[Root]:
        """The position, set up on `board` until the block ends or the budget runs out."""
        moves, near = list(self.game.moves(state)), set(self.game.moves_to_search(state))
        self.random.shuffle(moves)
        moves.sort(key=lambda move: move not in near)
        root = Root(self.game, board, state, moves, budget)
        place_all(board, state, 1)
        try:
            root.glance()
            with suppress(SpentError):
                yield root
        finally:
            place_all(board, state, -1)


class Analyst(Solver):
    summary = "Scores every cell, and follows threats to the end."
    every_move = True
