"""The lobby's two forms: offering a game, and joining one by its code."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from inarow import game_names, load_game
from inarow.spec import join_spec
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.messages import Challenge, Join, News
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice, Field
from inarow_tui.ui.keys import BACK, HELP, SUBMIT
from inarow_tui.ui.page import Page
from inarow_tui.ui.side_form import option_values
from inarow_tui.ui.text import Line

_OFFER = replace(SUBMIT, action="offer", description="offer", tooltip="offer the game")
_JOIN = replace(SUBMIT, action="join", description="join", tooltip="join the match")
_ABOUT = (
    "Anyone in the lobby can take your offer, unless you keep it for whoever has the code. It "
    "stands until you withdraw it or leave the lobby."
)


class ChallengeScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [*FORM_BINDINGS, _OFFER, HELP, BACK]

    def __init__(self, lobby: LobbyClient, private: bool) -> None:
        super().__init__()
        self._lobby = lobby
        self._games = {name: load_game(name) for name in game_names()}
        self._game = Choice("Game", {name: g.title for name, g in self._games.items()}, None)
        self._summary = Line(classes="about")
        self._options = {
            (name, o.name): Choice(f"  {o.label or o.name}", option_values(o), o.default)
            for name, game in self._games.items()
            for o in game.options
            if option_values(o)
        }
        self._side = Choice("You play", {None: ""}, None, classes="gap")
        self._private = Choice("Open to", {False: "Anyone", True: "Whoever has the code"}, private)

    def heading(self) -> tuple[str, str]:
        return "New challenge", ""

    def about(self) -> tuple[str, str]:
        return "New challenge", _ABOUT

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield from (self._game, self._summary, *self._options.values())
            yield from (self._side, self._private)
            yield Horizontal(Action("Offer the game", "offer"), classes="actions")

    def on_mount(self) -> None:
        self.on_choice_changed()
        self.say("Up and down choose a line; left and right change it.", "$muted")

    def on_choice_changed(self) -> None:
        game = self._games[self._game.value]
        self._summary.show(game.summary)
        for (name, _), choice in self._options.items():
            choice.display = name == game.name
        sides = {None: "Either side, by lot", 0: f"{game.sides[0]} (starts)", 1: game.sides[1]}
        self._side.offer(sides, self._side.value)

    def action_offer(self) -> None:
        name = self._game.value
        options = {key: c.value for (game, key), c in self._options.items() if game == name}
        spec = join_spec(name, options)
        self._lobby.ask(Challenge(spec, self._side.value, self._private.value))
        self.action_back()


class CodeScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [*FORM_BINDINGS, _JOIN, BACK]

    def __init__(self, lobby: LobbyClient) -> None:
        super().__init__()
        self._lobby = lobby
        self._code = Field("Code", hint="five letters and digits", limit=12)

    def heading(self) -> tuple[str, str]:
        return "Join a private match", ""

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield self._code
            yield Horizontal(Action("Join", "join"), classes="actions")

    def on_mount(self) -> None:
        self._lobby.listeners.append(self._hear)
        self.say("Type the code that your opponent gave you.", "$muted")

    def on_unmount(self) -> None:
        self._lobby.listeners.remove(self._hear)

    def _hear(self, news: News) -> None:
        if news.refused:
            self.say(news.refused, "bold $warning")

    def on_input_submitted(self) -> None:
        self.action_join()

    def action_join(self) -> None:
        if self._code.input.value.strip():
            self._lobby.ask(Join(self._code.input.value))
