"""The chat of the room where the visitor is, and a line to type in."""

from dataclasses import replace
from datetime import datetime

from msgspec import UNSET
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input

from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.keys import TALK
from inarow_tui.lobby.messages import MAX_CHAT_LENGTH, ChatLine, Mute, ServerMessage
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.keys import BACK
from inarow_tui.ui.sizes import is_compact, is_narrow
from inarow_tui.ui.text import Line

_MUTING = {"/mute": True, "/unmute": False}
_SCROLLING = {"up": -1, "down": 1, "tab": 0, "shift+tab": 0}
"""The keys that would move the focus, and the lines by which they scroll the chat instead."""


def _spoken(line: ChatLine) -> Content:
    name = Content(line.name).truncate(12, ellipsis=True)
    style = "$muted" if line.watcher else "$accent"
    who = name + (" (watching)" if line.watcher else "") + ":"
    when = f"{datetime.fromtimestamp(line.said):%H:%M} " if line.said else ""
    return Content.assemble((when, "$muted"), who.stylize(f"bold {style}"), " ", line.text)


class ChatBox(Vertical):
    """Keys go to it from `talk` until Esc or a click elsewhere, so no word is taken for a move."""

    BINDINGS = [replace(BACK, action="stop", description="", tooltip="stop typing")]
    app: BaseApp

    def __init__(self, lobby: LobbyClient, table: str = "") -> None:
        super().__init__(classes="box section")
        self._lobby, self._table = lobby, table
        self._lines = Line(classes="prose")
        self._scroll = VerticalScroll(self._lines, can_focus=False)
        self._input = Input(placeholder="Enter sends", select_on_focus=False, compact=True)
        self._input.cursor_blink = False  # An idle screen sends nothing.
        self._input.display = False
        self._return_to: Widget | None = None
        self._hint = "", ""
        self._cursor = self._input.selection
        self._opens_at_once = False
        self._shown: tuple[ChatLine, ...] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._scroll, self._input)

    def on_mount(self) -> None:
        self._lobby.listeners.append(self._hear)
        self._scroll.anchor()
        self._show()

    def take_over(self, other: "ChatBox") -> None:
        """Go on with what was being typed in the box of a room that the visitor has just left."""
        self._cursor = other._input.selection
        self._input.value, other._input.value = other._input.value, ""
        self._opens_at_once = other._input.display and other.screen.is_active
        other.action_stop()

    def resume(self) -> None:
        """Call it when the screen comes into view."""
        if self._opens_at_once:
            self._opens_at_once = False
            self.talk()
            self._input.selection = self._cursor
        self._take_back_unsent()

    def on_unmount(self) -> None:
        self._lobby.listeners.remove(self._hear)

    @property
    def is_open(self) -> bool:
        return self._input.display

    def on_resize(self) -> None:
        self._show_hint()
        self._scroll.refresh(layout=True)  # Textual anchors the last line by the former height.

    def talk(self) -> None:
        if not self._input.display:
            self._return_to = self.screen.focused
            self._input.display = True
            self._show()
            self.screen.set_focus(self._input)

    def action_stop(self) -> None:
        if self._input.display:
            self.screen.set_focus(self._return_to)
            self._input.display = False
            self._show()

    def on_key(self, event: events.Key) -> None:
        if event.key in _SCROLLING:
            event.stop()
            self._scroll.scroll_relative(y=_SCROLLING[event.key], animate=False)

    def on_descendant_blur(self) -> None:
        # While another window is in front, no widget has the focus.
        if self.app.app_focus and self.screen.focused is not self._input:
            self._input.display = False
            self._show()

    def on_click(self, event: events.Click) -> None:
        self.talk()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._show_hint()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if len(event.value) > MAX_CHAT_LENGTH:
            return
        command, _, name = event.value.strip().partition(" ")
        if command in _MUTING:
            self._lobby.ask(Mute(name.strip(), _MUTING[command]))
        else:
            self._lobby.say(event.value, self._table)
        self._input.clear()
        self._scroll.anchor()

    def _hear(self, message: ServerMessage) -> None:
        if self._lobby.unsent:
            self.app.between_keys(self._take_back_unsent)
        if message.said or message.chat is not UNSET or message.summary is not UNSET:
            self._show()

    def _take_back_unsent(self) -> None:
        """A line that was refused goes back into the box, before whatever has been typed since."""
        if self._lobby.unsent and self.is_attached and self.screen.is_active:
            typed, cursor = self._input.value, self._input.cursor_position
            self._input.value = " ".join(filter(None, [*self._lobby.unsent, typed]))
            self._input.cursor_position = cursor + len(self._input.value) - len(typed)
            self._lobby.unsent.clear()

    def _show(self) -> None:
        lines = self._lobby.chat
        self.set_class(not self._lobby.summary.chat, "-off")
        self.set_class(not (lines or self._input.display), "-silent")
        self._show_hint()
        if lines != self._shown:
            self._shown = lines
            quiet = Content.styled("Nothing has been said.", "$muted")
            self._lines.show(Content("\n").join(map(_spoken, lines)) if lines else quiet)
            self._lines.refresh(layout=True)

    def _show_hint(self) -> None:
        over = len(self._input.value) - MAX_CHAT_LENGTH
        name, compact = self.app.keymap.name, is_compact(self.app.size)
        if not self.is_open:
            hint = Content("tap to talk" if compact else f"{name(TALK)} to talk")
        elif over > 0:
            hint = Content.styled(f"{over:,} too long", "$error")
        else:
            hint = Content("" if compact else f"{name(BACK)} stops")
        title = Content("Chat")
        if hint and is_narrow(self.app.size):  # It then has no lower edge.
            title, hint = title + " · " + hint, Content()
        if (title.plain, hint.plain) != self._hint:
            self._hint = title.plain, hint.plain
            self.border_title, self.border_subtitle = title, hint
