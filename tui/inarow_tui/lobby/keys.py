"""The lobby's own keys."""

from dataclasses import replace

from textual.binding import Binding

from inarow_tui.match.keys import CONFIRM, UNDO, do


def _key(key: str, id: str, words: str, tooltip: str, action: str = "") -> Binding:
    return Binding(key, action or id, words, id=f"lobby.{id}", tooltip=tooltip)


RETURN = _key("g", "return", "your game", "go to the game that waits")
QUICK = _key("f", "quick", "", "find an opponent")
CHALLENGE = _key("n", "challenge", "challenge", "new challenge")
PRIVATE = _key("p", "private", "", "private match")
CODE = _key("J", "code", "code", "join with a code")
WITHDRAW = _key("d,delete", "withdraw", "withdraw", "withdraw your offer")
REJECT = _key("x", "reject", "decline", "decline a challenge")
STANDINGS = _key("r", "standings", "ratings", "ratings and scores")
TALK = _key("t", "talk", "talk", "talk in the chat")
TOURNAMENTS = _key("T", "tournaments", "tournaments", "all tournaments")
ACCOUNT = _key("a", "account", "account", "your name and devices")
LINK = _key("L", "link", "link", "show the link to share")
ADD_KEY = _key("n", "add_key", "", "add a device")
RENAME = _key("r", "rename", "", "change your name")
ORGANISE = _key("n", "organise", "new", "create a tournament")
SIGN_UP = _key("J", "sign_up", "join", "play in this tournament")
SIGN_OFF = _key("x", "sign_off", "sit out", "sit out the next rounds")
START = _key("G", "start", "start", "begin the first round")
STOP = _key("X", "stop", "stop", "end the tournament early")
MUTE = _key("m", "mute", "", "mute, or hear again")

CLAIM = _key("W", "claim", "claim the win", "claim, if they leave", do("claim"))
TAKEBACK = replace(UNDO, action=do("takeback"), description="take back", tooltip="ask to take back")
ALLOW = replace(CONFIRM, action=do("allow"), description="allow it", tooltip="allow a take-back")
