"""One side of a match: its piece, name and score, what it is doing, and its clock."""

from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content

from inarow import TimeControl
from inarow_tui.match.wording import Card
from inarow_tui.ui.text import Line, fit, spread


def name_line(token: Text, card: Card, width: int) -> Content:
    who = Content.assemble(Content.from_rich_text(token), " ", (card.name, "bold"))
    return spread(who, Content.styled("" if card.wins is None else f" {card.wins}", "bold"), width)


class PlayerCard(Line):
    def __init__(self, control: TimeControl | None) -> None:
        super().__init__(classes="box -timed" if control else "box")
        self._edge: str | None = None
        self.clock = None
        if control:
            from inarow_tui.match.clock import Clock

            self.clock = Clock(control.base)

    def compose(self) -> ComposeResult:
        if self.clock:
            yield self.clock

    def describe(self, token: Text, card: Card) -> None:
        # A CSS class would have the whole stylesheet applied again at every move.
        edge = self.app.theme_variables["accent"] if card.active else None
        if edge != self._edge:
            self._edge = edge
            self.styles.border = ("round", edge) if edge else None
        style = "$accent" if card.active else "$muted"
        self.show(
            lambda width: name_line(token, card, width) + "\n" + fit(card.doing, width, style)
        )
