"""The rest of a match's set-up: the board, any agent on either side, and a series of rounds."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from inarow import Option, SpecError, load_game
from inarow_saves.series import ORDERS
from inarow_tui.match.keys import OPTIONS, START, SWAP
from inarow_tui.match.setup import ROUNDS, SetupDraft, seat_labels
from inarow_tui.match.variants import changed, preset_label
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice
from inarow_tui.ui.keys import BACK, HELP
from inarow_tui.ui.page import Page
from inarow_tui.ui.side_form import SideForm, option_values

_MAX_NUMBERS = 16


def _values(option: Option) -> dict[Any, str]:
    """Its named values, or else every whole number in a short range."""
    if option.kind is int and option.high - option.low < _MAX_NUMBERS:
        numbers = range(int(option.low), int(option.high) + 1)
        return option_values(option) or {number: str(number) for number in numbers}
    return option_values(option)


class OptionsScreen(Page):
    """It changes the draft as it closes, and then calls `start` if the user asked for that."""

    BODY_CLASSES = "centred"
    AUTO_FOCUS = "Choice"
    BINDINGS = [
        *FORM_BINDINGS,
        START,
        SWAP,
        replace(OPTIONS, action="back", show=False, tooltip="back to the games"),
        HELP,
        BACK,
    ]

    def __init__(self, draft: SetupDraft, start: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._start = draft, start
        self._game = game = draft.game
        self._problem = ""
        self._preset = Choice(preset_label(game), self._presets(), game.spec, classes="wrapping")
        self._rules = {
            option.name: Choice(option.label or option.name, values, getattr(game, option.name))
            for option in game.options
            if (values := _values(option))
        }
        self._sides = SideForm(self.app.store), SideForm(self.app.store)
        rounds = {number: str(number) for number in ROUNDS}
        self._sides[0].set_class(bool(self._rules), "gap")
        self._rounds = Choice("Rounds", rounds, draft.rounds)
        self._order = Choice("Sides", ORDERS, draft.order)

    def _presets(self) -> dict[str, str]:
        """The named boards by their specs, and the present one if it has no name."""
        presets = {spec: label for label, spec in self._game.presets.items()}
        presets.setdefault(self._game.spec, "Other")
        return presets

    def heading(self) -> tuple[str, str]:
        return "New match › More options", self._game.title

    def about(self) -> tuple[str, str]:
        return self._game.title, self._game.rules

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            if self._game.presets:
                yield self._preset
            yield from (*self._rules.values(), *self._sides, self._rounds, self._order)
            with Horizontal(classes="actions"):
                yield Action("Start", "start", primary=True, key=START)
                yield Action("Back", "back", key=BACK)

    def on_mount(self) -> None:
        setup = self._draft.setup()
        self._seat(setup.first, setup.second)

    def _seat(self, *players: str) -> None:
        labels = seat_labels(self._game)[0], self._game.sides[1]
        for form, label, spec in zip(self._sides, labels, players, strict=True):
            form.offer(label, self._game, spec)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice is self._preset:
            preset = load_game(self._preset.value)
            for name, choice in self._rules.items():
                choice.offer(choice.options, getattr(preset, name))
        elif event.choice not in self._rules.values():
            return
        self._read_rules()
        self._preset.offer(self._presets(), self._game.spec)

    def _read_rules(self) -> None:
        """Rules that make no game are named as such, and the last that did are kept."""
        values = {name: choice.value for name, choice in self._rules.items()}
        try:
            game, self._problem = changed(self._game, values), ""
        except SpecError as error:
            game, self._problem = self._game, f"No such board: {error}."
        if game.spec != self._game.spec:  # Some agents play only on the usual board.
            self._game = game
            self._seat(*(side.spec for side in self._sides))
        self.say(self._problem or game.summary, "$warning" if self._problem else "$muted")
        self.show_title()

    def on_input_submitted(self) -> None:
        self.action_start()

    def action_swap(self) -> None:
        self._seat(self._sides[1].spec, self._sides[0].spec)

    def action_back(self) -> None:
        if self.app.screen is self:
            self._read_rules()
            first, second = (side.spec for side in self._sides)
            setup = replace(self._draft.setup(), game=self._game.spec, first=first, second=second)
            self._draft.load(replace(setup, order=self._order.value, rounds=self._rounds.value))
            super().action_back()

    def action_start(self) -> None:
        self._read_rules()
        if not self._problem:
            self.close_then(self._start)
