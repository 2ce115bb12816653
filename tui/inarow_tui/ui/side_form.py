"""The part of a form that says who plays one side."""

from typing import Any

from textual.app import ComposeResult
from textual.widget import Widget

from inarow import LEVELS, Game, Option, agent_names
from inarow.registry import AGENTS
from inarow.spec import join_spec, parse_options, split_spec
from inarow_saves import Store
from inarow_tui.players.seats import HUMAN, seat_for
from inarow_tui.ui.form import Choice, Field
from inarow_tui.ui.text import Line

_MAX_OPTIONS = 2


def option_values(option: Option) -> dict[Any, str]:
    """What a menu offers for an option."""
    return dict(option.choices or {option.kind(step): f"{step:,}" for step in option.steps})


def player_label(name: str) -> str:
    return "Person" if name == HUMAN else name.title() if name in LEVELS else name


class SideForm(Widget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._who = Choice("", {HUMAN: ""}, HUMAN)
        self._person = Field("  Name", hint="if you like")
        self._about = Line(classes="about")
        self._details = [Choice("", {None: ""}, None) for _ in range(_MAX_OPTIONS)]
        self._options: list[Option] = []

    def compose(self) -> ComposeResult:
        yield from (self._who, self._person, self._about, *self._details)

    @property
    def spec(self) -> str:
        if self._who.value == HUMAN:
            return f"{HUMAN}:name={self._person.input.value}"
        chosen = zip(self._options, self._details, strict=False)
        return join_spec(self._who.value, {option.name: c.value for option, c in chosen})

    def offer(self, label: str, game: Game, spec: str) -> None:
        """List the players of `game`, with `spec` chosen if it is one of them."""
        name, options = split_spec(spec)
        names = [HUMAN, *agent_names(game)]
        if name not in names:
            name, options = "medium", ""
        self._who.label = label
        self._who.offer({name: player_label(name) for name in names}, name)
        if name == HUMAN:
            self._person.input.value = seat_for(spec, game).name
        self._show_details(options)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice is self._who:
            self._show_details("")

    def _values(self, option: Option) -> dict[Any, str]:
        if option.name != "brain":
            return option_values(option)
        from inarow_saves.brains import brain_names

        return {name: name for name in (option.default, *brain_names(self._store))}

    def _show_details(self, given: str) -> None:
        name = self._who.value
        self._person.display, self._about.display = name == HUMAN, name != HUMAN
        self._options = []
        if name != HUMAN:
            agent = AGENTS.load(name)
            self._about.show(agent.summary)
            values = parse_options(name, given, agent.options)
            self._options = [o for o in agent.options if o.label and self._values(o)][:_MAX_OPTIONS]
            for option, choice in zip(self._options, self._details, strict=False):
                choice.label = f"  {option.label}"
                offered, value = self._values(option), values.get(option.name, option.default)
                if value is not None:
                    offered.setdefault(value, str(value))
                choice.offer(offered, value)
        for number, choice in enumerate(self._details):
            choice.visible = number < len(self._options)
