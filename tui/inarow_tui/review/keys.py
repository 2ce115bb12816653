"""The review's keys, in the order of the key bar, which drops the last when it is crowded."""

from dataclasses import replace

from textual.binding import Binding

from inarow_tui.study import keys as lines
from inarow_tui.ui import keys
from inarow_tui.ui.keys import grouped

NEXT_LESSON = replace(keys.NEXT, action="lesson", description="lesson", tooltip="the next lesson")
RETRY = Binding("t", "retry", "retry", id="review.retry", tooltip="try your mistakes again")
_NEXT_SLIP = Binding(
    "n", "jump(1)", "next slip", id="review.next_slip", tooltip="next turning point"
)
BINDINGS = [
    NEXT_LESSON,
    lines.SHOW_LINE,
    lines.BEST_LINE,
    *lines.STEP,
    *lines.ENDS,
    RETRY,
    lines.DEEPER,
    *lines.SWITCH,
    *lines.EDIT,
    keys.THREATS,
    Binding("o", "summary", "summary", id="review.summary", tooltip="back to the summary"),
    *grouped(
        "next, previous slip",
        _NEXT_SLIP,
        Binding("N", "jump(-1)", id="review.previous_slip", tooltip="previous turning point"),
    ),
    Binding("x", "explore", "explore", id="review.explore", tooltip="explore a side line"),
    keys.BOARD,
    lines.PLAY_ON,
    Binding("a", "autoplay", "auto", id="review.autoplay", tooltip="autoplay"),
    *lines.COPY,
    replace(keys.SCORES, show=False),
    *lines.SCROLL,
    keys.HELP,
    keys.BACK,
]

RETRY_KEYS = [
    lines.GO_ON,
    keys.HINT,
    keys.THREATS,
    replace(_NEXT_SLIP, action="skip", description="skip", tooltip="skip this mistake"),
    keys.HELP,
    keys.BACK,
]
