"""One side of a match: its piece, name and score, and what it is doing."""

from rich.text import Text
from textual.content import Content

from inarow import Thought
from inarow_tui.ui.text import Line, count_words, fit, spread


def effort_words(thought: Thought) -> str:
    parts = [f"depth {thought.depth}"] if thought.depth else []
    if thought.nodes:
        parts.append(f"{count_words(thought.nodes)} nodes")
    return ", ".join(parts)


class PlayerCard(Line):
    def describe(
        self, token: Text, name: str, wins: int | None, doing: str, active: bool, winner: bool
    ) -> None:
        who = Content.assemble(Content.from_rich_text(token), " ", (name, "bold"))
        score = Content.styled("" if wins is None else f" {wins}", "bold")
        style = "bold $success" if winner else "$accent" if active else "$muted"
        self.set_class(active, "-active")
        self.set_class(winner, "-winner")
        self.show(lambda width: spread(who, score, width) + "\n" + fit(doing, width, style))
