"""The review's keys."""

from dataclasses import replace

from textual.binding import Binding

from inarow_tui.ui import keys
from inarow_tui.ui.keys import grouped

GO_ON = replace(keys.NEXT, action="go_on", description="go on", tooltip="go on, in a retry")
BINDINGS = [
    GO_ON,
    replace(keys.HINT, action="reveal", description="show the answer", tooltip="show its answer"),
    *grouped(
        "step; or click a move or the graph",
        replace(keys.STEP_BACK, action="step(-1)", description=" "),
        replace(keys.STEP_ON, action="step(1)", description="step"),
    ),
    *grouped(
        "first, last move",
        replace(keys.FIRST, action="view(0)"),
        replace(keys.LAST, action="view(1000000)"),
    ),
    *grouped(
        "next, previous slip",
        Binding("n", "jump(1)", "next slip", id="review.next_slip", tooltip="next turning point"),
        Binding("N", "jump(-1)", id="review.previous_slip", tooltip="previous turning point"),
    ),
    Binding("t", "drill", "retry", id="review.retry", tooltip="try your mistakes again"),
    Binding("x", "explore", "explore", id="review.explore", tooltip="explore a side line"),
    Binding("p", "play_on", "play on", id="review.play_on", tooltip="play on from here"),
    Binding("a", "autoplay", "auto", id="review.autoplay", tooltip="autoplay"),
    *grouped(
        "copy game, position",
        replace(keys.COPY, action="copy_game"),
        Binding("C", "copy_position", id="review.copy_position", tooltip="copy the position"),
    ),
    replace(keys.SCORES, show=False),
    keys.HELP,
    keys.BACK,
]
