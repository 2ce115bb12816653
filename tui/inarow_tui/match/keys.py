"""The keys of a match. Each asks the controller for an action by name, with `do`."""

from dataclasses import replace

from textual.binding import Binding

from inarow_tui.ui import keys


def do(action: str) -> str:
    return f"do('{action}')"


def _key(key: str, action: str, words: str, tooltip: str) -> Binding:
    return Binding(key, do(action), words, id=f"match.{action}", tooltip=tooltip)


REMATCH = replace(
    keys.NEXT, action=do("rematch"), description="rematch", tooltip="rematch, at the end"
)
NEXT_LEVEL = _key("N", "next_level", "", "next level, at the end")
UNDO = replace(keys.UNDO, action=do("undo"))
REDO = _key("U", "redo", "redo", "redo")
HINT = replace(keys.HINT, action=do("hint"))
THREATS = replace(keys.THREATS, action=do("threats"))
SCORES = replace(keys.SCORES, action=do("scores"))
REVIEW = replace(keys.REVIEW, action=do("review"))
RESTART = _key("r", "restart", "restart", "restart the round")
RESIGN = _key("x", "resign", "resign", "resign")
CONFIRM = _key("y", "confirm", "yes, resign", "yes: resign, or play it")
DRAW = _key("d", "draw", "draw", "offer or accept a draw")
DECLINE = _key("n", "decline", "decline", "no; decline a draw")

START = replace(keys.SUBMIT, action="start", description="start", tooltip="start the match")
SWAP = Binding("s", "swap", "swap sides", id="setup.swap", tooltip="swap the sides")
OPTIONS = Binding("m", "options", "more", id="setup.options", tooltip="sizes, agents, rounds")

MATCH_KEYS = [
    REMATCH,
    NEXT_LEVEL,
    replace(DRAW, action=do("accept"), description="accept the draw"),
    DECLINE,
    replace(CONFIRM, action=do("insist"), description="play it anyway"),
    replace(DECLINE, action=do("think_again"), description="think again"),
    *keys.grouped(
        "pause, step two agents",
        _key("p", "pause", "pause", "pause two agents"),
        _key("full_stop", "step", "step", "let an agent move once"),
    ),
    *keys.grouped(
        "their speed",
        _key("minus", "slower", "slower", "slow two agents down"),
        _key("plus,equals_sign", "faster", "faster", "speed two agents up"),
    ),
    *keys.grouped("undo, redo", UNDO, REDO),
    HINT,
    THREATS,
    SCORES,
    RESTART,
    *keys.grouped("resign, and confirm", RESIGN, CONFIRM),
    replace(DECLINE, action=do("cancel"), description="no, play on"),
    DRAW,
    REVIEW,
    *keys.LOOK,
    keys.HELP,
    keys.BACK,
]
"""In the order of the key bar, which drops the last of them when it is crowded."""
