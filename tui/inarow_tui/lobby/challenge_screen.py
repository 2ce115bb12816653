"""The forms that offer a game and join one by its code, and the choices of terms."""

from dataclasses import replace
from functools import partial

import msgspec
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from inarow import Game, game_names, load_game
from inarow.referee import VERSUS
from inarow.registry import DEFAULT_GAME
from inarow_tui.lobby.link_screen import LinkScreen
from inarow_tui.lobby.messages import Challenge, GamePace, Join, OwnChallenge, ServerMessage
from inarow_tui.lobby.page import LobbyPage
from inarow_tui.match.variants import Variants, has_named_rules
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice, Field
from inarow_tui.ui.keys import BACK, HELP, SUBMIT

QUICK_PACES = (
    GamePace("1+0"),
    GamePace("3+2"),
    GamePace("5+3"),
    GamePace("10+5"),
    GamePace(days=1),
)
"""Few, so that two people are likely to want the same."""
TIMED_PACES = (
    *(GamePace(clock) for clock in ("0.5+0", "1+0", "2+1", "3+2", "5+3", "10+5", "15+10")),
    *(GamePace(days=days) for days in (1, 3, 7)),
)
_SETTING = "lobby"


class _Last(msgspec.Struct):
    game: str = DEFAULT_GAME
    speed: str = "3+2"
    rated: bool = True


class TermChoices:
    """A guest is offered neither correspondence games nor rated ones."""

    def __init__(self, app: BaseApp, paces: tuple[GamePace, ...], label_width: int) -> None:
        self._store, guest = app.store, bool(app.visit and app.visit.guest)
        try:
            last = msgspec.convert(app.store.setting(_SETTING, {}), _Last)
        except msgspec.ValidationError:
            last = _Last()
        self._paces = {pace.speed: pace for pace in paces if not (guest and pace.days)}
        games = {name: load_game(name).title for name in game_names()}
        speed = last.speed if last.speed in self._paces else _Last().speed
        stakes = {False: "Casual"} if guest else {True: "Rated", False: "Casual"}
        self.game = Choice("Game", games, last.game, label_width=label_width)
        self.clock = Choice("Clock", {s: s for s in self._paces}, speed, label_width=label_width)
        self.rated = Choice("Stakes", stakes, last.rated, label_width=label_width)
        self.clock.id, self.rated.id = "clock", "stakes"

    @property
    def pace(self) -> GamePace:
        """An untimed game is casual, since its loser could sit for ever."""
        pace = self._paces[self.clock.value]
        return GamePace(pace.clock, pace.days, self.rated.value and bool(pace.clock or pace.days))

    def remember(self) -> None:
        last = _Last(self.game.value, self.clock.value, self.rated.value)
        self._store.set_setting(_SETTING, msgspec.to_builtins(last))


_OFFER = replace(SUBMIT, action="offer", description="offer", tooltip="offer the game")
_JOIN = replace(SUBMIT, action="join", description="join", tooltip="join the match")
_AUDIENCES = {"all": "Anyone", "name": "One person", "code": "Whoever has the link"}
_LABEL_WIDTH = 12
_ABOUT = """\
Offer a game to anyone, to one person by name, or to whoever has its link or code. Such a \
private game cannot be watched.

A clock of 3+2 gives each side 3 minutes, and 2 seconds more with every move. You can give the \
other side a different one, in a casual game. Your offer stands while you are connected, on any \
screen.

A correspondence game gives days for each move. Its offer stands for a week, and can go to \
someone who is not here."""


_choice = partial(Choice, label_width=_LABEL_WIDTH)


