"""The keys of a board."""

from dataclasses import replace

from textual.binding import Binding, BindingType

from inarow_tui.terminal.look import Look
from inarow_tui.ui.keys import CHOOSE, DOWN, LEFT, RIGHT, UP, digits, grouped

CANCEL = Binding("escape,backspace", "cancel", id="cancel", tooltip="take back what you typed")


def board_bindings(
    arrows: str, choose: str, digit: str, vertical: bool = True
) -> list[BindingType]:
    """The keys that every board has, with what the help says of them on this one."""
    steps = [replace(LEFT, action="step(-1, 0)"), replace(RIGHT, action="step(1, 0)")]
    if vertical:
        steps += [replace(UP, action="step(0, -1)"), replace(DOWN, action="step(0, 1)")]
    return [*grouped(arrows, *steps), *grouped(choose, CHOOSE), *digits(digit)]


def typed_key(character: str) -> str:
    """The name under which a board passes on a letter that may be part of a move."""
    return f"typed_{ord(character)}"


def typed_bindings(characters: str) -> list[BindingType]:
    """Bound by their own names, letters would hide the screen's keys from the key bar."""
    return [Binding(typed_key(c), f"type('{c}')", show=False, system=True) for c in characters]


def place_of(digit: int, look: Look) -> int:
    """The place in a square of nine, from 0 in reading order, that a digit names."""
    row, column = divmod(digit - 1, 3)
    return 3 * (2 - row if look.numpad else row) + column


def digit_of(place: int, look: Look) -> str:
    # Turning the rows over twice gives them back, so one mapping serves both ways.
    return str(place_of(place + 1, look) + 1)
