"""How fast a game in the lobby goes, and whether it counts."""

import math

from msgspec import Struct

from inarow import TimeControl
from inarow.wording import plural


class Pace(Struct, frozen=True, omit_defaults=True):
    """A game is live, with a clock or without, unless it gives `days`."""

    clock: str = ""
    """`MINUTES+SECONDS`."""
    days: int = 0
    """For each move of a slow game."""
    rated: bool = False

    @property
    def control(self) -> TimeControl | None:
        return TimeControl.parse(self.clock) if self.clock else None

    @property
    def speed(self) -> str:
        return plural(self.days, "day") if self.days else self.clock or "untimed"

    def __str__(self) -> str:
        speed = f"{self.speed} a move" if self.days else self.speed
        return f"{speed}, {'rated' if self.rated else 'casual'}"


UNTIMED = Pace()


def span_words(seconds: float) -> str:
    """What is left for a slow move, rounded up."""
    minutes = math.ceil(seconds / 60)
    if minutes < 60:
        return f"{minutes} min left"
    hours = math.ceil(minutes / 60)
    return f"{hours} h left" if hours < 48 else f"{math.ceil(hours / 24)} days left"