class ChallengeScreen(LobbyPage):
    FITS_NARROW = True
    BINDINGS = [*FORM_BINDINGS, _OFFER, HELP, BACK]

    def __init__(self, game: str = "", audience: str = "all", to: str = "") -> None:
        super().__init__()
        self._terms = TermChoices(self.app, (*TIMED_PACES, GamePace()), _LABEL_WIDTH)
        self._terms.game.value = game or self._terms.game.value
        self._variants = {name: Variants(load_game(name), _LABEL_WIDTH) for name in game_names()}
        clocks = {pace.clock: pace.clock for pace in TIMED_PACES if pace.clock}
        self._theirs = _choice("Their clock", {"": "Same", **clocks}, "")
        self._side = _choice("You play", {None: ""}, None)
        self._audience = _choice("Open to", _AUDIENCES, audience, classes="gap")
        self._to = Field("Name", to, "as the lobby shows it")
        self._earlier_offers: set[str] | None = None
        """Set once the offer has been sent. The form stays until the server has taken it."""

    def heading(self) -> tuple[str, str]:
        return "New challenge", ""

    def about(self) -> tuple[str, str]:
        return "New challenge", _ABOUT

    def compose_body(self) -> ComposeResult:
        terms = self._terms
        with Vertical(classes="form"):
            yield terms.game
            yield Vertical(*self._variants.values(), id="rules")
            yield from (
                terms.clock,
                self._theirs,
                terms.rated,
                self._side,
                self._audience,
                self._to,
            )
            yield Horizontal(Action("Offer the game", "offer", primary=True), classes="actions")

    def on_mount(self) -> None:
        self.on_choice_changed()

    def on_choice_changed(self, event: Choice.Changed | None = None) -> None:
        game = self._game()
        for name, variants in self._variants.items():
            variants.display = name == game.name
        sides = {None: "Either side", 0: f"{game.sides[0]} (starts)", 1: game.sides[1]}
        self._side.offer(sides, self._side.value)
        self._to.visible = self._audience.value == "name"
        self._theirs.visible = bool(self._terms.pace.clock)
        paces = self._terms.clock, self._theirs, self._terms.rated
        on_pace = event is not None and event.choice in paces
        if has_named_rules(game) and not on_pace:
            self.say(game.summary, "$muted")
        else:
            self.say(f"{game.title}, {self._pace()}.", "$muted")

    def _pace(self) -> GamePace:
        """A game with unequal clocks is casual."""
        pace, theirs = self._terms.pace, self._theirs.value
        is_unequal = pace.clock and theirs not in ("", pace.clock)
        return GamePace(f"{pace.clock}{VERSUS}{theirs}") if is_unequal else pace

    def _game(self) -> Game:
        return self._variants[self._terms.game.value].read()

    def on_input_submitted(self) -> None:
        self.action_offer()

    def action_offer(self) -> None:
        audience = self._audience.value
        to = self._to.input.value.strip() if audience == "name" else ""
        if audience == "name" and not to:
            self.say("Type the name of the person to challenge.", "bold $warning")
            self._to.input.focus()
        elif self._earlier_offers is None:
            self._terms.remember()
            self._earlier_offers = {offer.id for offer in self.lobby.summary.offers}
            pace, private = self._pace(), audience == "code"
            self.lobby.ask(Challenge(self._game().spec, self._side.value, private, pace, to))

    def hear(self, message: ServerMessage) -> None:
        if self._earlier_offers is None:
            return
        if message.refused:
            self._earlier_offers = None
        elif message.summary:
            for offer in message.summary.offers:
                if offer.id not in self._earlier_offers:
                    self._close_with(offer)

    def _close_with(self, offer: OwnChallenge) -> None:
        if offer.code:
            self.go(private_link(offer.code), replace=True)
        else:
            self.action_back()


def private_link(code: str) -> LinkScreen:
    advice = "Send this to your opponent. The game begins when they open it."
    return LinkScreen("Private game", advice, code)


class CodeScreen(LobbyPage):
    FITS_NARROW = True
    BINDINGS = [*FORM_BINDINGS, _JOIN, BACK]

    def __init__(self) -> None:
        super().__init__()
        self._code = Field("Code", hint="game or tournament", limit=12)

    def heading(self) -> tuple[str, str]:
        return "Join by a code", ""

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="form"):
            yield self._code
            yield Horizontal(Action("Join", "join", primary=True), classes="actions")

    def on_mount(self) -> None:
        self.say("Type the code that you were given.", "$muted")

    def on_input_submitted(self) -> None:
        self.action_join()

    def action_join(self) -> None:
        if self._code.input.value.strip():
            self.lobby.ask(Join(self._code.input.value))
