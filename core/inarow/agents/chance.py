"""Any legal move, each as likely as the next."""

from collections.abc import Sequence

from inarow.agent import Budget, Thought
from inarow.agents.lookahead import LookaheadAgent
from inarow.game import Move, State


class RandomAgent(LookaheadAgent):
    summary = "Plays any legal move."

    def choose(self, state: State, moves: Sequence[Move], budget: Budget) -> Thought:
        return Thought(self.random.choice(moves))
