"""The keys of a puzzle, in the order of the key bar."""

from dataclasses import replace

from textual.binding import Binding

from inarow_tui.study.keys import GO_ON, SCROLL, SHOW_LINE
from inarow_tui.ui import keys

SOLUTION = replace(
    SHOW_LINE, action="solution", description="solution", tooltip="give up, and see the solution"
)
NEXT_PUZZLE = Binding("n", "next_puzzle", "next", id="puzzles.next", tooltip="the next puzzle")
SHARE = replace(keys.COPY, description="share", tooltip="copy the daily puzzle's line")
BINDINGS = [
    GO_ON,
    keys.HINT,
    SOLUTION,
    NEXT_PUZZLE,
    SHARE,
    keys.BOARD,
    keys.THREATS,
    *SCROLL,
    keys.HELP,
    keys.BACK,
]
