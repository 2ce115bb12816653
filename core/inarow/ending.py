"""How a game ended, as a value and in words."""

from dataclasses import dataclass
from enum import StrEnum

from inarow.game import Outcome, Player


class Termination(StrEnum):
    RULES = "rules"
    """The moves themselves gave the result."""
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"
    FORFEIT = "forfeit"
    """A program failed to give a legal move."""
    DESERTION = "desertion"
    """The loser left, and did not come back."""
    ABANDONMENT = "abandonment"
    """Both players left."""
    MOVE_LIMIT = "move limit"


@dataclass(frozen=True)
class Ending:
    """`detail` is what a forfeiting program did, or the number of moves at the limit."""

    outcome: Outcome
    termination: Termination = Termination.RULES
    detail: str = ""

    @property
    def loser(self) -> Player | None:
        return None if self.outcome.winner is None else self.outcome.winner.other

    def describe(self, names: tuple[str, str], sides: tuple[str, str]) -> str:
        """Why the game ended, given the players' and the sides' names. Empty if by the rules."""
        if self.termination is Termination.AGREEMENT:
            return "Agreed by both players."
        if self.termination is Termination.ABANDONMENT:
            return "Abandoned by both players."
        if self.termination is Termination.MOVE_LIMIT:
            return f"no result after {self.detail} moves"
        if self.termination is Termination.RULES or self.loser is None:
            return ""
        if self.termination is Termination.RESIGNATION:
            return f"{names[self.loser]} resigned."
        if self.termination is Termination.TIME:
            return f"{names[self.loser.other]} wins on time"
        if self.termination is Termination.DESERTION:
            return f"{names[self.loser]} left the game."
        return f"{sides[self.loser]} forfeits: {self.detail}"
