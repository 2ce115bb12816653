"""The lobby: who is here, the games on offer, and the games to watch."""

from msgspec import UNSET
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content

from inarow import load_game
from inarow_tui.lobby import messages
from inarow_tui.lobby.challenge_screen import ChallengeScreen, CodeScreen
from inarow_tui.lobby.client import LOST, LobbyClient
from inarow_tui.lobby.keys import CHALLENGE, CLAIM, CODE, PRIVATE, RETURN, WITHDRAW
from inarow_tui.lobby.lists import Item, TitledList, challenge_item, table_item
from inarow_tui.lobby.messages import News, Overview, TableView
from inarow_tui.lobby.remote_match import RemoteMatch
from inarow_tui.lobby.wording import RemoteWording
from inarow_tui.match.screen import MatchScreen
from inarow_tui.ui.keys import BACK, CHOOSE, HELP
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import fit

_ABOUT = """\
Offer a game and wait here, or take one that is on offer. A private match has a code for you \
to pass on, and nobody can watch it.

The server referees. There are no hints, scores or undo until the game is over; then it is \
among both players' past games.

If you drop out or leave the table, come back to the lobby to play on. Stay away too long, and \
your opponent may claim the win. A guest who disconnects cannot come back."""


class RemoteMatchScreen(MatchScreen):
    BINDINGS = [CLAIM, *MatchScreen.BINDINGS]


class LobbyScreen(Page):
    BODY_CLASSES = "table"
    BINDINGS = [RETURN, CHALLENGE, PRIVATE, CODE, WITHDRAW, HELP, BACK]

    def __init__(self) -> None:
        super().__init__()
        assert self.app.visit and isinstance(self.app.visit.lobby, LobbyClient)
        self._lobby = self.app.visit.lobby
        self._menu = TitledList("menu")
        self._challenges = TitledList("challenges")
        self._games = TitledList("live")
        self._people = TitledList("people")
        self._table_id: str | None = None
        self._notice = ""
        """It stays until the visitor does something else, whatever news comes meanwhile."""

    @property
    def _overview(self) -> Overview:
        return self._lobby.overview or Overview()

    def heading(self) -> tuple[str, str]:
        return "Lobby", f"You are {self._overview.you}" if self._lobby.overview else ""

    def about(self) -> tuple[str, str]:
        return "The lobby", _ABOUT

    def compose_body(self) -> ComposeResult:
        yield Vertical(self._menu, self._challenges, self._games)
        yield self._people

    def on_mount(self) -> None:
        self._lobby.listeners.append(self._hear)
        self._lobby.ask(messages.Enter())
        self._show()

    def on_unmount(self) -> None:
        self._lobby.listeners.remove(self._hear)

    def on_screen_resume(self) -> None:
        self._show()

    def _hear(self, news: News) -> None:
        if self not in self.app.screen_stack:
            return
        if news.table is not UNSET:
            if news.table and news.table.id != self._table_id:
                self._sit_down(news.table)
            self._table_id = news.table.id if news.table else None
        if news.notice and not self._lobby.table:
            self._notice = news.notice
        if self.app.screen is self:
            self._notice = news.refused or self._notice
            self._show()

    def _sit_down(self, table: TableView) -> None:
        self._notice = ""
        self._menu.focus()
        while self.app.screen is not self:
            self.app.pop_screen()
        controller = RemoteMatch(self._lobby, table, self.app.store)
        self.go(RemoteMatchScreen(controller, RemoteWording(controller)))

    def _show(self) -> None:
        overview = self._overview
        mine = overview.mine.id if overview.mine else None
        self._menu.show("Play", self._entries())
        offers = [challenge_item(offer, offer.id == mine) for offer in overview.challenges]
        invitation = f"None yet. Press {self.key(CHALLENGE)} to offer a game."
        self._challenges.show("Open challenges", offers, invitation)
        games = [table_item(table) for table in overview.tables]
        self._games.show("Live games", games, "Nobody is playing just now.")
        people = [
            Item(Content.styled(name, "bold" if name == overview.you else ""), doing)
            for name, doing in overview.people
        ]
        self._people.show(f"Here: {len(people)}", people)
        self._show_status()
        self.show_title()

    def _entries(self) -> list[Item]:
        if self._lobby.playing:
            return [self._entry(RETURN, "Your game", "Go back to the table")]
        mine = self._overview.mine
        if mine and mine.code:
            first = self._entry(WITHDRAW, "Withdraw", "Your code is ", mine.code)
        elif mine:
            first = self._entry(WITHDRAW, "Withdraw", load_game(mine.game).title)
        else:
            first = self._entry(CHALLENGE, "New challenge", "Offer a game to anyone")
        return [
            first,
            self._entry(PRIVATE, "Private match", "Get a code for a friend"),
            self._entry(CODE, "Join with a code", "Type a friend's code"),
        ]

    def _entry(self, binding: Binding, label: str, about: str, code: str = "") -> Item:
        key = f"{self.key(binding)}  ", "bold $accent"
        line = Content.assemble(key, fit(label, 18), (about, "$muted"), (code, "bold $warning"))
        return Item(line, action=binding.action)

    def _chosen(self, index: int | None = None) -> Item:
        return (self.focused if isinstance(self.focused, TitledList) else self._menu).item(index)

    def on_rows_moved(self) -> None:
        self._show_status()

    def on_key(self) -> None:
        self._notice = ""
        self._show_status()

    on_mouse_down = on_key

    def _show_status(self) -> None:
        mine, choose = self._overview.mine, self.key(CHOOSE)
        if self._lobby.lost:
            self.say(LOST, "bold $warning")
        elif self._notice:
            self.say(self._notice, "bold $warning")
        elif self._lobby.playing and self._lobby.overview:
            wait = self._overview.claim_after
            self.say(f"Your game is waiting. Stay away {wait:g} s and you may lose it.", "$warning")
        elif about := self._chosen().about:
            self.say(f"{choose} {about}", "$muted")
        elif mine and mine.code:
            self.say(f"Give your opponent the code {mine.code}, and wait here.", "$accent")
        elif mine:
            self.say("Waiting for an opponent. Your offer stands while you are here.", "$accent")
        else:
            self.say(f"Choose with the arrows and {choose}, a letter, or the mouse.", "$muted")

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if action := self._chosen(event.index).action:
            await self.run_action(action)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "return":
            return self._lobby.playing
        if action in ("challenge", "code"):
            return not self._lobby.playing
        if action == "withdraw":
            return self._overview.mine is not None
        return True

    def action_accept(self, id: str) -> None:
        self._lobby.ask(messages.Accept(id))

    def action_watch(self, id: str) -> None:
        self._lobby.ask(messages.Watch(id))

    def action_return(self) -> None:
        self._lobby.ask(messages.Enter())

    def action_challenge(self, private: bool) -> None:
        self.go(ChallengeScreen(self._lobby, private))

    def action_code(self) -> None:
        self.go(CodeScreen(self._lobby))

    def action_withdraw(self) -> None:
        self._lobby.ask(messages.Withdraw())

    def action_back(self) -> None:
        if self.app.screen is self:
            self._lobby.ask(messages.Exit())
        super().action_back()
