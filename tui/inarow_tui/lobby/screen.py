"""The lobby: a quick game, the games on offer and under way, who is here, and the chat."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow_tui import routes
from inarow_tui.lobby import keys, messages
from inarow_tui.lobby.challenge_screen import (
    QUICK_PACES,
    ChallengeScreen,
    CodeScreen,
    TermChoices,
    private_link,
)
from inarow_tui.lobby.chat_box import ChatBox
from inarow_tui.lobby.client import LOST
from inarow_tui.lobby.leaderboard_screen import LeaderboardScreen
from inarow_tui.lobby.lists import Item, LiveGames, People, TitledList, game_items, people_items
from inarow_tui.lobby.messages import OwnGame, ServerMessage
from inarow_tui.lobby.page import LobbyPage
from inarow_tui.ui.form import FORM_BINDINGS, Action, Choice
from inarow_tui.ui.keys import BACK, CHOOSE, HELP

_ABOUT = """\
A quick game pairs you with the next person who wants the same. An offer stands while you do \
something else here, and its game opens by itself.

A correspondence game gives a day or more for each move, and you can have several at once.

The server referees, and keeps the clocks. Engines and the coach are shut to you during a live \
game. If you drop out, come back on any of your devices to play on.

Choose a person for their profile, or to challenge or mute them. In a crowd, * marks \
those who play."""

_TABS = "play", "watch", "people"
_WAYS_TO_START = [
    Item(Content("Be the first: offer the quick game"), "", "quick", "offers the game set above."),
    Item(Content("Challenge a friend by name"), "", "invite", "opens the form."),
    Item(Content("Play in private, by a link"), "", "private", "opens the form."),
]


class LobbyScreen(LobbyPage):
    FITS_NARROW = True
    AUTO_FOCUS = "#games"
    BINDINGS = [
        *FORM_BINDINGS,
        *(keys.RETURN, keys.REJECT, keys.WITHDRAW, keys.LINK),
        *(keys.QUICK, keys.CHALLENGE, keys.PRIVATE),
        *(keys.TALK, keys.STANDINGS, keys.ACCOUNT, keys.TOURNAMENTS, keys.CODE, HELP, BACK),
    ]

    def __init__(self, code: str = "") -> None:
        """With a `code`, it joins that match or tournament."""
        super().__init__()
        self._code = code
        self._quick = TermChoices(self.app, QUICK_PACES, label_width=7)
        self._games = TitledList("games", stacks=True)
        self._live = LiveGames()
        self._people = People("people")
        self.chat = ChatBox(self.lobby)
        self._tabs = Choice("", {"play": "Play"}, "play", id="tabs", label_width=0)
        """A narrow screen shows one part at a time, above the chat."""
        self._stage = Vertical(classes="stage -play")
        self._entered = False
        self._notice = ""
        """It stays until the visitor does something else, whatever the server says meanwhile."""

    def heading(self) -> tuple[str, str]:
        overview = self.lobby.overview
        return "Lobby", f"You are {overview.you}" if overview else ""

    def about(self) -> tuple[str, str]:
        return "The lobby", _ABOUT

    def help_bindings(self) -> list[Binding]:
        choose = replace(CHOOSE, tooltip="accept, or watch")
        return [choose if key.id == CHOOSE.id else key for key in super().help_bindings()]

    def compose_body(self) -> ComposeResult:
        terms, play = self._quick, Action("Play", "quick", primary=True, key=keys.QUICK)
        quick = Vertical(terms.game, Horizontal(terms.clock, terms.rated, play), classes="box")
        quick.border_title, quick.id = "Quick game", "quick"
        with self._stage:
            yield from (self._tabs, quick)
            with Horizontal(id="lists"):
                yield Vertical(self._games, Horizontal(self._live, self.chat, id="lower"))
                yield self._people

    def on_mount(self) -> None:
        self.lobby.ask(messages.Enter())
        if self._code:
            self.lobby.ask(messages.Join(self._code))
        self._entered = True
        self._show()

    def on_unmount(self) -> None:
        self._exit()

    def on_screen_resume(self) -> None:
        self.chat.resume()
        self._show()

    def listen(self, message: ServerMessage) -> None:
        if self not in self.app.screen_stack:
            return
        if message.table:
            self._notice = ""
        elif message.notice and not self.lobby.table:
            self._notice = message.notice
        if self.app.screen is self:
            self._notice = message.refused or self._notice
            self._show()

    def _show(self) -> None:
        summary, overview = self.lobby.summary, self.lobby.overview
        items = game_items(summary, overview.tournaments if overview else ())
        self._games.show("Games to play", items or _WAYS_TO_START)
        if overview:
            self._live.show(overview.tables)
            self._people.show(
                f"Here: {len(overview.people)}", people_items(overview, summary.muted)
            )
            watch = {"watch": f"Watch: {len(overview.tables)}"} if overview.tables else {}
            tabs = {"play": "Play", **watch, "people": f"People: {len(overview.people)}"}
            if tabs != self._tabs.options:
                self._tabs.offer(tabs, self._tabs.value)
                self.on_choice_changed()
        self._show_status()
        self.show_title()

    def on_choice_changed(self) -> None:
        tab = self._tabs.value
        self._stage.update_classes({f"-{name}": name == tab for name in _TABS})
        self._show_status()

    def on_resize(self) -> None:
        """The part that has the focus stays in view."""
        parts: dict[object, str] = {
            self._games: "play",
            self._live: "watch",
            self._people: "people",
        }
        if (tab := parts.get(self.focused)) in self._tabs.options:
            self._tabs.choose(tab)
        self._show_status()

    def on_rows_moved(self) -> None:
        self._show_status()

    on_descendant_focus = on_live_games_moved = on_rows_moved

    def on_key(self) -> None:
        self._notice = ""
        self._show_status()

    on_mouse_down = on_key

    def _about_chosen(self) -> str:
        if self.is_compact:
            return ""  # A tap has chosen its line before it could be explained.
        if isinstance(self.focused, TitledList):
            return self.focused.item().about
        return self._live.about if self.focused is self._live else ""

    def _show_status(self) -> None:
        lobby, about = self.lobby, self._about_chosen()
        live_offer = next((offer for offer in lobby.summary.offers if not offer.pace.days), None)
        if lobby.lost:
            self.say(LOST, "bold $warning")
        elif self._notice:
            self.say(self._notice, "bold $warning")
        elif lobby.playing and lobby.overview:
            wait = lobby.overview.claim_after
            self.say(f"Your game is waiting. Stay away {wait:g} s and you may lose it.", "$warning")
        elif about and not (live_offer and about.startswith(("withdraws", "shows"))):
            self.say(f"{self.key(CHOOSE)} {about}", "$muted")
        elif live_offer and live_offer.code:
            self.say(f"Give your opponent the code {live_offer.code}.", "$accent")
        elif live_offer:
            self.say("Waiting for an opponent. You can do something else meanwhile.", "$accent")
        elif self.is_compact:
            self.say("Play finds an opponent." * (self._tabs.value == "play"), "$muted")
        else:
            self.say(
                f"{self.key(keys.QUICK)} finds an opponent for the quick game above.", "$muted"
            )

    def _due(self) -> OwnGame | None:
        return next((g for g in self.lobby.summary.games if g.your_move or not g.pace.days), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        summary = self.lobby.summary
        possible = {
            "return": self._due() is not None,
            "withdraw": bool(summary.offers),
            "link": any(offer.code for offer in summary.offers),
            "reject": bool(summary.invitations),
            "talk": summary.chat,
        }
        return possible.get(action, True)

    def action_quick(self) -> None:
        self._quick.remember()
        self.lobby.ask(messages.Pair(self._quick.game.value, self._quick.pace))

    def action_accept(self, id: str) -> None:
        self.lobby.ask(messages.Accept(id))

    def action_return(self) -> None:
        if game := self._due():
            self.action_watch(game.id)

    def _chosen_among(self, listings: tuple[messages.ChallengeListing, ...]) -> str:
        """The id of the one under the cursor, or else of the first."""
        action = self._games.item().action
        return next((c.id for c in listings if c.id in action), listings[0].id)

    def action_withdraw(self, id: str = "") -> None:
        self.lobby.ask(messages.Withdraw(id or self._chosen_among(self.lobby.summary.offers)))

    def action_link(self, id: str = "") -> None:
        private = tuple(offer for offer in self.lobby.summary.offers if offer.code)
        id = id or self._chosen_among(private)
        for offer in private:
            if offer.id == id and offer.code:
                self.go(private_link(offer.code))

    def action_reject(self) -> None:
        self.lobby.ask(messages.Reject(self._chosen_among(self.lobby.summary.invitations)))

    def action_challenge(self) -> None:
        self.go(ChallengeScreen(self._quick.game.value))

    def action_private(self) -> None:
        self.go(ChallengeScreen(self._quick.game.value, audience="code"))

    def action_invite(self) -> None:
        self.go(ChallengeScreen(self._quick.game.value, audience="name"))

    def action_account(self) -> None:
        routes.account.open(self)

    def action_tournaments(self) -> None:
        routes.tournaments.open(self)

    def action_code(self) -> None:
        self.go(CodeScreen())

    def action_standings(self) -> None:
        self.go(LeaderboardScreen(self._quick.game.value))

    def action_talk(self) -> None:
        self.chat.talk()

    def _exit(self) -> None:
        if self._entered:
            self._entered = False
            self.lobby.ask(messages.Exit())

    def action_back(self) -> None:
        if self.app.screen is self:
            self._exit()
        super().action_back()
