"""The keys of the board and its editor, in the order of the key bar."""

from dataclasses import replace

from textual.binding import Binding

from inarow_tui.study import keys as lines
from inarow_tui.ui import keys
from inarow_tui.ui.keys import grouped

SET_UP = Binding("t", "set_up", "set up", id="board.set_up", tooltip="set up a position")
NEW = Binding("n", "new", "new", id="board.new", tooltip="new board, or paste")
EXPLORER = Binding("x", "explorer", "explorer", id="board.explorer", tooltip="explorer, or scores")
SAVE = replace(keys.SAVE, action="file_away", tooltip="add it to Past games")
BINDINGS = [
    *lines.STEP,
    *lines.ENDS,
    SET_UP,
    NEW,
    EXPLORER,
    lines.PLAY_ON,
    replace(keys.COPY, action="copy", tooltip="copy, in any form"),
    replace(lines.COPY[1], group=None),
    *lines.EDIT,
    *lines.SWITCH,
    lines.SHOW_LINE,
    lines.BEST_LINE,
    lines.DEEPER,
    SAVE,
    keys.THREATS,
    replace(keys.SCORES, show=False),
    *lines.SCROLL,
    keys.HELP,
    keys.BACK,
]

ANALYSE = Binding("a", "analyse", "analyse", id="editor.done", tooltip="analyse this board")
BRUSH = Binding("s", "brush", "stone", id="editor.brush", tooltip="what a click places")
GRID = Binding("g", "grid", "grid", id="editor.grid", tooltip="the grid to play in")
CLEAR = Binding("r", "clear", "clear", id="editor.clear", tooltip="clear the board")
MIRROR = Binding("m", "mirror", "mirror", id="editor.mirror", tooltip="swap left and right")
PUT = grouped(
    "first, second side's stone",
    Binding("x", "put(0)", " ", id="editor.first", tooltip="first side's stone"),
    Binding("o", "put(1)", "place", id="editor.second", tooltip="second side's stone"),
)
REMOVE = Binding("d,delete,backspace", "remove", "remove", id="editor.remove", tooltip="remove it")
EDITOR_BINDINGS = [
    ANALYSE,
    *PUT,
    REMOVE,
    keys.UNDO,
    BRUSH,
    GRID,
    MIRROR,
    CLEAR,
    keys.HELP,
    keys.BACK,
]
