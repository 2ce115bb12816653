"""Time controls, and how much of its time an agent should spend on a move."""

from __future__ import annotations

import re
from dataclasses import dataclass

from inarow.errors import NotationError, quoted

MIN_SECONDS = 1
MAX_SECONDS = 14 * 24 * 3600
_PAIR = re.compile(r"\s*(\d+\.?\d*|\.\d+)\s*\+\s*(\d+\.?\d*|\.\d+)\s*", re.ASCII)

_RESERVE = 0.5
"""Seconds that an agent never plans to use: its answer still has to reach the referee."""
_MIN_THINK = 0.002


@dataclass(frozen=True)
class TimeControl:
    """Each side starts with `base` seconds, and gains `increment` with every timed move."""

    base: float
    increment: float = 0.0

    def __post_init__(self) -> None:
        if not (MIN_SECONDS <= self.base <= MAX_SECONDS and 0 <= self.increment <= MAX_SECONDS):
            raise NotationError("a clock starts with 1 second to 14 days, and gains up to 14 days")

    @classmethod
    def parse(cls, text: str) -> TimeControl:
        """Read `MINUTES+SECONDS`, such as `3+2` or `0.5+0`."""
        if not (found := _PAIR.fullmatch(text)):
            raise NotationError(f"a clock is MINUTES+SECONDS, such as 3+2, not {quoted(text)}")
        return cls(round(60 * float(found[1]), 3), float(found[2]))

    @classmethod
    def from_tag(cls, text: str) -> TimeControl:
        """Read PGN's `SECONDS+SECONDS`, such as `180+2`, or `180` alone."""
        if not (found := _PAIR.fullmatch(text if "+" in text else f"{text}+0")):
            raise NotationError(f"a TimeControl is written as 180+2, not {quoted(text)}")
        return cls(float(found[1]), float(found[2]))

    @property
    def tag(self) -> str:
        """The value of a record's `TimeControl` tag."""
        return f"{self.base:.10g}+{self.increment:.10g}"

    def __str__(self) -> str:
        return f"{self.base / 60:.10g}+{self.increment:.10g}"


def think_time(remaining: float, increment: float, moves_left: int) -> float:
    """The seconds to spend on one move, if the side may have `moves_left` still to make."""
    spare = max(0.0, remaining - _RESERVE)
    share = spare / (moves_left + 2) + 0.75 * increment
    return max(_MIN_THINK, min(share, spare / 2))
