"""The time that counts in a local match."""

import math

from inarow_tui.controller import Timer


class Stopwatch:
    """Follows a timer, but only as far as it has been allowed to go.

    So a process that was stopped, or an engine that was late, costs a clock no more than that.
    """

    def __init__(self, timer: Timer) -> None:
        self.timer = timer
        self._read_at = timer.now()
        self._count = 0.0
        self._limit = math.inf

    def now(self) -> float:
        before, self._read_at = self._read_at, self.timer.now()
        self._count = min(self._limit, self._count + (self._read_at - before))
        return self._count

    def allow(self, seconds: float) -> None:
        """Count up to `seconds` more, and then stand still."""
        self._limit = self.now() + seconds
