"""A person's rating, on Elo's scale: a lead of 400 points means odds of ten to one."""

import math
from dataclasses import dataclass

from inarow.errors import InarowError

PROVISIONAL_DEVIATION = 150.0
_ELO_BETA = 400 / math.log(10) / math.sqrt(2)
"""With this spread of performances, the Bradley-Terry model is Elo's curve."""
_DRIFT = 12.0
"""The doubt added before each game. A settled rating then moves by about 12 after an even one."""
_RANKS = {1.0: [0.0, 1.0], 0.5: [0.0, 0.0], 0.0: [1.0, 0.0]}


@dataclass(frozen=True)
class Rating:
    """An estimate and its standard deviation. The default is a newcomer's.

    A fixed point, such as a level or a puzzle, is a rating with a deviation of 0.
    """

    value: float = 1500.0
    deviation: float = 350.0

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION

    def after(self, opponent: "Rating", score: float) -> "Rating":
        """This rating after one game, in which it scored 1, 0.5 or 0."""
        from openskill.models import BradleyTerryFull

        if score not in _RANKS:
            raise InarowError(f"a score is 1, 0.5 or 0, not {score!r}")
        # The usual gamma damps the fall of the deviation for the sake of games among many teams.
        model = BradleyTerryFull(beta=_ELO_BETA, tau=_DRIFT, gamma=lambda *_: 1.0)
        teams = [[model.rating(side.value, side.deviation)] for side in (self, opponent)]
        (updated,), _ = model.rate(teams, ranks=list(_RANKS[score]))
        return Rating(updated.mu, updated.sigma)

    def __str__(self) -> str:
        """`1620`, or `1620?` while it is provisional."""
        return f"{self.value:.0f}{'?' if self.provisional else ''}"
