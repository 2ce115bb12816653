"""A Textual driver for terminals that misbehave or vanish."""

import sys

from textual.driver import Driver

__all__ = ["driver_class"]


def driver_class() -> type[Driver] | None:
    """The value for `App(driver_class=...)`. None, on Windows, means Textual's own."""
    if sys.platform == "win32":
        return None
    from inarow_tui.terminal.unix_driver import UnixDriver

    return UnixDriver
