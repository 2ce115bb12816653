"""The lobby's own keys."""

from textual.binding import Binding

from inarow_tui.match.keys import do

RETURN = Binding("g", "return", "your game", id="lobby.return", tooltip="back to your game")
CHALLENGE = Binding(
    "n", "challenge(False)", "challenge", id="lobby.challenge", tooltip="new challenge"
)
PRIVATE = Binding("p", "challenge(True)", "private", id="lobby.private", tooltip="private match")
CODE = Binding("c", "code", "code", id="lobby.code", tooltip="join with a code")
WITHDRAW = Binding("w", "withdraw", "withdraw", id="lobby.withdraw", tooltip="withdraw your offer")
CLAIM = Binding("c", do("claim"), "claim the win", id="lobby.claim", tooltip="claim, if they leave")
