"""How things are to be drawn: the user's settings together with what the terminal can show."""

from dataclasses import dataclass
from typing import Literal

Depth = Literal["truecolor", "256", "16", "none"]


@dataclass(frozen=True)
class Look:
    dark: bool = True
    depth: Depth = "truecolor"
    ascii: bool = False
    animate: bool = True
    numpad: bool = False
    """Whether digits name cells with 7 8 9 on top."""
