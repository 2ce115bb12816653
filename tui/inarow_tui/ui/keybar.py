"""The bottom line: the keys that work now, each of them a button too."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.content import Content

from inarow_tui.ui.text import Line

_LEAST_GAP = 2


def _width(labels: list[Content], gap: int) -> int:
    return sum(label.cell_length + gap for label in labels) - gap


class KeyBar(Line):
    def __init__(self, offers: Callable[[str], bool]) -> None:
        super().__init__()
        self._offers = offers
        self._buttons: list[tuple[range, Binding]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._arrange())

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        shown = [
            active.binding
            for active in self.screen.active_bindings.values()
            if active.binding.show and active.enabled and self._offers(active.binding.action)
        ]
        # One button an action, in the order in which the screen declares them.
        declared = [b.action for b in self.screen.BINDINGS if isinstance(b, Binding)]
        first_keys = {binding.action: binding for binding in reversed(shown)}
        bindings = [first_keys[a] for a in dict.fromkeys(declared) if a in first_keys]
        labels = [self._label(binding, binding.description) for binding in bindings]
        # The help offers every key, so a crowded line drops those that come just before it.
        actions = [binding.action for binding in bindings]
        for number in reversed(range(actions.index("help") if "help" in actions else 0)):
            if _width(labels, _LEAST_GAP) > self.size.width:
                del bindings[number], labels[number]
        for number in reversed(range(len(labels))):  # Failing that, the last lose their words.
            if _width(labels, 1) > self.size.width:
                labels[number] = self._label(bindings[number], "")
        spare = self.size.width - _width(labels, 0)
        gap = max(1, min(3, spare // max(1, len(labels) - 1)))
        self._buttons, x = [], self.styles.padding.left
        for binding, label in zip(bindings, labels, strict=True):
            self._buttons.append((range(x, x + label.cell_length), binding))
            x += label.cell_length + gap
        self.show(Content(" " * gap).join(labels))

    def _label(self, binding: Binding, words: str) -> Content:
        key = "enter" if binding.key == "enter" else self.app.get_key_display(binding)
        return Content.assemble((key, "bold $accent"), (f" {words}".rstrip(), "$muted"))

    async def on_click(self, event: events.Click) -> None:
        for columns, binding in self._buttons:
            if event.x in columns:
                # From the screen's queue: an action may remove this widget and wait for it.
                self.screen.call_later(self.app.run_action, binding.action, self.screen)
