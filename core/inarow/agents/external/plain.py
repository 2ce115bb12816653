"""`exec:COMMAND`: a program that speaks like `inarow move`, a position and a move a line."""

from inarow.agent import Budget
from inarow.agents.external.outside import OutsideAgent, split_command
from inarow.game import Game
from inarow.match import Match

MOVE_SECONDS = 10.0
WARM_UP_SECONDS = 2.0
"""Added for its first move, since a program may load what it needs only once it is asked."""


class External(OutsideAgent):
    def __init__(self, game: Game, command: str, timeout: float | None = None) -> None:
        super().__init__(game, split_command("exec", command))
        self.timeout = timeout

    def question(self, match: Match, budget: Budget) -> str:
        return match.position

    def read_move(self, match: Match, answer: str) -> str:
        return answer

    def time_limit(self, first: bool) -> float:
        if self.timeout is None:
            return MOVE_SECONDS
        return self.timeout + WARM_UP_SECONDS if first else self.timeout
