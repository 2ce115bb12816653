"""The bottom line: the keys that work now, each of them a button too."""

import re
from collections.abc import Callable
from dataclasses import replace

from textual import actions, events
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from inarow_tui.ui.keymap import Keymap, declared
from inarow_tui.ui.keys import PALETTE
from inarow_tui.ui.text import Line, spread

_MIN_GAP = 2
_STEPPING = r"\b(look|undo|redo|step|speed|slower|faster)\b"


def _width(labels: list[Content], gap: int) -> int:
    return sum(label.cell_length + gap for label in labels) - gap


def works(node: Widget, binding: Binding) -> bool:
    _, action, parameters = actions.parse(binding.action)
    return bool(node.check_action(action, parameters))


class KeyBar(Line):
    def __init__(self, offers: Callable[[str], bool]) -> None:
        super().__init__()
        self._offers = offers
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
        if (seen := (keymap, self._on_offer(), taken)) != self._seen:
            self._seen = seen
            self._arrange()

    def _on_offer(self) -> list[str]:
        """The actions that deserve a button now, in the order of their declaration."""
        screen = self.screen
        shown = [b for b in screen.BINDINGS if isinstance(b, Binding) and b.show and b.description]
        offered = (b.action for b in shown if works(screen, b) and self._offers(b.action))
        return list(dict.fromkeys(offered))

    def _arrange(self) -> None:
        # A key that the focused widget takes for itself is not among the active ones.
        active = [a.binding for a in self.screen.active_bindings.values() if a.binding.show]
        first_keys = {binding.action: binding for binding in reversed(active)}
        bindings = [first_keys[action] for action in self._on_offer() if action in first_keys]
        self.show(lambda width: self._draw(list(bindings), width))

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
        spare = width - _width(labels, 0)
        gap = max(1, min(3, spare // max(1, len(labels) - 1)))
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
                self.screen.call_later(self.app.run_action, binding.action, self.screen)
