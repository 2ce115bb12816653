"""The lab's two plots, drawn with block characters."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

from textual.content import Content

from inarow_tui.ui.text import spread

T = TypeVar("T")
_RISING = " ▁▂▃▄▅▆▇█"
_ASCII_RISING = " ___===##"
BAND_MARKS = "█░x"
"""Bands from the bottom up, where colour cannot tell them apart."""


def _stretched(points: Sequence[T], width: int) -> list[T]:
    """A point for each column, with the first and the last at the ends."""
    return [points[round(x * (len(points) - 1) / max(1, width - 1))] for x in range(width)]


def percent(share: float) -> str:
    """Never rounded to a flat 0 or 100 unless it is that."""
    if 0 < share < 0.0001:
        return "<0.01%"
    return f"{min(share, 0.9999) if share < 1 else share:.2%}"


def area(
    label: Content, shares: Sequence[float], colour: str, width: int, height: int, ascii: bool
) -> Content:
    """A heading with the latest share, over bars on which the full height is 100%."""
    rows = [spread(label, Content.styled(percent(shares[-1]), "bold"), width)]
    blocks, levels = _ASCII_RISING if ascii else _RISING, height - 1
    bars = [max(1, round(8 * levels * s)) if s else 0 for s in _stretched(shares, width)]
    for level in reversed(range(levels)):
        cells = (blocks[max(0, min(8, bar - 8 * level))] for bar in bars)
        rows.append(Content.styled("".join(cells), colour))
    return Content("\n").join(rows)


def bands(
    counts: Sequence[Sequence[int]], colours: Sequence[str], width: int, height: int, smooth: bool
) -> Content:
    """Columns of equal height, each shared out among its counts from the bottom up."""
    tops = [
        [round(8 * height * part / sum(column)) for part in accumulate(column)]
        for column in _stretched(counts, width)
    ]

    def cell(edges: list[int], floor: int) -> tuple[str, str]:
        low, middle, high = (sum(edge <= floor + up for edge in edges) for up in (0, 4, 7))
        if not smooth:
            return BAND_MARKS[middle], colours[middle]
        if low == high:
            return " ", f"on {colours[low]}"
        return _RISING[edges[low] - floor], f"{colours[low]} on {colours[high]}"

    return Content("\n").join(
        Content.assemble(*(cell(edges, 8 * level) for edges in tops))
        for level in reversed(range(height))
    )
