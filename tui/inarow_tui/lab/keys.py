"""The lab's keys."""

from dataclasses import replace

from textual.binding import Binding

from inarow_tui.ui import keys

TRAIN = Binding("t", "train", "train", id="lab.train", tooltip="train, on or off")
EXPLOIT = Binding("x", "exploit", "exploiter", id="lab.exploit", tooltip="train on the exploiter")
TOUR = Binding("g", "tour", "tour", id="lab.tour", tooltip="a one-minute tour")
SLOW = Binding("s", "slow", "slow", id="lab.slow", tooltip="slow motion, on or off")
BEAT = replace(keys.HINT, action="beat", description="beat", tooltip="show me how to beat it")
SETUP = Binding("p", "options", "setup", id="lab.setup", tooltip="partner, rewards, brain")
NEXT_GAME = replace(keys.NEXT, action="next_game", tooltip="next game, other side")
BINDINGS = [
    TRAIN,
    EXPLOIT,
    SLOW,
    BEAT,
    replace(keys.UNDO, tooltip="undo a load or a forget"),
    SETUP,
    TOUR,
    Binding("o", "tree", "odds", id="lab.odds", tooltip="the odds tree"),
    Binding("S,f1", "save", "save", id="lab.save", tooltip="save the brain files"),
    Binding("L,f2", "load", "load", id="lab.load", tooltip="load the brain files"),
    Binding("f,f3", "forget", "forget", id="lab.forget", tooltip="forget everything"),
    Binding("r", "clear_board", "clear board", id="lab.clear_board", tooltip="clear the board"),
    Binding(
        "R", "clear_counts", "clear counts", id="lab.clear_counts", tooltip="clear counts and plots"
    ),
    NEXT_GAME,
    keys.HELP,
    keys.BACK,
]
