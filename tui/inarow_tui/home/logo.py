"""The name of the app in large letters."""

from textual.content import Content
from textual.geometry import Size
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
_WIDTH = sum(len(letter[0]) + 2 for letter in _LETTERS)
_COLOURS = ("$error", "$error", "$warning", "$accent", "$accent", "$accent")


def _half(top: str, bottom: str) -> str:
    return {"..": " ", ".#": "▄", "#.": "▀", "##": "█"}[top + bottom]


class Logo(Widget):
    ascii = False

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 8 if self.ascii or width >= 2 * _WIDTH else 4

    def render(self) -> Content:
        # Half blocks put two rows of dots in one line.
        scale = 2 if self.size.width >= 2 * _WIDTH else 1
        whole = self.ascii or scale > 1
        pairs = [(y, y) for y in range(8)] if whole else [(y, y + 1) for y in range(0, 8, 2)]
        return Content("\n").join(
            Content("  " * scale).join(
                Content.styled(
                    "".join(dot * scale for dot in map(_half, letter[top], letter[bottom])), colour
                )
                for letter, colour in zip(_LETTERS, _COLOURS, strict=True)
            )
            for top, bottom in pairs
        )
