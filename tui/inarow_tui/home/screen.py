"""The first screen. The others are imported when opened, to keep the first frame quick."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from inarow_saves import Record
from inarow_saves.series import to_continue
from inarow_tui import routes
from inarow_tui.home.menu import CONTINUE, ENTRIES, GROUPS, Logo, Menu, on_offer
from inarow_tui.ui.keys import CHOOSE, HELP
from inarow_tui.ui.page import HomeNews, Page

_QUIT = Binding("q", "app.quit", "quit", id="home.quit", tooltip="quit the app")
_ROWS_ABOVE_AND_BELOW_MENU = 9


class HomeScreen(Page):
    BODY_CLASSES = "centred"
    FITS_NARROW = True
    HAS_CONTROLS = False
    BINDINGS = [*ENTRIES, replace(HELP, action="open('rules')"), _QUIT]

    def __init__(self) -> None:
        super().__init__()
        self._unfinished: Record | None = None
        self._lobby_news: HomeNews | None = None
        self._menu = Menu()
        self._tiles = Widget(id="tiles")

    def compose_body(self) -> ComposeResult:
        yield Widget(Logo(), self._menu, id="menu")
        yield self._tiles

    def heading(self) -> tuple[str, str]:
        return "", f"Welcome, {self.app.visit.name}" if self.app.visit else ""

    def on_mount(self) -> None:
        if self.app.visit:
            self.app.visit.lobby.on_game = self._hear_lobby

    def _hear_lobby(self) -> None:
        if self.is_active and routes.lobby_news(self.app) != self._lobby_news:
            self._show_news()

    def on_screen_resume(self) -> None:
        self._unfinished = to_continue(self.app.store)
        self._list_entries()
        self._menu.select(0)
        self._menu.annotate(self._own_notes(), "")
        self._menu.focus()
        self._say_how()
        self.call_after_refresh(self._show_news)

    def _say_how(self) -> None:
        if self.app.visit and self.app.visit.guest:
            words = "You are a guest: nothing is kept. Make a key with ssh-keygen, and come again."
            self.say(words, "$warning")
        else:
            self.say_how(f"Choose with {self.key(CHOOSE)}, a line's own key, or the mouse.", "")

    def on_resize(self) -> None:
        self._list_entries()
        self.call_after_refresh(self._show_news)

    def new_day(self) -> None:
        self._show_news()

    def in_menu(self, binding: Binding) -> bool:
        return binding not in ENTRIES

    def offered(self, entry: Binding) -> bool:
        return self._unfinished is not None if entry is CONTINUE else on_offer(self.app, entry)

    def _list_entries(self) -> None:
        groups = {name: list(filter(self.offered, entries)) for name, entries in GROUPS.items()}
        self._menu.list_entries(groups, self.app.size.height - _ROWS_ABOVE_AND_BELOW_MENU)

    def _own_notes(self) -> dict[str, str]:
        if (record := self._unfinished) is None:
            return {}
        where = "next round" if record.finished else f"move {len(record.moves) + 1}"
        return {str(CONTINUE.id): f"{record.first.name} v {record.second.name}, {where}"}

    def _show_news(self) -> None:
        """The boards, and what other features have to say. The first frame waits for neither."""
        from inarow_tui.home.tiles import continue_tile, show_tiles

        if not self.is_active or not self._tiles.is_attached:
            return
        notes, urgent = self._own_notes(), ""
        tiles = [continue_tile(self._unfinished)] if self._unfinished else []
        self._lobby_news = routes.lobby_news(self.app)
        for news in filter(None, [self._lobby_news, *routes.home_news(self.app)]):
            notes |= news.notes
            urgent = urgent or news.urgent
            tiles += news.tiles
        self._menu.annotate(notes, urgent)
        show_tiles(self._tiles, tiles, self.app.store)

    async def on_rows_chosen(self, event: Menu.Chosen) -> None:
        if isinstance(entry := self._menu.lines[event.index], Binding):
            await self.run_action(entry.action)

    def action_open(self, name: str) -> None:
        routes.open_screen(self, name)

    def action_lobby(self) -> None:
        if self.app.visit:
            self.action_open("lobby")

    def action_continue(self) -> None:
        if record := to_continue(self.app.store):
            routes.open_match(self, record)
        else:
            self.say("There is no unfinished game.", "$warning")
