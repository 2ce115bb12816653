"""What every screen can count on from its app: the store, the engine, the look and the keys."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from textual.binding import Binding
from textual.filter import LineFilter
from textual.widget import Widget

from inarow import PluginError
from inarow.engine.client import Engine
from inarow_saves import Store
from inarow_tui.terminal.app import TerminalApp
from inarow_tui.terminal.colours import Depth
from inarow_tui.terminal.look import AsciiOnly, Look, Settings, theme_for
from inarow_tui.ui.keys import Keymap
from inarow_tui.visit import Visit

TO_LOBBY = Binding("ctrl+o", "lobby", id="to_lobby", tooltip="the lobby, from any screen")
"""A visitor's. It cannot be rebound, but gives way to an action that the user puts on its key."""
_DEPTHS: dict[str | None, Depth] = {"truecolor": "truecolor", "256": "256"}


class BaseApp(TerminalApp):
    """It imports no screen, so that every screen can import it. `InarowApp` adds the screens."""

    def __init__(self, store: Store, engine: Engine | None, visit: Visit | None) -> None:
        # Textual settles on its NO_COLOR filter here, before it has seen a theme.
        ansi = True if "NO_COLOR" in os.environ else None
        super().__init__(ansi_color=ansi)
        self.store = store
        self.visit = visit
        """Set when the user is a visitor to a server, whose files are not theirs."""
        self.engine = engine or Engine()
        self.engine.on_status = self._show_engine_status
        self.engine_status = ""
        self._problem_shown: str | None = None
        self.report_to_browser: Callable[[BaseApp], str] | None = None
        """Gives what a browser's page must be told after a frame, if that has changed."""
        self._reported = ""
        self._ascii = AsciiOnly()
        self.keymap = Keymap.recall(store)
        self.apply(Settings.recall(store))

    def show_title(self) -> None:
        """Repaint the title line, which tells of the engine and the store."""
        raise NotImplementedError

    def open_help(self, title: str, text: str) -> None:
        """Explain the screen that is on top."""
        raise NotImplementedError

    async def run_at_home(self, action: str = "") -> None:
        """Go back as Esc would, and do one of Home's actions. A screen that asks first stops it."""
        raise NotImplementedError

    def go_home(self, error: PluginError) -> None:
        """Give up on whatever a plug-in has broken, and say why."""
        raise NotImplementedError

    def apply(self, settings: Settings) -> None:
        depth = "none" if self.no_color else _DEPTHS.get(self.console.color_system, "16")
        self.settings = settings
        self.look = Look(
            settings.theme,
            depth,
            settings.ascii,
            settings.animate,
            settings.numpad,
            remote=self.visit is not None,
        )
        self.animation_level = "full" if settings.animate else "none"
        theme = theme_for(self.look)
        self.register_theme(theme)
        self.theme = theme.name

    def add_styles(self, path: Path) -> None:
        """Add this stylesheet, if there is one. Textual's `CSS_PATH` would parse them all again."""
        if not self.stylesheet.has_source(str(path), "") and path.exists():
            self.stylesheet.add_source(path.read_text("utf-8"), (str(path), ""))

    def get_css_variables(self) -> dict[str, str]:
        # Textual would first work out those of its own theme, which is never shown.
        return super().get_css_variables() if hasattr(self, "look") else {}

    def refresh_css(self, animate: bool = True) -> None:
        if self.screen_stack:
            super().refresh_css(animate)
        else:  # The first screen will parse the stylesheets, and once is enough.
            self.stylesheet.set_variables(self.get_css_variables())

    def change(self, settings: Settings) -> None:
        """Keep these settings, and repaint every screen with them."""
        settings.remember(self.store)
        self.apply(settings)
        self.refresh_css(animate=False)
        for screen in self.screen_stack:
            for widget in screen.walk_children(Widget, with_self=True):
                widget.notify_style_update()
                widget.refresh()
        self.report_store()

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii] if self.look.ascii else filters

    def post_display_hook(self) -> None:
        if self.report_to_browser and self._driver and self.screen_stack:
            last, self._reported = self._reported, self.report_to_browser(self)
            if self._reported != last:
                self._driver.write(self._reported)

    def on_resize(self) -> None:
        """A page that comes back after a drop resizes the app, and has missed any report."""
        if self.report_to_browser:
            self._reported = ""
            self.call_after_refresh(self.post_display_hook)

    def _show_engine_status(self, status: str) -> None:
        self.engine_status = status
        self.show_title()

    def report_store(self) -> None:
        """Tell the user, once, of any new problem with saving."""
        problem = self.store.problem
        if problem != self._problem_shown:
            self._problem_shown = problem
            if problem:
                if self.visit:
                    problem = problem.replace(f" {self.store.database.path}", "")
                self.notify(problem, severity="error", timeout=15, markup=False)
            self.show_title()
