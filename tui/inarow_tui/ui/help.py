"""The help: what a screen is for, beside its keys."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from inarow_tui.ui.keys import BACK, DOWN, HELP, PALETTE, QUIT, UP, Keymap, key_name
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import fit

_KEY_WIDTH, _MEANING_WIDTH = 12, 23
_DIGITS = list("123456789")


def _label(bindings: list[Binding], keymap: Keymap, usable: set[str]) -> Content:
    """The main key of each binding, then their others. A click on a usable one runs it."""
    main = {keymap.keys(binding)[0]: binding for binding in bindings}
    others = {key: b for b in bindings for key in keymap.keys(b) if key not in main}
    if list(main | others) == _DIGITS:
        return Content.styled("1-9", "bold $accent")
    names = []
    for key, binding in (main | others).items():
        name = Content.styled(key_name(key), "bold $accent" if key in main else "$muted")
        if binding.action in usable:
            name = name.stylize(Style.from_meta({"action": binding.action}))
        names.append(name)
    return Content(" ").join(names)


def key_table(bindings: Iterable[Binding], keymap: Keymap, usable: set[str]) -> Content:
    """A line for each binding or group. Keys that leave no room get a line to themselves."""
    rows: dict[str, list[Binding]] = {}
    for binding in bindings:
        words = binding.group.description if binding.group else binding.tooltip
        rows.setdefault(words, []).append(binding)
    lines = []
    for words, row in rows.items():
        label = _label(row, keymap, usable)
        if len(label) >= _KEY_WIDTH:
            if len(label) + 1 + len(words) <= _KEY_WIDTH + _MEANING_WIDTH:
                lines.append(label + f" {words}")
                continue
            lines.append(label)
            label = Content()
        for part in textwrap.wrap(words, _MEANING_WIDTH):
            lines.append(fit(label, _KEY_WIDTH) + part)
            label = Content()
    return Content("\n").join(lines)


class HelpScreen(Page):
    """An explanation on the left, and on the right the keys of the screen below."""

    BODY_CLASSES = "centred"
    FITS_NARROW = True
    AUTO_FOCUS = ""
    BINDINGS = [
        replace(UP, priority=True),
        replace(DOWN, description="scroll", priority=True),
        BACK,
        replace(HELP, action="back", show=False),
    ]

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        assert isinstance(self.app.screen, Page)
        self.below = self.app.screen
        self._topic = title, text

    def heading(self) -> tuple[str, str]:
        return "Help", ""

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="columns"):
            yield VerticalScroll(*self.compose_picture(), Static(), id="text", classes="box")
            yield VerticalScroll(Static(), id="keys", classes="box")

    def compose_picture(self) -> ComposeResult:
        """What stands above the explanation."""
        return ()

    def on_mount(self) -> None:
        self.query_one("#keys").border_title = "Keys"
        self.explain(*self._topic)

    def listed(self) -> list[Binding]:
        """The keys to explain."""
        return self.below.help_bindings()

    def explain(self, title: str, text: str) -> None:
        self.query_one("#text").border_title = Content(title)
        self.query_one("#text Static", Static).update(Content(text))
        listed = [binding for binding in self.listed() if binding.id not in (BACK.id, HELP.id)]
        usable = self._usable() & {binding.action for binding in listed}
        table = key_table([*listed, PALETTE, BACK, QUIT], self.app.keymap, usable)
        self.query_one("#keys Static", Static).update(table)
        shows = usable and not self.is_compact
        self.say("A click on a key goes back and uses it." if shows else "", "$muted")

    def _usable(self) -> set[str]:
        """The actions that would work now on the screen that this one explains."""
        active = self.below.active_bindings.values()
        return {a.binding.action for a in active if a.node is self.below and a.enabled}

    def action_move(self, by: int) -> None:
        for column in self.query("#columns, VerticalScroll"):
            column.scroll_relative(y=by, animate=False)

    def on_click(self, event: events.Click) -> None:
        action = event.style.meta.get("action")
        if action in self._usable():
            self.close_then(lambda: self.below.call_later(self.app.run_action, action, self.below))
