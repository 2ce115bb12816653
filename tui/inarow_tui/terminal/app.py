"""What an app does about its terminal, whatever its screens show."""

from typing import Any

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.errors import NoWidget
from textual.geometry import Offset
from textual.notifications import Notification, Notify
from textual.scrollbar import ScrollBar

from inarow_tui.terminal.clicks import ClickFilter, Target
from inarow_tui.terminal.driver import driver_class
from inarow_tui.terminal.keys import shortcut_name
from inarow_tui.terminal.paste import PasteStalled

_STALLED = "Waiting for the rest of a paste. Esc gives it up."
_UNTIL_REMOVED = 365 * 24 * 3600


class TerminalApp(App[None]):
    BINDINGS = [Binding("ctrl+z", "suspend_process", id="suspend", tooltip="back to the shell")]

    def __init__(self, **options: Any) -> None:
        super().__init__(driver_class=driver_class(), **options)
        self._clicks = ClickFilter(self._click_target)
        self._paste_notice: Notification | None = None

    async def on_event(self, event: events.Event) -> None:
        if not event.is_forwarded:
            if not self._clicks.admits(event):
                return
            if isinstance(event, events.Key):
                event.key = self._without_caps_lock(shortcut_name(event.key))
        await super().on_event(event)

    def _without_caps_lock(self, key: str) -> str:
        """Most terminals do not report Caps Lock, so a capital with no use of its own is small."""
        if len(key) > 1 or not key.isupper():
            return key
        # `active_bindings` leaves out a redo with nothing to redo, which must not become undo.
        bound = any(key in bindings.key_to_bindings for _, bindings in self.screen._binding_chain)
        return key if bound else key.lower()

    def _click_target(self, place: Offset) -> Target:
        try:
            widget, region = self.get_widget_at(*place)
        except NoWidget:
            return Target(self.screen)
        # Text boxes go by name, since importing them would hold up every first frame.
        typed_in = any(kind.__name__ in ("Input", "TextArea") for kind in type(widget).__mro__)
        area, repeats = None, typed_in or isinstance(widget, ScrollBar)
        if repeats_click := getattr(widget, "repeats_click", None):
            repeats = repeats_click(place.x - region.x)
        for node in widget.ancestors_with_self:
            if click_area := getattr(node, "click_area", None):
                area = click_area(place)
        return Target(self.screen, widget, area, repeats)

    def on_paste_stalled(self, message: PasteStalled) -> None:
        if self._paste_notice is not None:
            self._unnotify(self._paste_notice)
            self._paste_notice = None
        if message.waiting:
            self._paste_notice = Notification(_STALLED, severity="warning", timeout=_UNTIL_REMOVED)
            self.post_message(Notify(self._paste_notice))

    def action_suspend_process(self) -> None:
        # Textual's own would stop this process alone, and even with no shell to start it again.
        if suspend_job := getattr(self._driver, "suspend_job", None):
            suspend_job()
