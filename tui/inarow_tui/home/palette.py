"""The command palette: what the screen below can do now, every screen, and the themes."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual import events, on
from textual.command import (
    CommandInput,
    CommandList,
    CommandPalette,
    DiscoveryHit,
    Hit,
    Hits,
    Provider,
)
from textual.content import Content
from textual.message import Message

from inarow_tui import routes
from inarow_tui.home.menu import ENTRIES, SETTINGS, on_offer
from inarow_tui.ui.key_bar import one_each
from inarow_tui.ui.keys import QUIT, declared
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import spread

_LINE_WIDTH, _LINE_MARGINS = 56, 8
_OVER_ANY_SCREEN = {
    "settings": "Settings",
    "keys": "Keys",
    "rules": "Rules of the games",
}
"""These open on top, so that a game goes on beneath them. The others open from Home."""


class PaletteEntry(NamedTuple):
    title: str
    run: Callable[[], object]
    key: str = ""


def commands(page: Page) -> Iterator[PaletteEntry]:
    app = page.app
    yield from _actions(page)
    for entry in ENTRIES:
        if entry is not SETTINGS and on_offer(app, entry):
            title = f"Go to: {entry.description.capitalize()}"
            yield PaletteEntry(title, partial(app.run_at_home, entry.action))
    for name, title in _OVER_ANY_SCREEN.items():
        if not isinstance(page, routes.SCREENS[name].screen_class):
            yield PaletteEntry(f"Go to: {title}", partial(routes.open_screen, page, name))
    yield PaletteEntry("Go to: Home", app.run_at_home)
    for name, title in app.look.themes().items():
        yield PaletteEntry(
            f"Theme: {title}", partial(app.change, replace(app.settings, theme=name))
        )
    if not app.visit:  # It would write a file on the server.
        yield PaletteEntry("Save a screenshot", lambda: app.set_timer(0.1, app.deliver_screenshot))
    yield PaletteEntry("Quit", app.action_quit, page.key(QUIT))


def _actions(page: Page) -> Iterator[PaletteEntry]:
    """The screen's own keys that work now, but for those that only move the focus."""
    own = (b for b in declared(page) if b not in ENTRIES and not b.action.startswith("app."))
    for binding in one_each(filter(page.can_do, own)):
        title = binding.tooltip[0].upper() + binding.tooltip[1:]
        if binding.description not in binding.tooltip:
            title = f"{binding.description.capitalize()}: {binding.tooltip}"
        run = partial(page.app.run_action, binding.action, page)
        yield PaletteEntry(title, run, page.key(binding))


class _Commands(Provider):
    async def startup(self) -> None:
        assert isinstance(self.screen, Page)
        self._commands = list(commands(self.screen))

    def _line(self, title: Content, command: PaletteEntry) -> Content:
        width = min(_LINE_WIDTH, self.app.size.width - _LINE_MARGINS)
        return spread(title, Content.styled(command.key, "$accent"), width)

    async def discover(self) -> Hits:
        for number, command in enumerate(self._commands):
            line = self._line(Content(command.title), command)
            yield DiscoveryHit(line, command.run, text=f"{number:03}")

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for command in self._commands:
            if score := matcher.match(command.title):
                line = self._line(matcher.highlight(command.title), command)
                yield Hit(score, line, command.run, text=command.title)


class PaletteScreen(CommandPalette):
    DEFAULT_CSS = """
    PaletteScreen > Vertical, PaletteScreen:dark > Vertical {
        width: 64; max-width: 100%; height: auto; margin-top: 2; visibility: visible;
        background: $background; border: round $accent;
    }
    PaletteScreen #--input, PaletteScreen #--input.--list-visible { border: none; height: 2; }
    PaletteScreen SearchIcon, PaletteScreen LoadingIndicator { display: none; }
    PaletteScreen CommandInput, PaletteScreen CommandInput:focus {
        height: 1; border: none; padding: 0 2;
    }
    PaletteScreen #--results { overlay: none; }
    PaletteScreen CommandList { max-height: 15; border: none; background: $background; }
    PaletteScreen CommandList > .option-list--option { text-style: none; }
    /* With no tint to mark the chosen line. Textual drops `reverse` here. */
    PaletteScreen CommandList:ansi > .option-list--option-highlighted {
        text-style: bold underline;
    }
    PaletteScreen > .command-palette--highlight { text-style: bold underline; }
    """

    def __init__(self) -> None:
        super().__init__([_Commands], placeholder="Type an action, a screen or a theme")

    def on_mount(self, event: events.Mount) -> None:
        if boxes := self.query(CommandInput):
            boxes.first().cursor_blink = False  # Blinking would send bytes while idle.
        else:  # The app is already closing, and Textual's own handler would look for the list.
            event.prevent_default()

    async def catch_up(self) -> None:
        """Enter must choose from the list for all that was typed before it."""
        searches = [worker.wait() for worker in self.workers if worker.node is self]
        await asyncio.gather(*searches, return_exceptions=True)

    async def _message_loop_exit(self) -> None:
        """Textual would remove the list first, and let a search go on to look for it.

        Any earlier, a message that was on its way could still start one.
        """
        self.workers.cancel_node(self)
        await super()._message_loop_exit()

    @on(events.Click)
    @on(CommandInput.Submitted)
    @on(CommandList.OptionSelected)
    def _ignore_once_closed(self, message: Message) -> None:
        """A message that was already queued would close the screen beneath, or run twice."""
        if not self.is_active:
            message.prevent_default()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Textual's list fails on a page key that comes before it has been given a size."""
        if action == "command_list" and parameters[0] in ("page_up", "page_down"):
            return any(listed.scrollable_content_region for listed in self.query(CommandList))
        return True
