"""The bottom line of every screen: a button for each of its main actions."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from textual import actions, events
from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode
from textual.widget import Widget

from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.keys import BACK, PALETTE, STEP_BACK, STEP_ON, Keymap, declared, only_moves
from inarow_tui.ui.sizes import is_compact, is_narrow
from inarow_tui.ui.text import Line, fit, spread

_MIN_GAP = 2
_STEPPING = r"\b(look|undo|redo|step|speed|slower|faster)\b"
_ARROWS = {STEP_BACK.id: " ◂ ", STEP_ON.id: " ▸ "}
_MENU = Binding("", "menu", "menu")
"""Opens the menu. It has no key, since a keyboard has the help and the palette."""


def _width(labels: list[Content], gap: int) -> int:
    return sum(label.cell_length + gap for label in labels) - gap


def _gap(labels: list[Content], width: int) -> int:
    """The space between two labels: from 1 to 3 cells, as the width allows."""
    return max(1, min(3, (width - _width(labels, 0)) // max(1, len(labels) - 1)))


def works(node: Widget, binding: Binding) -> bool:
    _, action, parameters = actions.parse(binding.action)
    return bool(node.check_action(action, parameters))


def one_each(bindings: Iterable[Binding]) -> list[Binding]:
    """The first binding of each action."""
    firsts: dict[str, Binding] = {}
    for binding in bindings:
        firsts.setdefault(binding.action, binding)
    return list(firsts.values())


class KeyBar(Line):
    app: BaseApp

    def __init__(self, offers: Callable[[str], bool], menu: Callable[[], list[Binding]]) -> None:
        """`menu` gives all that a narrow screen must offer, on the bar or in its menu."""
        super().__init__()
        self._offers, self._menu = offers, menu
        self._seen: object = None
        self._buttons: list[tuple[range, Binding]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._arrange())

    def keep_up(self, keymap: Keymap) -> None:
        """Repaint if the offer or its keys have changed. It is cheap enough for every frame."""
        if not (self.is_mounted and self.is_attached):
            return
        focused = self.screen.focused
        taken = [works(focused, binding) for binding in declared(focused)] if focused else []
        menu = self._menu() if is_narrow(self.app.size) else None
        if (seen := (keymap, self._on_offer(), taken, menu)) != self._seen:
            self._seen = seen
            self._arrange()

    def _on_offer(self) -> list[Binding]:
        """The actions that deserve a button now, in the order of their declaration."""
        screen = self.screen
        shown = [b for b in screen.BINDINGS if isinstance(b, Binding) and b.show and b.description]
        return one_each(b for b in shown if works(screen, b) and self._offers(b.action))

    def _arrange(self) -> None:
        # A key that the focused widget takes for itself is not among the active ones.
        active = [a.binding for a in self.screen.active_bindings.values() if a.binding.show]
        first_keys = {binding.action: binding for binding in reversed(active)}
        offer = self._on_offer()
        if is_narrow(self.app.size):  # A tap needs no key, so those actions stay, without one.
            bindings = [first_keys.get(b.action) or replace(b, key="") for b in offer]
            self.show(partial(self._draw_narrow, bindings, self._menu()))
        else:
            bindings = [first_keys[b.action] for b in offer if b.action in first_keys]
            self.show(lambda width: self._draw(list(bindings), width))

    def _draw_narrow(self, bindings: list[Binding], menu: list[Binding], width: int) -> Content:
        """As many actions as fit, and at the right the menu with the rest, and the way back."""
        back = [binding for binding in bindings if binding.id == BACK.id]
        front = [binding for binding in bindings if binding not in back]
        if is_compact(self.app.size):
            front = [binding for binding in front if not only_moves(binding)]
        while True:
            shown = {binding.action for binding in (*front, *back)}
            rest = [binding for binding in menu if binding.action not in shown]
            end = [_MENU, *back] if rest else back
            labels = [self._narrow_label(binding) for binding in (*front, *end)]
            if not front or _width(labels, _MIN_GAP) <= width:
                break
            front.pop()
        gap = _gap(labels, width)
        self._buttons, line = [], Content()
        for number, (binding, label) in enumerate(zip((*front, *end), labels, strict=True)):
            if number == len(front):
                line = fit(line, width - _width(labels[number:], gap))
            x = self.styles.padding.left + line.cell_length
            # A finger may land just beside the word.
            self._buttons.append((range(x - 1, x + label.cell_length + 1), binding))
            line += label + " " * gap
        return line.truncate(width)

    def _narrow_label(self, binding: Binding) -> Content:
        if binding.key and not is_compact(self.app.size):
            return self._label(binding, binding.description)
        words = _ARROWS.get(binding.id, binding.description)
        return Content.styled(words, "bold" if binding.id == BACK.id else "bold $accent")

    def _draw(self, bindings: list[Binding], width: int) -> Content:
        labels = [self._label(binding, binding.description) for binding in bindings]
        # The help offers every key, so a crowded line drops those that come just before it.
        ids = [binding.id for binding in bindings]
        for number in reversed(range(ids.index("help") if "help" in ids else 0)):
            if _width(labels, _MIN_GAP) > width:
                del bindings[number], labels[number]
        for number in reversed(range(len(labels))):  # Failing that, the last lose their words.
            if _width(labels, 1) > width:
                labels[number] = self._label(bindings[number], "")
        gap = _gap(labels, width)
        self._buttons, x = [], self.styles.padding.left
        for binding, label in zip(bindings, labels, strict=True):
            self._buttons.append((range(x, x + label.cell_length), binding))
            x += label.cell_length + gap
        line = Content(" " * gap).join(labels)
        palette = self._label(PALETTE, PALETTE.description)
        if line.cell_length + _MIN_GAP + palette.cell_length > width:
            return line
        end = self.styles.padding.left + width
        binding = replace(PALETTE, action=f"app.{PALETTE.action}")
        self._buttons.append((range(end - palette.cell_length, end), binding))
        return spread(line, palette, width)

    def _label(self, binding: Binding, words: str) -> Content:
        spelt_out = binding.key == "enter" or binding.key.startswith("ctrl+")
        spelt_out |= binding.key == "down" and self.app.look.ascii  # Its arrow would be a v.
        key = binding.key if spelt_out else self.app.get_key_display(binding)
        return Content.assemble((key, "bold $accent"), (f" {words}".rstrip(), "$muted"))

    def repeats_click(self, x: int) -> bool:
        """Quick clicks step through a game, but a double click never deletes two."""
        pressed = (binding.action for columns, binding in self._buttons if x in columns)
        return any(re.search(_STEPPING, action) for action in pressed)

    async def on_click(self, event: events.Click) -> None:
        for columns, binding in self._buttons:
            if event.x in columns:
                # From the screen's queue: an action may remove this widget and wait for it.
                self.screen.call_later(self.app.run_action, *self._meaning(binding))
                return

    def _meaning(self, binding: Binding) -> tuple[str, DOMNode]:
        """The action, and whose it is. Back does what its key does, such as closing the chat."""
        for active in self.screen.active_bindings.values():
            if binding.id == active.binding.id == BACK.id:
                return active.binding.action, active.node
        return binding.action, self.screen
