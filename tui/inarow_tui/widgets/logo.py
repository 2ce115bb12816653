"""The name of the app in large letters."""

from textual.content import Content
from textual.widget import Widget

_LETTERS = (
    ("##", "..", "##", "##", "##", "##", "##", "##"),
    ("." * 7, "." * 7, "######.", "##...##", "##...##", "##...##", "##...##", "##...##"),
    ("." * 7, "." * 7, ".#####.", ".....##", ".######", "##...##", "##...##", ".######"),
    ("." * 6, "." * 6, "##.###", "###...", "##....", "##....", "##....", "##...."),
    ("." * 7, "." * 7, ".#####.", "##...##", "##...##", "##...##", "##...##", ".#####."),
    ("." * 10, "." * 10, "##......##", "##......##", "##..##..##", "##..##..##", "##..##..##",
     ".###..###."),
)  # fmt: skip
_COLOURS = ("$error", "$error", "$warning", "$accent", "$accent", "$accent")


def _half(top: str, bottom: str) -> str:
    return " ▄▀█"[2 * (top == "#") + (bottom == "#")]


class Logo(Widget):
    ascii = False

    def render(self) -> Content:
        # Half blocks put two rows of dots in one line.
        pairs = [(y, y) for y in range(8)] if self.ascii else [(y, y + 1) for y in range(0, 8, 2)]
        return Content("\n").join(
            Content("  ").join(
                Content.styled("".join(map(_half, letter[top], letter[bottom])), colour)
                for letter, colour in zip(_LETTERS, _COLOURS, strict=True)
            )
            for top, bottom in pairs
        )
