"""The clock of a board's animation. It ticks only while something moves."""

from collections.abc import Callable, Sequence
from math import inf
from time import monotonic
from typing import TypeVar

from textual.timer import Timer
from textual.widget import Widget

LINE_SECONDS = 0.5
"""How long a light takes to run along a winning line."""

Part = TypeVar("Part")


class Motion:
    def __init__(self, widget: Widget, redraw: Callable[[], None]) -> None:
        self.now: Callable[[], float] = monotonic
        self._widget, self._redraw = widget, redraw
        self._timer: Timer | None = None
        self._start = self._length = 0.0

    def start(self, seconds: float, frame_rate: int) -> None:
        self.stop()
        if seconds:
            self._start, self._length = self.now(), seconds
            self._timer = self._widget.set_interval(1 / frame_rate, self._next_frame)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.stop()
        self._timer, self._length = None, 0.0

    @property
    def remaining(self) -> float:
        return max(0.0, self._start + self._length - self.now()) if self._length else 0.0

    @property
    def elapsed(self) -> float:
        """Seconds since the last move was played; infinite once all is at rest."""
        remaining = self.remaining
        return self._length - remaining if remaining else inf

    def _next_frame(self) -> None:
        if not self.remaining:
            self.stop()
        self._redraw()


def run_along(line: Sequence[Part], seconds: float) -> tuple[Sequence[Part], Part | None]:
    """The parts of a line that a light has reached after so long, and the one that it is on."""
    if seconds >= LINE_SECONDS or not line:
        return line, None
    if seconds < 0:
        return (), None
    at = int(len(line) * seconds / LINE_SECONDS)
    return line[: at + 1], line[at]
