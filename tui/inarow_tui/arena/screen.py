"""Choosing the game and the players of a tournament."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow import LEVELS, Game, InarowError, agent_names, game_names, load_game
from inarow.registry import AGENTS, resolve_agent
from inarow.spec import join_spec
from inarow_tui.arena.controller import TournamentController
from inarow_tui.arena.standings_screen import MAX_PLAYERS, StandingsScreen
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice, Field
from inarow_tui.ui.keys import BACK, CHOOSE, HELP, SUBMIT, grouped
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import FormRows, Rows
from inarow_tui.ui.side_form import option_values
from inarow_tui.ui.text import fit

ROUNDS = (2, 4, 10, 20, 50, 100)
ABOUT = (
    "Every ticked player meets every other. Each opening is played twice, once from each side, "
    "so that neither is favoured.\n\n"
    "To enter an agent with options, or one agent twice, type it beside Also."
)


def _variants() -> dict[str, str]:
    """Each game under each of its rules."""
    variants = {}
    for game in map(load_game, game_names()):
        variants[game.spec] = game.title
        for option in game.options:
            for value, words in option_values(option).items():
                if value != option.default:
                    variants[join_spec(game.name, {option.name: value})] = f"{game.title}: {words}"
    return variants


class ArenaScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [
        *FORM_BINDINGS,
        *grouped(
            "start",
            Binding("s", "start", "start", id="arena.start", tooltip="start the tournament"),
            replace(SUBMIT, action="start", show=False),
        ),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._game_choice = Choice("Game", _variants(), "connect4")
        self._rounds = Choice("Games a pair", {n: str(n) for n in ROUNDS}, 10)
        self._others = Field("Also", hint="such as alphabeta:depth=3 mcts:sims=500", limit=200)
        self._players = FormRows(self._draw, does="tick a player")
        self._names: list[str] = []
        self._ticked = {*LEVELS[:3], "random"}

    @property
    def _game(self) -> Game:
        return load_game(self._game_choice.value)

    def heading(self) -> tuple[str, str]:
        return "Arena", ""

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield from (self._game_choice, self._rounds, self._players, self._others)
            yield Horizontal(Action("Start", "start"), classes="actions")

    def on_mount(self) -> None:
        self.on_choice_changed()
        ticks = f"{self.key(CHOOSE)} or a click ticks a player."
        self.say(f"Each plays all the others. {ticks}", "$muted")

    def on_choice_changed(self) -> None:
        self._names = agent_names(self._game)
        self._players.fill(len(self._names))

    def _draw(self, index: int, width: int) -> Content:
        name = self._names[index]
        tick = ("[x] ", "bold $accent") if name in self._ticked else ("[ ] ", "$muted")
        return Content.assemble(tick, fit(name, 15), (AGENTS.load(name).summary, "$muted"))

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if event.index < len(self._names):
            self._ticked ^= {self._names[event.index]}
            self._players.refresh()

    def on_input_submitted(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        players = [name for name in self._names if name in self._ticked]
        players += self._others.input.value.split()
        try:
            for player in players:
                resolve_agent(player, self._game)
            if not 2 <= len(players) <= MAX_PLAYERS:
                raise InarowError(f"choose 2 to {MAX_PLAYERS} players, not {len(players)}")
        except InarowError as error:
            self.say(f"Cannot start: {error}.", "bold $warning")
        else:
            rounds, app = self._rounds.value, self.app
            tournament = TournamentController(self._game, players, rounds, app.store, app.engine)
            self.go(StandingsScreen(tournament))

    def about(self) -> tuple[str, str]:
        return "The arena", ABOUT
