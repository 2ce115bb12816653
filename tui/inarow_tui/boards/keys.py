"""The keys of a board."""

from dataclasses import replace

from textual.binding import Binding, BindingType

from inarow_tui.ui.keys import CHOOSE, DOWN, LEFT, RIGHT, UP, digits, grouped

CANCEL = Binding("escape,backspace", "cancel", id="cancel", tooltip="choose another grid")


def board_bindings(
    arrows: str, choose: str, digit: str, vertical: bool = True
) -> list[BindingType]:
    """The keys that every board has, with what the help says of them on this one."""
    steps = [replace(LEFT, action="step(-1, 0)"), replace(RIGHT, action="step(1, 0)")]
    if vertical:
        steps += [replace(UP, action="step(0, -1)"), replace(DOWN, action="step(0, 1)")]
    return [*grouped(arrows, *steps), *grouped(choose, CHOOSE), *digits(digit)]
