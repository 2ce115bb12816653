"""What all screens share: a title, a body, a status line, the keys, and a least size."""

from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from inarow_tui.ui.keybar import KeyBar
from inarow_tui.ui.text import Line, spread

if TYPE_CHECKING:
    from inarow_tui.app import InarowApp

MINIMUM = Size(80, 24)
BACK = Binding("escape", "back", "back", key_display="esc")
HELP = Binding("question_mark", "help", "help")


def fits(size: Size) -> bool:
    """One row short will do, without the title, since tmux keeps a row for itself."""
    return size.width >= MINIMUM.width and size.height >= MINIMUM.height - 1


class Page(Screen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-untitled"), (MINIMUM.height, "-low"), (50, "-tall")]
    BODY_CLASSES: ClassVar[str] = ""
    app: "InarowApp"

    def __init__(self) -> None:
        super().__init__(classes="-narrow -low")  # The usual size then needs no second styling.
        self._title = Line(id="title")
        self._status = Line(id="status")
        self._too_small = Line(id="too-small")
        self._abandoned = False

    async def on_event(self, event: events.Event) -> None:
        # Textual mounts a screen that was closed as it opened, but without its widgets.
        if isinstance(event, events.Mount):
            self._abandoned = self._pruning or self.app._exit or not self.app.is_running
        if not self._abandoned:
            await super().on_event(event)

    def compose(self) -> ComposeResult:
        yield self._title
        with Widget(id="body", classes=self.BODY_CLASSES):
            yield from self.compose_body()
        yield self._status
        yield KeyBar(self.offers)
        yield self._too_small

    def compose_body(self) -> ComposeResult:
        return ()

    def heading(self) -> tuple[str, str]:
        """The words at the left and the right of the title line."""
        return "", ""

    def offers(self, action: str) -> bool:
        """Whether a key that works now deserves a place on the bottom line."""
        return True

    def show_title(self) -> None:
        name, detail = self.heading()
        left = Content.assemble(("inarow", "bold $accent"), (f"  {name}", "bold"))
        right = Content.styled(detail, "$muted")
        if self.app.engine_status:
            right += Content.styled(f"  {self.app.engine_status}", "$warning")
        if not self.app.store.saving:
            right += Content.styled("  not saving", "bold $error")
        self._title.show(lambda width: spread(left, right, width))

    def say(self, text: str | Content, style: str = "") -> None:
        self._status.show(Content.styled(text, style) if isinstance(text, str) else text)

    def on_screen_resume(self) -> None:
        self.app.report_store()
        self.show_title()

    def on_resize(self) -> None:
        size = self.app.size
        self._too_small.display = not fits(size)
        self._too_small.show(
            f"inarow needs {MINIMUM.width}x{MINIMUM.height}.\n"
            f"This terminal is {size.width}x{size.height}.\nEnlarge it, or Ctrl+Q quits."
        )

    def go(self, screen: "Page", replace: bool = False) -> None:
        """Open another screen, unless a key typed ahead has already left this one."""
        if self.app.screen is self:
            (self.app.switch_screen if replace else self.app.push_screen)(screen)

    def action_back(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()
