"""Setting up a match. It opens on the last choices, so Enter starts another like it."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from inarow import Game, game_names, load_game, plugin_problems
from inarow.spec import join_spec
from inarow.wording import plural
from inarow_saves.series import ORDERS
from inarow_tui.match.keys import START
from inarow_tui.match.setup import CLOCKS, ROUNDS, Setup
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice
from inarow_tui.ui.keys import BACK, HELP
from inarow_tui.ui.page import Page
from inarow_tui.ui.side_form import SideForm, option_values
from inarow_tui.ui.text import Line


def _clock_words(clock: str) -> str:
    if not clock:
        return "Take as long as you like."
    minutes, seconds = map(int, clock.split("+"))
    gain = f", and gains {plural(seconds, 'second')} with every move" if seconds else ""
    return f"Each side has {plural(minutes, 'minute')}{gain}."


class SetupScreen(Page):
    BODY_CLASSES = "centred"
    AUTO_FOCUS = "#game"
    BINDINGS = [
        *FORM_BINDINGS,
        START,
        Binding("s", "swap", "swap sides", id="setup.swap", tooltip="swap the sides"),
        HELP,
        BACK,
    ]

    def __init__(self, game: str = "") -> None:
        super().__init__()
        self._last = Setup.recall(self.app.store, self.app.visit.name if self.app.visit else "")
        self._game = load_game(game or self._last.game)
        self._sides = SideForm(self.app.store), SideForm(self.app.store)

    def heading(self) -> tuple[str, str]:
        return "New match", ""

    def compose_body(self) -> ComposeResult:
        titles = {name: load_game(name).title for name in game_names()}
        with Vertical(classes="form"):
            yield Choice("Game", titles, self._game.name, id="game")
            yield Line(id="summary", classes="about")
            yield Vertical(id="rules-options")
            yield from self._sides
            rounds = {number: str(number) for number in ROUNDS}
            yield Choice("Rounds", rounds, self._last.rounds, id="rounds", classes="gap")
            yield Choice("Sides", ORDERS, self._last.order, id="order")
            yield Choice("Clock", CLOCKS, self._last.clock, id="clock")
            with Horizontal(classes="actions"):
                yield Action("Start", "start")
                yield Action("Swap sides", "swap")

    async def on_mount(self) -> None:
        await self._show_game(self._game, self._last.first, self._last.second)
        self.say("Up and down choose a line; left and right change it.", "$muted")
        if problems := plugin_problems():
            count = f"1 of {len(problems)} problems" if problems[1:] else "Note"
            self.say(f"{count}: {problems[0]}", "$warning")

    async def _show_game(self, game: Game, *players: str) -> None:
        self._game = game
        self.query_one("#summary", Line).show(game.summary)
        self._seat(*players)
        options = self.query_one("#rules-options")
        await options.remove_children()
        await options.mount_all(
            Choice(f"  {o.label or o.name}", option_values(o), getattr(game, o.name), id=o.name)
            for o in game.options
            if option_values(o)
        )

    def _seat(self, *players: str) -> None:
        for form, side, spec in zip(self._sides, self._game.sides, players, strict=True):
            form.offer(f"{side} (starts)" if form is self._sides[0] else side, self._game, spec)

    async def on_choice_changed(self, event: Choice.Changed) -> None:
        if event.choice.id == "game":
            await self._show_game(load_game(event.choice.value), *(s.spec for s in self._sides))
        elif event.choice.id == "clock":
            self.say(_clock_words(event.choice.value), "$muted")

    def _setup(self) -> Setup:
        options = {str(c.id): c.value for c in self.query_one("#rules-options").query(Choice)}
        return Setup(
            join_spec(self._game.name, options),
            self._sides[0].spec,
            self._sides[1].spec,
            self.query_one("#order", Choice).value,
            self.query_one("#rounds", Choice).value,
            self.query_one("#clock", Choice).value,
        )

    def on_input_submitted(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        from inarow_tui.match.opening import local_screen

        setup = self._setup()
        setup.remember(self.app.store)
        self.go(local_screen(self.app, setup.record()), replace=True)

    def action_swap(self) -> None:
        self._seat(self._sides[1].spec, self._sides[0].spec)

    def about(self) -> tuple[str, str]:
        game = load_game(self._setup().game)
        return game.title, game.rules
