"""The lobby: who is here, the games on offer, and the games to watch."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content

from inarow import load_game
from inarow_tui.engine.wire import Message
from inarow_tui.lobby.challenge_screen import ChallengeScreen, CodeScreen
from inarow_tui.lobby.client import LOST
from inarow_tui.lobby.table_screen import TableScreen
from inarow_tui.match.board_page import rule_words
from inarow_tui.ui.page import BACK, HELP, Page
from inarow_tui.ui.rows import FormRows, Rows
from inarow_tui.ui.text import fit, spread

_ABOUT = """\
Offer a game and wait here, or take one that is on offer. A private match has a code for you \
to pass on, and nobody can watch it.

The server referees. There are no hints, scores or undo until the game is over; then it is \
among both players' past games.

If you drop out or leave the table, come back to the lobby to play on. Stay away too long, and \
your opponent may claim the win. A guest who disconnects cannot come back."""
_EMPTY: Message = {"people": [], "challenges": [], "tables": [], "mine": None}
_KEYS = (
    ("arrows", "choose a line"),
    ("Enter", "accept, or watch"),
    ("n", "new challenge"),
    ("p", "private match"),
    ("c", "join with a code"),
    ("w", "withdraw your offer"),
    ("g", "back to your game"),
)


class _Item(NamedTuple):
    left: Content
    right: str = ""
    action: str = ""
    about: str = ""


class _Box(FormRows):
    """A titled list."""

    def __init__(self, id: str, empty: str = "") -> None:
        super().__init__(self._row)
        self.id = id
        self.items: list[_Item] = []
        self._empty = Content.styled(empty, "$muted")

    def show(self, title: str, items: list[_Item]) -> None:
        items = items or [_Item(self._empty)]
        if items != self.items:
            # The cursor stays with its line, while others come and go above it.
            chosen = [item.action for item in self.items[self.index :][:1] if item.action]
            index = next((n for n, item in enumerate(items) if item.action in chosen), None)
            self.items, self.border_title = items, title
            self.fill(len(items), index)

    def _row(self, index: int, width: int) -> Content:
        item = self.items[index]
        right = Content.styled(item.right and f" {item.right} ", "$muted")
        return spread(Content(" ") + item.left, right, width)

    def on_mouse_move(self) -> None:  # type: ignore[override]
        self.focus()

    def on_focus(self) -> None:
        self.post_message(self.Moved(self.index))


def _entry(key: str, label: str, about: str | Content, action: str) -> _Item:
    words = Content.styled(about, "$muted") if isinstance(about, str) else about
    return _Item(Content.assemble((f"{key}  ", "bold $accent"), fit(label, 18), words), "", action)


def _challenge(challenge: Message, mine: bool) -> _Item:
    game, side = load_game(challenge["game"]), challenge["side"]
    rules = rule_words(game)
    left = fit(challenge["name"], 13, "bold") + f" {game.title}{'*' if rules else ''}"
    if mine:
        return _Item(left, "yours")
    yours = "by lot" if side is None else f"as {game.sides[1 - side]}"
    sides = "sides are drawn by lot" if side is None else f"you play {yours}"
    about = "; ".join([f"Enter accepts: {sides}", *rules]) + "."
    return _Item(left, yours, f"ask('accept', {challenge['id']!r})", about)


def _live_game(table: Message) -> _Item:
    first, second = (Content(name).truncate(12, ellipsis=True) for name in table["names"])
    names = Content.assemble(first, (" v ", "$muted"), second, " ")
    title = load_game(table["game"]).title
    left = Content.assemble(fit(names, max(26, names.cell_length)), (title, "$muted"))
    action = f"ask('watch', {table['id']!r})"
    return _Item(left, "", action, "Enter watches this game.")


class LobbyScreen(Page):
    BODY_CLASSES = "table"
    BINDINGS = [
        Binding("g", "return", "your game"),
        Binding("n", "challenge(False)", "challenge"),
        Binding("p", "challenge(True)", "private"),
        Binding("c", "code", "code"),
        Binding("w", "withdraw", "withdraw"),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        assert self.app.visit
        self._lobby = self.app.visit.lobby
        self._menu = _Box("menu")
        self._challenges = _Box("challenges", "None yet. Press n to offer a game.")
        self._games = _Box("live", "Nobody is playing just now.")
        self._people = _Box("people")
        self._table_id: str | None = None
        self._offered: tuple[bool, ...] = ()
        self._notice = ""
        """It stays until the visitor does something else, whatever news comes meanwhile."""

    @property
    def _hall(self) -> Message:
        return self._lobby.hall or _EMPTY

    def heading(self) -> tuple[str, str]:
        return "Lobby", f"You are {self._hall['you']}" if "you" in self._hall else ""

    def compose_body(self) -> ComposeResult:
        yield Vertical(self._menu, self._challenges, self._games)
        yield self._people

    def on_mount(self) -> None:
        self._lobby.listeners.append(self._hear)
        self._lobby.ask("enter")
        self._show()

    def on_unmount(self) -> None:
        self._lobby.listeners.remove(self._hear)

    def on_screen_resume(self) -> None:
        self._show()

    def _hear(self, message: Message) -> None:
        if self not in self.app.screen_stack:
            return
        view = self._lobby.table
        if "table" in message and (id := view["id"] if view else None) != self._table_id:
            self._table_id = id
            if view:
                self._menu.focus()
                while self.app.screen is not self:
                    self.app.pop_screen()
                self.go(TableScreen(self._lobby, view))
        elif "notice" in message:
            self._notice = message["notice"]
        if self.app.screen is self:
            self._notice = message.get("refused", self._notice)
            self._show()

    def _show(self) -> None:
        hall, mine = self._hall, self._hall["mine"]
        self._menu.show("Play", self._entries())
        offers = [_challenge(c, bool(mine) and c["id"] == mine["id"]) for c in hall["challenges"]]
        self._challenges.show("Open challenges", offers)
        self._games.show("Live games", [*map(_live_game, hall["tables"])])
        people = [
            _Item(Content.styled(name, "bold" if name == hall["you"] else ""), doing)
            for name, doing in hall["people"]
        ]
        self._people.show(f"Here: {len(people)}", people)
        self._show_status()
        self.show_title()
        if (offered := (self._lobby.playing, bool(mine))) != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def _entries(self) -> list[_Item]:
        if self._lobby.playing:
            return [_entry("g", "Your game", "Go back to the table", "return")]
        first = _entry("n", "New challenge", "Offer a game to anyone", "challenge(False)")
        if mine := self._hall["mine"]:
            about = Content.styled(load_game(mine["game"]).title, "$muted")
            if mine["code"]:
                code = (mine["code"], "bold $warning")
                about = Content.assemble(("Your code is ", "$muted"), code)
            first = _entry("w", "Withdraw", about, "withdraw")
        return [
            first,
            _entry("p", "Private match", "Get a code for a friend", "challenge(True)"),
            _entry("c", "Join with a code", "Type a friend's code", "code"),
        ]

    def _chosen(self, index: int | None = None) -> _Item:
        box = self.focused if isinstance(self.focused, _Box) else self._menu
        return next(iter(box.items[box.index if index is None else index :]), _Item(Content()))

    def on_rows_moved(self) -> None:
        self._show_status()

    def on_key(self) -> None:
        self._notice = ""
        self._show_status()

    on_mouse_down = on_key

    def _show_status(self) -> None:
        mine = self._hall["mine"]
        if self._lobby.lost:
            self.say(LOST, "bold $warning")
        elif self._notice:
            self.say(self._notice, "bold $warning")
        elif self._lobby.playing and self._lobby.hall:
            wait = self._hall["wait"]
            self.say(f"Your game is waiting. Stay away {wait:g} s and you may lose it.", "$warning")
        elif about := self._chosen().about:
            self.say(about, "$muted")
        elif mine and mine["code"]:
            self.say(f"Give your opponent the code {mine['code']}, and wait here.", "$accent")
        elif mine:
            self.say("Waiting for an opponent. Your offer stands while you are here.", "$accent")
        else:
            self.say("Choose with the arrows and Enter, a letter, or the mouse.", "$muted")

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if action := self._chosen(event.index).action:
            await self.run_action(action)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("return", "challenge", "code"):
            return self._lobby.playing == (action == "return")
        return action != "withdraw" or bool(self._hall["mine"])

    def action_ask(self, do: str, id: str) -> None:
        self._lobby.ask(do, id=id)

    def action_return(self) -> None:
        self._lobby.ask("enter")

    def action_challenge(self, private: bool) -> None:
        self.go(ChallengeScreen(self._lobby, private))

    def action_code(self) -> None:
        self.go(CodeScreen(self._lobby))

    def action_withdraw(self) -> None:
        self._lobby.ask("withdraw")

    def action_help(self) -> None:
        from inarow_tui.ui.help import TextHelpScreen

        self.go(TextHelpScreen("The lobby", _ABOUT, _KEYS))

    def action_back(self) -> None:
        if self.app.screen is self:
            self._lobby.ask("exit")
        super().action_back()
