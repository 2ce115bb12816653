"""Choosing the game of a new board, and typing or pasting a position for it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import TextArea

from inarow import Game, InarowError, Match, game_names, load_game
from inarow_tui.analysis.clipboard import paste
from inarow_tui.analysis.sheet import Sheet
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice
from inarow_tui.ui.keys import BACK, SUBMIT
from inarow_tui.ui.page import Page

_HINT = "Empty, or moves such as 4453, a board, a diagram, a link or a game"
_OPEN = replace(SUBMIT, action="open", description="open", tooltip="open the board", priority=True)
_LABEL_WIDTH = 7


def _games(current: Game) -> dict[str, Game]:
    games = {}
    for name in game_names():
        with suppress(InarowError):  # A plug-in may be broken.
            games[name] = load_game(name)
    games.setdefault(current.name, current)
    return games


class NewBoardScreen(Page):
    """It closes itself, and then hands `then` the sheet and a sentence on how it was read."""

    BODY_CLASSES = "centred"
    BINDINGS = [_OPEN, *FORM_BINDINGS, BACK]

    def __init__(self, current: Game, then: Callable[[Sheet, str], None]) -> None:
        super().__init__()
        self._current, self._then, self._games = current, then, _games(current)
        titles = {name: game.title or name for name, game in self._games.items()}
        self._game = Choice("Game", titles, current.name, None, "wrapping", _LABEL_WIDTH)
        self._rules = Choice("Board", {"": ""}, "", None, "wrapping gap", _LABEL_WIDTH)
        self._box = TextArea(placeholder=_HINT, highlight_cursor_line=False)
        self._box.cursor_blink = False
        self._offer_sizes()

    def heading(self) -> tuple[str, str]:
        return "New board", ""

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield self._game
            yield self._rules
            yield self._box
            yield Horizontal(Action("Open", "open", primary=True, key=_OPEN), classes="buttons")

    def on_mount(self) -> None:
        self.say("Type a position, or paste with your terminal's own key.", "$muted")

    def _offer_sizes(self) -> None:
        game = self._games[self._game.value]
        sizes = {spec: label for label, spec in game.presets.items()} or {game.spec: "Usual"}
        if game.name == self._current.name:
            game = self._current
            sizes.setdefault(game.spec, "As now")
        self._rules.offer(sizes, game.spec)
        self._rules.display = len(sizes) > 1

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice is self._game:
            self._offer_sizes()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if not self._box.has_focus:
            self._box.insert(event.text)

    def on_key(self, event: events.Key) -> None:
        """A digit begins a position, wherever the focus is."""
        if event.key.isdecimal() and not self._box.has_focus:
            self._box.insert(event.key)
            self._box.focus()

    def action_open(self) -> None:
        if self._box.text.strip():
            paste(self, self._box.text, self._rules.value, self._finish)
        else:
            self._finish(Sheet.of(Match(load_game(self._rules.value))), "")

    def _finish(self, sheet: Sheet, note: str) -> None:
        self.close_then(lambda: self._then(sheet, note))
