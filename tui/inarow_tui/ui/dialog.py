"""The base of a screen that asks one thing, over the screen that opened it."""

from collections.abc import Callable

from inarow_tui.ui.page import Page


class Dialog(Page):
    """Its body is a `.dialog` box, behind which the screen below shows dimmed."""

    BODY_CLASSES = "centred"

    def close_then(self, action: Callable[[], object]) -> None:
        """Close, and then call `action`. A key typed ahead does not call it a second time."""
        if self.app.screen is self:
            self.action_back()
            action()
