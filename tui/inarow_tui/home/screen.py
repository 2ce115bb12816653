"""The first screen. The others are imported when opened, to keep the first frame quick."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from inarow_saves import Record
from inarow_saves.series import to_continue
from inarow_tui import routes
from inarow_tui.home.logo import Logo
from inarow_tui.ui.keys import CHOOSE, HELP
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line, fit


def _entry(key: str, id: str, label: str, about: str, action: str = "") -> Binding:
    """A line of the menu: the description is its label, and the tooltip stands beside that."""
    return Binding(
        key, action or f"open('{id}')", label, show=False, id=f"home.{id}", tooltip=about
    )


CONTINUE = _entry("c", "continue", "continue", "The last unfinished game", "continue")
LOBBY = _entry("o", "lobby", "lobby", "Play or watch other visitors", "lobby")
ENTRIES = (
    _entry("n", "setup", "new match", "Against a friend or the machine"),
    LOBBY,
    _entry("g", "history", "past games", "Look back through your games"),
    _entry("l", "lab", "learning lab", "Watch a machine learn tic-tac-toe"),
    _entry("a", "arena", "arena", "A tournament among agents"),
    _entry("s", "settings", "settings", "Theme, symbols, animation, keys"),
    replace(HELP, action="open('rules')", tooltip="The rules and the keys"),
    replace(_entry("q", "quit", "quit", "All is saved", "app.quit"), show=True),
)


class HomeScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [CONTINUE, *ENTRIES]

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
            self._entries.insert(0, replace(CONTINUE, tooltip=about))
        if visit and visit.lobby.playing:
            self._entries.remove(LOBBY)
            self._entries.insert(0, replace(LOBBY, tooltip="Your game is waiting"))
        self._unfinished = record
        self._menu.fill(len(self._entries), 0)
        if visit and visit.guest:
            self.say(
                "You are a guest: nothing is kept. Come with an SSH key to keep games.", "$warning"
            )
        else:
            self.say(
                f"Choose with {self.key(CHOOSE)}, a line's own key, or the mouse.",
                "$muted",
            )

    def heading(self) -> tuple[str, str]:
        return "", f"Welcome, {self.app.visit.name}" if self.app.visit else ""

    def _draw(self, index: int, width: int) -> Content:
        entry = self._entries[index]
        key_width = max(len(self.key(entry)) for entry in self._entries)
        return Content.assemble(
            (f"  {self.key(entry):{key_width}}  ", "bold $accent"),
            fit(entry.description.capitalize(), 15),
            (entry.tooltip, "$muted"),
        )

    async def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if event.index < len(self._entries):
            await self.run_action(self._entries[event.index].action)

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
