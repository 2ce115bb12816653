"""Settings. Each takes effect, and is kept, as soon as it is changed."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from inarow_saves import data_folder
from inarow_tui.settings.keys_screen import KeysScreen
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice
from inarow_tui.ui.keys import BACK
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import Line

_SETTINGS = {
    "dark": ("Theme", {True: "Dark", False: "Light"}, "Match it to your terminal."),
    "ascii": (
        "Symbols",
        {False: "Blocks and lines", True: "ASCII only"},
        "ASCII suits fonts that lack blocks.",
    ),
    "animate": ("Animation", {True: "On", False: "Off"}, "Off suits a slow connection."),
    "numpad": (
        "Number keys",
        {False: "1 2 3 on top", True: "7 8 9 on top"},
        "A phone's order, or a number pad's.",
    ),
}


class SettingsScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [*FORM_BINDINGS, BACK]

    def heading(self) -> tuple[str, str]:
        return "Settings", ""

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield Line()
            for name, (label, options, about) in _SETTINGS.items():
                yield Choice(label, options, getattr(self.app.settings, name), id=name)
                yield Line(about, classes="about")
            yield Horizontal(Action("Keys", "keys"), classes="actions")

    def on_mount(self) -> None:
        if not self.app.visit:
            self.say(f"Settings and games are kept in {data_folder()}", "$muted")

    def action_keys(self) -> None:
        self.go(KeysScreen())

    def on_choice_changed(self, event: Choice.Changed) -> None:
        settings = replace(self.app.settings, **{str(event.choice.id): event.choice.value})
        self.app.change(settings)
