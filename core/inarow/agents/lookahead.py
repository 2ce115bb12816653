"""A short exact search that keeps a simple agent out of forced losses."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from inarow.agent import Agent, Budget, Thought
from inarow.agents.alphabeta import AlphaBeta
from inarow.game import Game, Move, State
from inarow.spec import Option


class LookaheadAgent(Agent):
    """Takes a win, and rules out a loss, forced within `lookahead` plies. Else `choose` decides."""

    options = (Option("lookahead", int, 0, "Look-ahead", high=20, steps=(0, 1, 2, 4, 6)),)

    def __init__(self, game: Game, seed: int | None = None, lookahead: int = 0) -> None:
        super().__init__(game, seed)
        self.lookahead = lookahead

    def search(self, state: State, budget: Budget) -> Thought:
        if not self.lookahead:
            return self.choose(state, self.game.moves(state), budget)
        budget.limits = budget.limits.within(depth=self.lookahead)
        seen = AlphaBeta(self.game, self.random.getrandbits(64)).search(state, budget)
        best = seen.scores[seen.move]
        if best.is_win or best.is_loss:
            return seen
        safe = [move for move in self.game.moves(state) if not seen.scores[move].is_loss]
        thought = self.choose(state, safe, budget)
        proven = {move: score for move, score in seen.scores.items() if score.proven}
        return replace(
            thought,
            scores={**thought.scores, **proven},
            depth=max(thought.depth, seen.depth),
            nodes=thought.nodes + seen.nodes,
        )

    @abstractmethod
    def choose(self, state: State, moves: Sequence[Move], budget: Budget) -> Thought:
        """Pick one of `moves`."""
