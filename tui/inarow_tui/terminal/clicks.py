"""Which presses of a mouse button are meant for the app.

Only the left button's are, but not the one that brings the window to the front, nor the second of a
double click: that would land on whatever the first has brought up, such as the other side's turn.

A widget may have two methods. `repeats_click(x)` is true where quick clicks should each count.
`click_area(place)` gives the region of the screen in which a click does the same as at `place`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.geometry import Offset, Region

DOUBLE_CLICK_SECONDS = 0.4
FOCUS_CLICK_SECONDS = 0.25
LEFT_BUTTON = 1


@dataclass(frozen=True)
class Target:
    """What lies under the pointer."""

    screen: object
    widget: object = None
    area: Region | None = None
    repeats: bool = False
    """Whether quick clicks on it each count, as on an arrow that steps through values."""


@dataclass(frozen=True)
class _Press:
    time: float
    place: Offset
    target: Target
    focusing: bool


class ClickFilter:
    """Show it every event from the terminal, in order."""

    def __init__(self, target_at: Callable[[Offset], Target]) -> None:
        self._target_at = target_at
        self._blurred = False
        self._focus_time: float | None = None
        self._last: _Press | None = None
        self._pressed = False

    def admits(self, event: events.Event) -> bool:
        if isinstance(event, events.AppBlur):
            self._blurred = True
        elif isinstance(event, events.AppFocus):
            self._blurred, self._focus_time = False, event.time
        elif isinstance(event, events.Key):
            self._blurred, self._focus_time, self._last = False, None, None
        elif isinstance(event, events.MouseDown):
            meant = self._is_meant(event)
            if event.button == LEFT_BUTTON:
                self._pressed = meant
            return meant
        elif isinstance(event, events.MouseUp):
            # Textual makes a click of any release over the widget that was pressed last.
            if event.button != LEFT_BUTTON or not self._pressed:
                return False
            self._pressed = False
        return True

    def _is_meant(self, event: events.MouseDown) -> bool:
        # Terminals report the focus just before the click that gave it, or just after.
        focusing = self._blurred or (
            self._focus_time is not None and event.time - self._focus_time < FOCUS_CLICK_SECONDS
        )
        self._blurred, self._focus_time = False, None
        if event.button != LEFT_BUTTON:
            return False
        place = event.screen_offset
        press = _Press(event.time, place, self._target_at(place), focusing)
        if self._last is not None and _is_echo(self._last, press):
            return False
        self._last = press
        return not focusing


def _is_echo(first: _Press, second: _Press) -> bool:
    """Whether `second` only completes a double click, in which the hand may slip by a cell."""
    slip = second.place - first.place
    if second.time - first.time >= DOUBLE_CLICK_SECONDS or max(map(abs, slip)) > 1:
        return False
    before, now = first.target, second.target
    if now.screen is not before.screen:
        return True
    if slip.y:  # The next row is another thing to click, unless one area spans both.
        return before.area is not None and before.area.contains_point(second.place)
    return first.focusing or not (now.repeats and now == before)
