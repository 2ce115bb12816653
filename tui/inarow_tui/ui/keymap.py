"""The keys that the user has rebound, and what keys are called."""

from __future__ import annotations

import re
from collections.abc import Mapping

from textual.binding import Binding, BindingsMap
from textual.dom import DOMNode
from textual.keys import format_key

from inarow_saves import Store
from inarow_tui.ui.keys import PALETTE, QUIT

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
