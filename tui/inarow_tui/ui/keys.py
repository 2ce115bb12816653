"""The keys that several screens share, those that the user has rebound, and their names."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from textual.binding import Binding, BindingsMap
from textual.dom import DOMNode
from textual.keys import format_key

from inarow_saves import Store

BACK = Binding("escape", "back", "back", id="back", tooltip="go back")
HELP = Binding("question_mark", "help", "help", id="help", tooltip="open or close the help")
QUIT = Binding("ctrl+q", "quit", id="quit", tooltip="quit the app", priority=True)
"""It cannot be rebound, so that there is always a way out."""
PALETTE = Binding(
    "ctrl+p", "command_palette", "commands", id="palette", tooltip="find any command", priority=True
)
"""The palette cannot be rebound either. It reaches every action, whatever its key."""

UP = Binding("up,k", "move(-1)", id="up", tooltip="move up")
DOWN = Binding("down,j", "move(1)", id="down", tooltip="move down")
LEFT = Binding("left,h", "turn(-1)", id="left", tooltip="move left")
RIGHT = Binding("right,l", "turn(1)", id="right", tooltip="move right")
PAGE_UP = Binding("pageup", "page(-1)", id="page_up", tooltip="a page up")
PAGE_DOWN = Binding("pagedown", "page(1)", id="page_down", tooltip="a page down")
FIRST = Binding("home", "move(-1000000000)", id="first", tooltip="go to the first")
LAST = Binding("end", "move(1000000000)", id="last", tooltip="go to the last")
CHOOSE = Binding("enter,space", "choose", id="choose", tooltip="play, or choose")
SUBMIT = Binding("enter", "submit", "done", id="submit", tooltip="finish a form")
NEXT = Binding("space,enter", "next", id="next", tooltip="go on to the next")
YES = Binding("y", "yes", "yes", id="yes", tooltip="answer yes")
NO = Binding("n", "no", "no", id="no", tooltip="answer no")

UNDO = Binding("u", "undo", "undo", id="undo", tooltip="undo")
HINT = Binding("i", "hint", "hint", id="hint", tooltip="a hint; again for more")
THREATS = Binding("w", "threats", "threats", id="threats", tooltip="show or hide threats")
SCORES = Binding("e", "scores", "scores", id="scores", tooltip="show or hide scores")
REVIEW = Binding("v", "review", "review", id="review", tooltip="review the game")
BOARD = Binding("b", "board", "board", id="board", tooltip="the analysis board")
COPY = Binding("c", "copy", "copy", id="copy", tooltip="copy the game")
MINE = Binding("M", "mine", "mine", id="mine", tooltip="say which player is you")
SAVE = Binding("S", "save", "save", id="save", tooltip="save it")


def grouped(words: str, *bindings: Binding) -> list[Binding]:
    """These keys on one line of the help, which says `words`."""
    return [replace(binding, group=Binding.Group(words)) for binding in bindings]


def digits(words: str) -> list[Binding]:
    """The keys 1 to 9, for `action_digit`."""
    keys = (
        Binding(str(n), f"digit({n})", id=f"digit_{n}", tooltip=f"play cell or column {n}")
        for n in range(1, 10)
    )
    return grouped(words, *keys)


TURN_GAME = grouped(
    "another game", replace(LEFT, description=" "), replace(RIGHT, description="game")
)
"""For a screen with a row of games, and an `action_turn(by)`."""

STEP_BACK = Binding(
    "left_square_bracket,left,h", "look(-1)", id="step_back", tooltip="look a move back"
)
STEP_ON = Binding("right_square_bracket,right,l", "look(1)", id="step_on", tooltip="look a move on")
LOOK = [
    *grouped("look back and forth", STEP_BACK, STEP_ON),
    *grouped(
        "first, last move",
        replace(FIRST, action="look(-1000000)", tooltip="look at the start"),
        replace(LAST, action="look(1000000)", tooltip="look at the last move"),
    ),
]
"""Stepping through a game, for `action_look(by)`."""


def only_moves(binding: Binding) -> bool:
    """Whether a key does what a tap on the thing itself does, as an arrow or a digit does."""
    arrows = UP, DOWN, LEFT, RIGHT, PAGE_UP, PAGE_DOWN
    return any(binding.id == key.id for key in arrows) or str(binding.id).startswith("digit_")


RESERVED = ("ctrl+q", "ctrl+c", "ctrl+z", "ctrl+p", "tab", "shift+tab")
"""Quitting, suspending, the palette and moving between controls work the same everywhere."""
_KEY = r"(\w{1,8}\+){0,4}\w{1,80}"
_NAMES = {"enter": "Enter", "backspace": "Backspace", "pageup": "PgUp", "pagedown": "PgDn"}


def key_name(key: str) -> str:
    """A key as a sentence names it: u, [, Space, Ctrl+N."""
    *modifiers, last = key.split("+")
    name = _NAMES.get(last) or format_key(last)
    if last not in _NAMES and (modifiers or len(name) > 1):
        name = name.capitalize()
    return "+".join([*map(str.capitalize, modifiers), name])


def can_bind(key: object) -> bool:
    return isinstance(key, str) and bool(re.fullmatch(_KEY, key)) and key not in RESERVED


def declared(node: DOMNode | type[DOMNode]) -> list[Binding]:
    """The app's own bindings of a screen or widget. Those of Textual's widgets have no id."""
    return [binding for binding in node.BINDINGS if isinstance(binding, Binding) and binding.id]


class Keymap:
    """Which keys each action has now. It never changes: rebinding makes a new one."""

    def __init__(self, rebound: Mapping[str, list[str]] | None = None) -> None:
        self.rebound = dict(rebound or {})
        """The keys of each action, by its id, that does not have its usual ones."""

    @classmethod
    def recall(cls, store: Store) -> Keymap:
        stored = store.setting("keys", {})
        if not isinstance(stored, dict):
            return cls()
        lists = {id: keys for id, keys in stored.items() if keys and isinstance(keys, list)}
        for fixed in (QUIT, PALETTE):
            lists.pop(fixed.id, None)
        return cls({id: keys for id, keys in lists.items() if all(map(can_bind, keys))})

    def remember(self, store: Store) -> None:
        store.set_setting("keys", self.rebound)

    def keys(self, binding: Binding) -> list[str]:
        return self.rebound.get(binding.id or "") or binding.key.split(",")

    def name(self, binding: Binding) -> str:
        """The action's main key, for a sentence."""
        return key_name(self.keys(binding)[0])

    def with_keys(self, binding: Binding, keys: list[str]) -> Keymap:
        rebound = {id: others for id, others in self.rebound.items() if id != binding.id}
        if binding.id and keys != binding.key.split(","):
            rebound[binding.id] = keys
        return Keymap(rebound)

    def applied_to(self, usual: BindingsMap) -> BindingsMap:
        """A node's bindings, with the rebound ones on their new keys."""
        bindings: dict[Binding, None] = {}
        for key, binding in usual:
            for new_key in self.rebound.get(binding.id or "", [key]):
                bindings[binding.with_key(new_key)] = None
        return BindingsMap(bindings)
