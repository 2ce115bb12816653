"""The list of tournaments, and the form in which an organiser creates one."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from inarow import game_names, load_game
from inarow_tui.lobby import keys
from inarow_tui.lobby.challenge_screen import TIMED_PACES, TermChoices
from inarow_tui.lobby.lists import TitledList, tournament_item
from inarow_tui.lobby.messages import SYSTEM_NAMES, Organise, ServerMessage
from inarow_tui.lobby.page import LobbyPage
from inarow_tui.match.variants import Variants
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice, Field
from inarow_tui.ui.keys import BACK, SUBMIT
from inarow_tui.ui.sizes import is_narrow

_LABEL_WIDTH = 12
_STARTS = {None: "When I start it", 300: "In 5 min", 900: "In 15 min", 86400: "In a day"}
_choice = partial(Choice, label_width=_LABEL_WIDTH)


class TournamentsScreen(LobbyPage):
    FITS_NARROW = True
    BINDINGS = [keys.ORGANISE, BACK]

    def __init__(self) -> None:
        super().__init__()
        self._list = TitledList("tournaments", stacks=True)

    def heading(self) -> tuple[str, str]:
        return "Tournaments", ""

    def compose_body(self) -> ComposeResult:
        yield Vertical(self._list, classes="stage")

    def on_screen_resume(self) -> None:
        self.hear(ServerMessage())

    def hear(self, message: ServerMessage) -> None:
        listings = self.lobby.overview.tournaments if self.lobby.overview else ()
        name_cells = 14 if is_narrow(self.app.size) else 24
        items = [tournament_item(listing, name_cells) for listing in listings]
        self._list.show("The open ones first", items, "There has been no tournament yet.")
        is_organiser = self.lobby.summary.organiser
        creates = "" if self.is_compact else f"{self.key(keys.ORGANISE)} creates one."
        creates = creates if is_organiser else "The host says who may create one."
        opens = f"{self.choosing} opens one, where you can join. " * bool(items)
        self.say(opens + creates, "$muted")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "organise" or self.lobby.summary.organiser

    def action_organise(self) -> None:
        self.go(OrganiseScreen())


class OrganiseScreen(LobbyPage):
    FITS_NARROW = True
    BINDINGS = [*FORM_BINDINGS, replace(SUBMIT, description="create"), BACK]

    def __init__(self) -> None:
        super().__init__()
        self._called = Field("Name", "Club night")
        self._terms = TermChoices(self.app, TIMED_PACES, _LABEL_WIDTH)
        self._variants = {name: Variants(load_game(name), _LABEL_WIDTH) for name in game_names()}
        self._system = _choice("System", SYSTEM_NAMES, "swiss")
        self._rounds = _choice("Rounds", {n: str(n) for n in range(3, 10)}, 5)
        self._start = _choice("Start", _STARTS, None)
        self._is_sent = False

    def heading(self) -> tuple[str, str]:
        return "New tournament", ""

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield from (self._called, self._terms.game)
            yield Vertical(*self._variants.values(), id="rules")
            yield from (self._terms.clock, self._terms.rated, self._system, self._rounds)
            yield self._start
            yield Horizontal(Action("Create it", "submit", primary=True), classes="actions")

    def on_mount(self) -> None:
        self.on_choice_changed()

    def on_choice_changed(self) -> None:
        for name, variants in self._variants.items():
            variants.display = name == self._terms.game.value
        self._rounds.visible = is_swiss = self._system.value == "swiss"
        swiss = "Each round pairs players with equal points, and nobody is knocked out."
        self.say(swiss if is_swiss else "Everyone meets everyone once.", "$muted")

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if not self._is_sent:
            self._is_sent, game = True, self._variants[self._terms.game.value].read().spec
            terms = self._system.value, game, self._terms.pace, self._rounds.value
            self.lobby.ask(Organise(self._called.input.value, *terms, self._start.value))

    def hear(self, message: ServerMessage) -> None:
        self._is_sent &= not message.refused
