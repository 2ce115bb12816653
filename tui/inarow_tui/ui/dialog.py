"""The base of a screen that asks one thing, over the screen that opened it."""

from inarow_tui.ui.page import Page


class Dialog(Page):
    """Its body is a `.dialog` box, behind which the screen below shows dimmed."""

    BODY_CLASSES = "centred"
