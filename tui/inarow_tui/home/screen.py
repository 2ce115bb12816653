"""The first screen. The others are imported when opened, to keep the first frame quick."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from inarow_saves import Record
from inarow_saves.series import to_continue
from inarow_tui import routes
from inarow_tui.home.logo import Logo
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line, fit


class Entry(NamedTuple):
    key: str
    label: str
    about: str
    action: str


LOBBY = Entry("o", "Lobby", "Play or watch other visitors", "lobby")
ENTRIES = (
    Entry("n", "New match", "Against a friend or the machine", "open('setup')"),
    LOBBY,
    Entry("g", "Past games", "Look back through your games", "open('history')"),
    Entry("l", "Learning lab", "Watch a machine learn tic-tac-toe", "open('lab')"),
    Entry("a", "Arena", "A tournament among agents", "open('arena')"),
    Entry("s", "Settings", "Theme, symbols, animation", "open('settings')"),
    Entry("?", "Help", "The rules and the keys", "open('rules')"),
    Entry("q", "Quit", "", "app.quit"),
)


class HomeScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [
        Binding("c", "continue", show=False),
        *(
            Binding(entry.key, entry.action, entry.label.lower(), show=entry.key in "?q")
            for entry in ENTRIES
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._entries = list(ENTRIES)
        self._unfinished: Record | None = None
        self._logo = Logo()
        self._menu = Rows(self._draw)

    def compose_body(self) -> ComposeResult:
        yield self._logo
        yield Line("Tic-tac-toe · Super noughts and crosses · Connect Four", id="tagline")
        yield self._menu

    def on_mount(self) -> None:
        if self.app.visit:
            self.app.visit.lobby.on_game = self.on_screen_resume
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        self._logo.ascii = self.app.look.ascii
        self._logo.refresh(layout=True)
        visit = self.app.visit
        self._entries = [entry for entry in ENTRIES if visit or entry is not LOBBY]
        if record := to_continue(self.app.store):
            about = f"{record.first.name} v {record.second.name}, move {len(record.moves) + 1}"
            if record.finished:
                about = f"{record.first.name} v {record.second.name}, next round"
            self._entries.insert(0, Entry("c", "Continue", about, "continue"))
        if visit and visit.lobby.playing:
            self._entries.remove(LOBBY)
            self._entries.insert(0, LOBBY._replace(about="Your game is waiting"))
        self._unfinished = record
        self._menu.fill(len(self._entries), 0)
        if visit and visit.guest:
            self.say(
                "You are a guest: nothing is kept. Come with an SSH key to keep games.", "$warning"
            )
        else:
            self.say("Choose with the arrows and Enter, a letter, or the mouse.", "$muted")

    def heading(self) -> tuple[str, str]:
        return "", f"Welcome, {self.app.visit.name}" if self.app.visit else ""

    def _draw(self, index: int, width: int) -> Content:
        entry = self._entries[index]
        return Content.assemble(
            (f"  {entry.key}  ", "bold $accent"), fit(entry.label, 15), (entry.about, "$muted")
        )

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        for entry in self._entries[event.index :][:1]:
            await self.run_action(entry.action)

    def action_open(self, name: str) -> None:
        routes.open_screen(self, name)

    def action_lobby(self) -> None:
        if self.app.visit:
            self.action_open("lobby")

    def action_continue(self) -> None:
        if self._unfinished:
            routes.open_match(self, self._unfinished)
        else:
            self.say("There is no unfinished game.", "$warning")
