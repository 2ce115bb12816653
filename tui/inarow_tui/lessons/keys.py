"""The keys of a lesson, in the order of the key bar."""

from dataclasses import replace

from textual.binding import Binding

from inarow_tui.study.keys import GO_ON, SCROLL, SHOW_LINE
from inarow_tui.ui import keys

AGAIN = replace(SHOW_LINE, description="show again")
PUZZLES = Binding("p", "puzzles", "puzzles", id="lessons.puzzles", tooltip="puzzles on this idea")
BINDINGS = [
    GO_ON,
    keys.HINT,
    AGAIN,
    *keys.grouped("step through the coach's line", keys.STEP_BACK, keys.STEP_ON),
    PUZZLES,
    keys.THREATS,
    *SCROLL,
    keys.HELP,
    keys.BACK,
]
