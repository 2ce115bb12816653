"""Copying by OSC 52, which asks the terminal itself and so works over SSH."""

from inarow_tui.ui.page import Page


def copy(page: Page, text: str, what: str) -> None:
    """Put `text` on the clipboard, and say on the page that `what` ("the game") is there."""
    page.app.copy_to_clipboard(text)
    page.say(f"Copied {what}.", "$success")
