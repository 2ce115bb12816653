"""The ASCII-only setting: one filter over all output, so that no widget can forget it."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    character: plain
    for plain, characters in {
        "-": "─–—·┄▔▁╴╶",
        "=": "━╸╺",
        "|": "│┃▌▐▎▏▕",
        "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛",
        "<": "‹←◀◂",
        ">": "›→▶▸",
        "^": "↑▲",
        "v": "↓▼",
        ".": "…░",
        "*": "●•★✓",
        "o": "○",
        "x": "×✗",
        "~": "±",
        "#": "█▀▄▂▃▅▆▇▉▊▋▍▒▓■",
    }.items()
    for character in characters
}


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    """ASCII of the same width."""
    base = _STAND_INS.get(character) or unicodedata.normalize("NFKD", character)[0]
    return (base if base.isascii() else "?") * cell_len(character)


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(map(_plain, segment.text)), segment.style)
            for segment in segments
        ]
