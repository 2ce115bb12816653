"""The app: it opens screens, starts and stops what they share, and guards their input."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from textual import events
from textual.await_complete import AwaitComplete
from textual.dom import DOMNode
from textual.screen import Screen

from inarow import PluginError
from inarow.engine.client import Engine
from inarow_saves import Store
from inarow_tui import routes
from inarow_tui.terminal.input_queue import EXIT_KEYS
from inarow_tui.ui.base_app import TO_LOBBY, BaseApp
from inarow_tui.ui.keys import BACK, PALETTE, QUIT
from inarow_tui.ui.page import ESCAPES, Page
from inarow_tui.ui.sizes import fits
from inarow_tui.visit import Visit

DAY_CHECK_SECONDS = 60.0
"""A timer for midnight alone would be late after the machine has slept."""


class InarowApp(BaseApp):
    TITLE = "inarow"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    BINDINGS = [QUIT, replace(QUIT, key="ctrl+c", priority=False), PALETTE, TO_LOBBY]

    def __init__(
        self,
        store: Store,
        engine: Engine | None = None,
        opening: "Callable[[InarowApp], object] | None" = None,
        visit: Visit | None = None,
    ) -> None:
        super().__init__(store, engine, visit)
        self.after_first_frame: Callable[[], None] = lambda: None
        self._opening = opening
        self._home: Page | None = None
        self._day = date.today()

    def get_default_screen(self) -> Screen[None]:
        """Home would delay a screen that opens on top of it, so it waits for the way back."""
        return Screen() if self._opening else self._make_home()

    def _make_home(self) -> Page:
        self._home = routes.home.make()
        return self._home

    def pop_screen(self) -> AwaitComplete:
        if self._home is None and len(self.screen_stack) == 2:
            return self.switch_screen(self._make_home())
        return super().pop_screen()

    def on_load(self) -> None:
        # Ahead of any key, but after the mount, during which Textual throws away what is drawn.
        self.call_later(self._open)

    def _open(self) -> None:
        if self.visit:
            self.visit.lobby.start()
            routes.join_lobby(self)
        if self._opening:
            self._opening(self)
        self.call_after_refresh(self.after_first_frame)
        self.call_after_refresh(self.engine.start)
        self._watch_day()

    def _watch_day(self) -> None:
        now = datetime.now()
        if now.date() != self._day:
            self._day = now.date()
            for screen in self.screen_stack:
                if isinstance(screen, Page):
                    screen.new_day()
        left = datetime.combine(self._day + timedelta(1), time()) - now
        self.set_timer(min(left.total_seconds(), DAY_CHECK_SECONDS), self._watch_day)

    async def on_unmount(self) -> None:
        await self.engine.close()
        if self.visit:
            await self.visit.lobby.close()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not self.is_running:
            return  # The screens are closing, and Textual would look for one to give it to.
        await super().on_event(event)

    def _holds_back(self, event: events.Event) -> bool:
        """Behind the notice of a terminal that is too small, no key may play an unseen move."""
        page = self.screen
        in_view = page.has_room if isinstance(page, Page) else fits(self.size)
        if in_view or not isinstance(event, events.Key | events.Paste):
            return super()._holds_back(event)
        key = event.key if isinstance(event, events.Key) else ""
        if isinstance(page, Page) and key in ("escape", *self.keymap.keys(BACK)):
            self._typing.release()
            page.call_later(page.leave_notice)
        return key not in EXIT_KEYS

    async def run_action(
        self, action: Any, default_namespace: DOMNode | None = None, namespaces: Any = None
    ) -> bool:
        if isinstance(default_namespace, Screen) and not default_namespace.is_active:
            return False  # A click waited its turn while another screen opened.
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except PluginError as error:
            self.go_home(error)
            return True
        finally:
            if self.screen_stack:
                self.screen.check_idle()  # The key bar then keeps up, even if nothing was painted.

    async def action_quit(self) -> None:
        """Ask first if quitting would cost something. The same key again is the answer yes."""
        from inarow_tui.ui.confirm import QuitScreen, costs_of_quitting

        if not isinstance(self.screen, QuitScreen) and (costs := costs_of_quitting(self)):
            self.clear_notifications()  # They would cover the buttons.
            self.push_screen(QuitScreen(costs))
        else:
            self.exit()

    def open_help(self, title: str, text: str) -> None:
        from inarow_tui.ui.help import HelpScreen

        if isinstance(self.screen, Page):
            self.screen.go(HelpScreen(title, text))

    def on_page_menu_wanted(self) -> None:
        from inarow_tui.ui.menu import MenuScreen

        if isinstance(page := self.screen, Page) and page.menu_bindings():
            self.push_screen(MenuScreen(page))

    def action_command_palette(self) -> None:
        from inarow_tui.home.palette import PaletteScreen

        if isinstance(self.screen, Page):
            self.push_screen(PaletteScreen())

    def action_lobby(self) -> None:
        if self.visit:
            routes.open_lobby(self)

    async def run_at_home(self, action: str = "") -> None:
        while (screen := self.screen) is not self._home:
            for _ in range(ESCAPES):
                if self.screen is screen:
                    await self.run_action("back", screen)
            if screen in self.screen_stack:
                return
        if action:
            self.screen.call_later(self.run_action, action, self.screen)

    def go_home(self, error: PluginError) -> None:
        self.notify(f"Stopped: {error}.", severity="error", timeout=15, markup=False)
        while len(self.screen_stack) > 1 and self.screen is not self._home:
            self.pop_screen()

    def show_title(self) -> None:
        if self.screen_stack and isinstance(self.screen, Page):
            self.screen.show_title()
