"""The base of every screen: a title, a body, a status line, the key bar, and a minimum size."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar
from weakref import WeakKeyDictionary

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingsMap
from textual.content import Content
from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from inarow import Game
from inarow.game import Move, State
from inarow_tui.terminal.compositor import CullingCompositor
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.key_bar import KeyBar, one_each, works
from inarow_tui.ui.keys import BACK, CHOOSE, Keymap, declared, only_moves
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.sizes import FULL_WIDTH, MINIMUM, fits, is_compact, is_narrow, size_classes
from inarow_tui.ui.text import FOCUSED, ClickableText, Line, spread

_TITLE_MARGINS = 4
ESCAPES = 3
"""How often Esc may be needed to leave a screen. Some first use it, as to clear a search."""


class TooSmall(Line):
    """It covers a screen that does not fit the terminal, and keeps the mouse from it."""

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if isinstance(page := self.screen, Page):
            page.call_later(page.leave_notice)


class Page(Screen[None]):
    BODY_CLASSES: ClassVar[str] = ""
    HAS_CONTROLS: ClassVar[bool] = True
    """Whether it needs the styles of forms and buttons."""
    FITS_NARROW: ClassVar[bool] = False
    """Whether it is whole from 40 columns. If not, it says under 80 that it needs more room."""
    TOO_SMALL_ADVICE: ClassVar[str] = "Enlarge it, or Ctrl+Q quits."
    app: BaseApp

    class MenuWanted(Message):
        """Asks the app to open the menu, which this module cannot import: it is a `Page`."""

    def __init__(self) -> None:
        # Known from the start, the size needs no second styling.
        sizes = size_classes(self.app.size)
        super().__init__(classes=" ".join(name for name, holds in sizes.items() if holds))
        self._compositor = CullingCompositor()
        self._title = Line(id="title")
        self._status = ClickableText(id="status")
        self._too_small = TooSmall(id="too-small")
        self._key_bar = KeyBar(self.offers, self.menu_bindings)
        self._abandoned = False
        self._keymaps: WeakKeyDictionary[DOMNode, Keymap] = WeakKeyDictionary()
        self._add_styles()

    def _add_styles(self) -> None:
        """For each base and then this screen: its folder's `styles.tcss`, and its module's own."""
        if self.HAS_CONTROLS:
            self.app.add_styles(Path(__file__).with_name("controls.tcss"))
        for screen in reversed(type(self).__mro__):
            if issubclass(screen, Page):
                module = Path(inspect.getfile(screen))
                self.app.add_styles(module.with_name("styles.tcss"))
                self.app.add_styles(module.with_suffix(".tcss"))

    async def on_event(self, event: events.Event) -> None:
        # Textual mounts a screen that was closed as it opened, but without its widgets.
        if isinstance(event, events.Mount):
            self._abandoned = self._pruning or self.app._exit or not self.app.is_running
        elif isinstance(event, events.ScreenResume) and not self.stack_updates:
            event.refresh_styles = False  # Its widgets have only just been given theirs.
        if not self._abandoned:
            await super().on_event(event)

    def compose(self) -> ComposeResult:
        yield self._title
        with Widget(id="body", classes=self.BODY_CLASSES):
            yield from self.compose_body()
        yield self._status
        yield self._key_bar
        yield self._too_small

    def compose_body(self) -> ComposeResult:
        return ()

    def heading(self) -> tuple[str, str]:
        """The words at the left and the right of the title line."""
        return "", ""

    def offers(self, action: str) -> bool:
        """Whether an action that works now is shown in the key bar."""
        return True

    def can_do(self, binding: Binding) -> bool:
        """Whether one of this screen's keys works now, and is on offer."""
        return works(self, binding) and self.offers(binding.action)

    def menu_bindings(self) -> list[Binding]:
        """What a tap must reach on a narrow screen. Those that its bar leaves out get a menu."""
        own = (b for b in declared(self) if b.id != BACK.id and not only_moves(b))
        return one_each(filter(self.in_menu, own))

    def in_menu(self, binding: Binding) -> bool:
        return self.can_do(binding)

    def about(self) -> tuple[str, str]:
        """The title and the text of this screen's help."""
        return self.heading()[0], ""

    def help_bindings(self) -> list[Binding]:
        """The keys of this screen's controls, then its own, whose words prevail."""
        own = declared(self)
        controls: dict[str | None, Binding] = {}
        for widget in self.focus_chain:
            for binding in widget.help_bindings() if isinstance(widget, Rows) else declared(widget):
                controls.setdefault(binding.id, binding)
        own_ids = {binding.id for binding in own}
        return [*(binding for id, binding in controls.items() if id not in own_ids), *own]

    def new_day(self) -> None:
        """Midnight has passed. A screen that shows anything of today's brings it up to date."""

    def keep_work(self) -> None:
        """The screen is about to be closed unasked. One with unsaved text saves it."""

    def key(self, binding: Binding) -> str:
        """The key that does this now, as a sentence names it."""
        return self.app.keymap.name(binding)

    @property
    def is_compact(self) -> bool:
        """Whether the user may well have no keys, so that a sentence should name none."""
        return is_compact(self.app.size)

    @property
    def choosing(self) -> str:
        """How a line is chosen, as the subject of a sentence."""
        return "A tap" if self.is_compact else self.key(CHOOSE)

    @property
    def _binding_chain(self) -> list[tuple[DOMNode, BindingsMap]]:
        # Textual's own keymap drops every binding that shares a key with a rebound one, and lets a
        # rebound letter be taken from a text box. So each node is given its new keys beforehand.
        keymap = self.app.keymap
        for node in (self, self.focused):
            if node is None or self._keymaps.get(node) is keymap:
                continue
            if (keymap.rebound or node in self._keymaps) and node._merged_bindings:
                node._bindings = keymap.applied_to(node._merged_bindings)
                self._keymaps[node] = keymap
        return super()._binding_chain

    def on_idle(self) -> None:
        """Whatever changes the offer repaints something, and so wakes the screen."""
        self.update_key_bar()

    def update_key_bar(self) -> None:
        self._key_bar.keep_up(self.app.keymap)

    def show_title(self) -> None:
        name, detail = self.heading()
        left = Content.styled("inarow", "bold $accent")
        if name and is_narrow(self.app.size):
            left = Content.styled(name, "bold")
        elif name:
            left += Content.assemble((" › ", "$muted"), (name, "bold"))
        right = Content()
        if self.app.engine_status:
            right += Content.styled(f"  {self.app.engine_status}", "$warning")
        if not self.app.store.saving:
            right += Content.styled("  not saving", "bold $error")
        phrases = detail.split(" · ")
        if is_narrow(self.app.size):  # The last phrases give way to the name.
            room = self.app.size.width - _TITLE_MARGINS - left.cell_length - right.cell_length
            while phrases and Content(" · ".join(phrases)).cell_length > room:
                phrases.pop()
        right = Content.styled(" · ".join(phrases), "$muted") + right
        self._title.show(lambda width: spread(left, right, width))

    def say(self, text: str | Content, style: str = "") -> None:
        self._status.show(Content.styled(text, style) if isinstance(text, str) else text)

    def say_how(self, by_key: str, by_tap: str) -> None:
        """Say how the screen is worked, in the words that suit its width at any moment."""
        self._status.show(lambda _: Content.styled(by_tap if self.is_compact else by_key, "$muted"))

    def say_how_to_start(self) -> None:
        self.say_how(f"Start with {self.key(CHOOSE)}, or a click.", "Tap a line to start.")

    def on_screen_resume(self) -> None:
        self.app.report_store()
        self.show_title()

    @property
    def has_room(self) -> bool:
        """Whether the screen is in view, and not behind a notice that the terminal is too small."""
        return fits(self.app.size) and (self.FITS_NARROW or not is_narrow(self.app.size))

    def on_resize(self) -> None:
        self.update_classes(size_classes(self.app.size), animate=False)
        self._too_small.display = not self.has_room
        self._too_small.show(self._size_notice())
        self.show_title()

    def _size_notice(self) -> Content:
        width, height = self.app.size
        if not fits(self.app.size):
            return Content(
                f"inarow needs {MINIMUM.width}x{MINIMUM.height}.\n"
                f"This terminal is {width}x{height}.\n{self.TOO_SMALL_ADVICE}"
            )
        in_browser = self.app.visit and self.app.visit.in_browser
        advice = "Turn your phone sideways.\n" if in_browser and self.is_compact else ""
        return Content.assemble(
            ("This screen needs more room.\n", "bold"),
            (f"It takes {FULL_WIDTH} columns, and has {width}.\n{advice}\n", "$muted"),
            ("  Back  ", FOCUSED),
        )

    async def leave_notice(self) -> None:
        """Go back from a screen that needs more room than the terminal has."""
        for _ in range(ESCAPES):
            if self.app.screen is self and fits(self.app.size) and not self.has_room:
                await self.app.run_action("back", self)

    def go(self, screen: "Page", replace: bool = False) -> None:
        """Open another screen, unless a key typed ahead has already left this one."""
        if self.app.screen is self:
            (self.app.switch_screen if replace else self.app.push_screen)(screen)

    def close_then(self, action: Callable[[], object]) -> None:
        """Close, and then call `action`. A key typed ahead does not call it a second time."""
        if self.app.screen is self:
            self.action_back()
            action()

    def action_help(self) -> None:
        if self.app.screen is self:
            self.app.open_help(*self.about())

    def action_menu(self) -> None:
        if self.app.screen is self:
            self.post_message(self.MenuWanted())

    def action_back(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()


def copy(page: Page, text: str, what: str) -> None:
    """Put `text` on the clipboard, and say on the page that `what` ("the game") is there."""
    page.app.copy_to_clipboard(text)
    page.say(f"Copied {what}.", "$success")


@dataclass(frozen=True)
class Tile:
    """A small board with a line under it. Choosing it calls `open` with Home."""

    title: str
    caption: str
    open: Callable[[Page], object] = field(compare=False)
    game: Game
    state: State
    last_move: Move | None = None


@dataclass(frozen=True)
class HomeNews:
    notes: Mapping[str, str] = field(default_factory=dict)
    """Up to 26 characters to stand beside a line of the menu, by its id, such as `home.lobby`."""
    urgent: str = ""
    """The id of a line that waits for the user. It is lit, and Enter opens it."""
    tiles: Sequence[Tile] = ()
    """They follow the game to continue. The smallest screen has room for two in all."""
