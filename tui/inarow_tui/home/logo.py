"""The name of the app in large letters."""

from textual.content import Content
from textual.widget import Widget

from inarow_tui.ui.base_app import BaseApp

# Each letter's four lines, and its colour.
_BLOCKS = (
    (("▀▀", "██", "██", "██"), "$error"),
    (("      ", "██▀▀█▄", "██  ██", "██  ██"), "$error"),
    (("      ", " ▀▀▀█▄", "▄█▀▀██", "▀█▄▄██"), "$warning"),
    (("     ", "██▄▀▀", "██   ", "██   "), "$accent"),
    (("      ", "▄█▀▀█▄", "██  ██", "▀█▄▄█▀"), "$accent"),
    (("        ", "██    ██", "██ ██ ██", "▀█▄██▄█▀"), "$accent"),
)


class Logo(Widget):
    app: BaseApp

    def render(self) -> Content:
        letters = list(_BLOCKS)
        if self.app.look.ascii:  # Discs in a row.
            letters = [
                (("     ", " .-. ", f"( {letter} )", " '-' "), f"bold {colour}")
                for letter, (_, colour) in zip("inarow", _BLOCKS, strict=True)
            ]
        return Content("\n").join(
            Content("  ").join(Content.styled(lines[y], colour) for lines, colour in letters)
            for y in range(4)
        )
