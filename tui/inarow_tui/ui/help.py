"""The rules of each game, beside the keys."""

import re
import textwrap
from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from inarow import Game, game_names, load_game
from inarow_tui.boards import board_for
from inarow_tui.ui.page import BACK, Page
from inarow_tui.ui.text import fit

Keys = Sequence[tuple[str, str]]

MATCH_KEYS: Keys = (
    ("u  U", "undo, redo"),
    ("[  ]", "look back and forth"),
    ("Home  End", "first, latest move"),
    ("i", "hint"),
    ("e", "scores on the board"),
    ("v", "review"),
    ("r", "restart"),
    ("Space", "rematch, at the end"),
    ("p  .", "pause, step two agents"),
    ("+  -", "their speed"),
)
_KEY_WIDTH, _MEANING_WIDTH = 10, 23
_LETTER = re.compile(r"(?<!\S)\S(?!\S)")
_EVERYWHERE: Keys = (("Esc", "back"), ("Ctrl+Q", "quit; all is saved"))


def _key_table(keys: Keys) -> Content:
    """Keys too long for their column get a line to themselves."""
    lines = []
    for key, does in keys:
        label = Content.styled(key, "bold $accent")
        for letter in _LETTER.finditer(key):
            label = label.stylize(Style.from_meta({"letter": letter[0]}), *letter.span())
        if len(key) >= _KEY_WIDTH:
            lines.append(label)
            label = Content()
        for part in textwrap.wrap(does, _MEANING_WIDTH):
            lines.append(fit(label, _KEY_WIDTH) + part)
            label = Content()
    return Content("\n").join(lines)


class TextHelpScreen(Page):
    """An explanation on the left and keys on the right."""

    BODY_CLASSES = "centred"
    BINDINGS = [BACK, Binding("question_mark", "back", show=False)]

    def __init__(self, title: str, text: str, keys: Keys) -> None:
        super().__init__()
        self._below = self.app.screen
        self._topic = title, text, keys

    def heading(self) -> tuple[str, str]:
        return "Help", ""

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="columns"):
            yield VerticalScroll(Static(), id="text")
            yield VerticalScroll(Static(), id="keys")

    def on_mount(self) -> None:
        self.query_one("#keys").border_title = "Keys"
        self.explain(*self._topic)
        actions = self._actions()
        if any(letter in actions for key, _ in self._topic[2] for letter in key.split()):
            self.say("A click on a key's letter goes back and uses it.", "$muted")

    def _actions(self) -> dict[str, str]:
        """What each key would do now on the screen that this one explains."""
        below = self._below
        return {
            self.app.get_key_display(active.binding): active.binding.action
            for active in below.active_bindings.values()
            if active.node is below and active.enabled
        }

    def on_click(self, event: events.Click) -> None:
        if self.app.screen is not self:
            return
        if action := self._actions().get(event.style.meta.get("letter", "")):
            self.action_back()
            self._below.call_later(self.app.run_action, action, self._below)

    def explain(self, title: str, text: str, keys: Keys) -> None:
        self._topic = title, text, keys
        self.query_one("#text").border_title = Content(title)
        self.query_one("#text Static", Static).update(Content(text))
        self.query_one("#keys Static", Static).update(_key_table((*keys, *_EVERYWHERE)))


class HelpScreen(TextHelpScreen):
    BINDINGS = [
        Binding("left,h", "turn(-1)", "previous game", priority=True),
        Binding("right,l", "turn(1)", "next game", priority=True),
        *TextHelpScreen.BINDINGS,
    ]

    def __init__(self, game: Game | None = None) -> None:
        self._game = game or load_game(game_names()[0])
        super().__init__(*self._about())

    def _about(self) -> tuple[str, str, Keys]:
        game = self._game
        return game.title, game.rules, (*board_for(game, self.app.look).KEYS, *MATCH_KEYS)

    def action_turn(self, by: int) -> None:
        names = game_names()
        self._game = load_game(names[(names.index(self._game.name) + by) % len(names)])
        self.explain(*self._about())
