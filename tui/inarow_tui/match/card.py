"""One side of a match: its piece, name and score, what it is doing, and its clock."""

import math

from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content

from inarow_tui.ui.text import Line, fit, spread


def clock_words(seconds: float) -> str:
    """Rounded up, so that 0:00 shows only once the time has run out."""
    minutes, rest = divmod(math.ceil(round(seconds, 3)), 60)
    if minutes < 60:
        return f"{minutes}:{rest:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


class Clock(Line):
    """A widget of its own, so that a tick repaints nothing else."""

    def __init__(self) -> None:
        super().__init__()
        self.cells = 0

    def set(self, seconds: float, running: bool, low: bool) -> None:
        words = f" {clock_words(seconds)} "
        if len(words) > self.cells:
            self.cells = self.styles.width = len(words)
        style = "$error" if low else "$accent" if running else "$foreground"
        face = Content.styled(words, f"bold reverse {style}" if running else f"bold {style}")
        self.show(fit(face, self.cells, right=True))


class PlayerCard(Line):
    def __init__(self, timed: bool = False) -> None:
        super().__init__()
        self.clock = Clock() if timed else None

    def compose(self) -> ComposeResult:
        if self.clock:
            yield self.clock

    def describe(
        self, token: Text, name: str, wins: int | None, doing: str, active: bool, winner: bool
    ) -> None:
        who = Content.assemble(Content.from_rich_text(token), " ", (name, "bold"))
        score = Content.styled("" if wins is None else f" {wins}", "bold")
        style = "bold $success" if winner else "$accent" if active else "$muted"
        self.set_class(active, "-active")
        self.set_class(winner, "-winner")

        def lines(width: int) -> Content:
            beside_clock = width - self.clock.cells if self.clock else width
            return spread(who, score, width) + "\n" + fit(doing, beside_clock, style)

        self.show(lines)
