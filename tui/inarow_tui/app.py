"""The app: it holds the store, the engine and the look, and opens screens."""

import os
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from textual import events
from textual.await_complete import AwaitComplete
from textual.filter import LineFilter
from textual.screen import Screen

from inarow import PluginError
from inarow_saves import Store
from inarow_tui import routes
from inarow_tui.engine.client import Engine
from inarow_tui.terminal.app import TerminalApp
from inarow_tui.terminal.ascii import AsciiOnly
from inarow_tui.terminal.look import Depth, Look
from inarow_tui.terminal.settings import Settings
from inarow_tui.terminal.theme import theme_for
from inarow_tui.ui.keymap import Keymap
from inarow_tui.ui.keys import QUIT
from inarow_tui.ui.page import Page, fits

if TYPE_CHECKING:
    from inarow_tui.ssh.visit import Visit

_DEPTHS: dict[str | None, Depth] = {"truecolor": "truecolor", "256": "256"}


class InarowApp(TerminalApp):
    TITLE = "inarow"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [QUIT, replace(QUIT, key="ctrl+c", priority=False)]

    def __init__(
        self,
        store: Store,
        engine: Engine | None = None,
        opening: "Callable[[InarowApp], object] | None" = None,
        visit: "Visit | None" = None,
    ) -> None:
        # Textual settles on its NO_COLOR filter here, before it has seen a theme.
        ansi = True if "NO_COLOR" in os.environ else None
        super().__init__(ansi_color=ansi)
        self.store = store
        self.visit = visit
        """Set when the user is a visitor to the SSH server, whose files are not theirs."""
        self.engine = engine or Engine()
        self.engine.on_status = self._show_engine_status
        self.engine_status = ""
        self.after_first_frame: Callable[[], None] = lambda: None
        self._opening = opening
        self._home: Page | None = None
        self._problem_shown: str | None = None
        self._ascii = AsciiOnly()
        self.keymap = Keymap.recall(store)
        self.apply(Settings.recall(store))

    def apply(self, settings: Settings) -> None:
        depth = "none" if self.no_color else _DEPTHS.get(self.console.color_system, "16")
        self.settings = settings
        self.look = Look(depth=depth, **asdict(settings))
        theme = theme_for(self.look)
        self.register_theme(theme)
        self.theme = theme.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii] if self.look.ascii else filters

    def get_default_screen(self) -> Screen[None]:
        """Home would delay a screen that opens on top of it, so it waits for the way back."""
        return Screen() if self._opening else self._make_home()

    def _make_home(self) -> Page:
        self._home = routes.screen_class("home")()
        return self._home

    def pop_screen(self) -> AwaitComplete:
        if self._home is None and len(self.screen_stack) == 2:
            return self.switch_screen(self._make_home())
        return super().pop_screen()

    def on_mount(self) -> None:
        if self.visit:
            self.visit.lobby.start()
        if self._opening:
            self._opening(self)
        self.call_after_refresh(self.after_first_frame)
        self.call_after_refresh(self.engine.start)

    async def on_unmount(self) -> None:
        await self.engine.close()
        if self.visit:
            await self.visit.lobby.close()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not self.is_running:
            return  # The screens are closing, and Textual would look for one to give it to.
        # Behind the notice of a terminal that is too small, no key may play an unseen move.
        blind = isinstance(event, events.Key) and not fits(self.size)
        if not blind or getattr(event, "key", "") in ("ctrl+q", "ctrl+c", "ctrl+z"):
            await super().on_event(event)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        try:
            return await super().run_action(*args, **kwargs)
        except PluginError as error:
            self.go_home(error)
            return True
        finally:
            if self.screen_stack:
                self.screen.check_idle()  # The key bar then keeps up, even if nothing was painted.

    def open_help(self, page: Page) -> None:
        from inarow_tui.ui.help import TextHelpScreen

        page.go(TextHelpScreen(*page.about()))

    def go_home(self, error: PluginError) -> None:
        """Give up on whatever a plug-in has broken, and say why."""
        self.notify(f"Stopped: {error}.", severity="error", timeout=15, markup=False)
        while len(self.screen_stack) > 1 and self.screen is not self._home:
            self.pop_screen()

    def _show_engine_status(self, status: str) -> None:
        self.engine_status = status
        if self.screen_stack and isinstance(self.screen, Page):
            self.screen.show_title()

    def report_store(self) -> None:
        """Tell the user, once, of any new trouble with saving."""
        problem = self.store.problem
        if problem != self._problem_shown:
            self._problem_shown = problem
            if problem:
                if self.visit:
                    problem = problem.replace(f" {self.store.database.path}", "")
                self.notify(problem, severity="error", timeout=15, markup=False)
            if isinstance(self.screen, Page):
                self.screen.show_title()
