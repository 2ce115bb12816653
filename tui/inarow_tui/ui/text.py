"""Building lines of text. Everything here is plain content, never markup."""

from collections.abc import Callable

from textual import events
from textual.content import Content
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

FOCUSED = "bold reverse $accent"
"""The style of the chosen value in the control that has the focus, and of the main button."""
EIGHTHS = " ▁▂▃▄▅▆▇█"
"""A cell of a bar chart, by how many eighths of it are filled."""


def fit(text: str | Content, width: int, style: str = "", right: bool = False) -> Content:
    """Exactly `width` cells: padded, or cut short with an ellipsis."""
    content = Content(text) if isinstance(text, str) else text
    content = content.truncate(width, ellipsis=True) if width > 0 else Content()
    padding = max(0, width - content.cell_length)
    content = content.pad_left(padding) if right else content.pad_right(padding)
    return content.stylize_before(style) if style else content


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end of a line; the left gives way."""
    return fit(left, width - right.cell_length) + right


def centre(content: Content, width: int) -> Content:
    return fit(content.pad_left(max(0, width - content.cell_length) // 2), width)


def picked(widget: Widget) -> str:
    """The style of whatever is selected."""
    return f"{widget.app.theme_variables['picked-style']} $foreground on $picked"


def strip_of(widget: Widget, content: Content) -> Strip:
    """A line of content as a line-API widget needs it."""
    if not (width := widget.size.width):
        return Strip([])
    return Visual.to_strips(widget, fit(content, width), width, 1, widget.visual_style, pad=True)[0]


def meter(share: float, width: int, style: str = "$accent") -> Content:
    """A thin bar that is filled to `share`, from 0 to 1."""
    filled = round(max(0.0, min(1.0, share)) * width)
    return Content.assemble(("━" * filled, style), ("┄" * (width - filled), "$faint"))


def count_words(number: float) -> str:
    """A count in at most four characters, such as 950, 12k or 3.4M."""
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= size * 0.9995:
            decimals = 1 if number < 9.95 * size else 0
            return f"{number / size:.{decimals}f}{letter}"
    return f"{number:.0f}"


class Line(Widget):
    """Text that is repainted only when it changes. A function is given the width to fill."""

    def __init__(
        self, text: str | Content = "", id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._text: str | Content | Callable[[int], Content] = text
        self._painted = Content()
        self._laid_out_at = 0

    def on_resize(self) -> None:
        """Lay the line out again, since its height came from text made for the former width."""
        before, self._laid_out_at = self._laid_out_at, self.size.width
        if (
            callable(self._text)
            and self.styles.auto_dimensions
            and before not in (0, self.size.width)
        ):
            self.refresh(layout=True)

    def show(self, text: str | Content | Callable[[int], Content]) -> None:
        self._text = text
        content = self._content()
        if not content.is_same(self._painted):
            # A hidden line is never rendered, so without this it would always count as changed.
            self._painted = content
            self.refresh(layout=self.styles.auto_dimensions)

    def render(self) -> Content:
        self._painted = self._content()
        return self._painted

    def _content(self) -> Content:
        if isinstance(self._text, str):
            return Content(self._text)
        return self._text if isinstance(self._text, Content) else self._text(self.size.width)


class ClickableText(Line):
    """A click on words whose style names an action runs that action of the screen."""

    def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            self.screen.call_later(self.app.run_action, action, self.screen)
