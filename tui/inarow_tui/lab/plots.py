"""Plots of shares over the games of a training, drawn with block characters."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.content import Content

from inarow_tui.ui.text import count_words, fit

_RISING = " ▁▂▃▄▅▆▇█"
_GUTTER = 5
_AXIS_ROWS = 2


class Band(NamedTuple):
    """Part of a column, from the band below it up to the share `top`."""

    top: float
    colour: str
    mark: str
    """What fills it where colour cannot tell bands apart."""


@dataclass(frozen=True)
class Scale:
    """A logarithmic axis of games, over `width` columns."""

    low: int
    high: int
    width: int

    @classmethod
    def over(cls, ends: Sequence[int], width: int) -> "Scale":
        """For points that end at these counts of games. It spans a power of ten at the least."""
        low = 1 if ends[0] < 10 else 10
        return cls(low, max(ends[-1], 10 * low), width)

    def games_at(self, column: int) -> int:
        return round(self.low * math.pow(self.high / self.low, column / (self.width - 1)))

    def ticks(self) -> dict[int, str]:
        """The powers of ten by their columns."""
        ticks, games = {}, self.low
        while games <= self.high:
            share = math.log(games / self.low, self.high / self.low)
            ticks[round(share * (self.width - 1))] = count_words(games).replace(".0", "")
            games *= 10
        return ticks


def percent(share: float) -> str:
    """Never rounded to a flat 0 or 100 unless it is that."""
    if 0 < share < 0.0001:
        return "<0.01%"
    return f"{min(share, 0.9999) if share < 1 else share:.2%}"


def plot(
    bands_at: Callable[[int], Sequence[Band]],
    ends: Sequence[int],
    width: int,
    height: int,
    smooth: bool,
) -> Content:
    """Shares from 0 to 100% over the games so far, with both axes.

    `bands_at` gives the column at a count of games, from the bottom up. With no games yet, the
    column at 0 fills the plot.
    """
    width, rows = width - _GUTTER, height - _AXIS_ROWS
    if width < 2 or rows < 2:
        return Content()
    columns, ticks = [bands_at(0)] * width, {}
    if ends:
        scale = Scale.over(ends, width)
        games = map(scale.games_at, range(width))
        columns, ticks = [bands_at(n) if n <= ends[-1] else () for n in games], scale.ticks()
    labels = {rows - 1: "100%"}
    for share in (0.25, 0.5, 0.75) if rows >= 12 else (0.5,):
        labels.setdefault(int(share * rows), f"{share:.0%}")
    lines = [
        Content.assemble(
            fit(labels.get(level, ""), _GUTTER - 1, "$muted", right=True),
            ("┤" if level in labels else "│", "$faint"),
            *(_cell(column, level, rows, smooth) for column in columns),
        )
        for level in reversed(range(rows))
    ]
    return Content("\n").join([*lines, *_games_axis(ticks, width)])


def _cell(column: Sequence[Band], level: int, rows: int, smooth: bool) -> tuple[str, str]:
    """A character has two colours, so it shows the lowest band in it and the highest."""
    # In eighths of this row. Whatever is above nothing gets one, so that it can be seen.
    edges = [(max(1, round(8 * rows * b.top)) if b.top else 0) - 8 * level for b in column]
    low, middle, high = (sum(edge <= up for edge in edges) for up in (0, 3, 7))
    if low == len(column):
        return " ", ""
    if not smooth:
        if middle == len(column):
            return "_", column[low].colour
        return column[middle].mark, column[middle].colour
    if low == high:
        return " ", f"on {column[low].colour}"
    if high == len(column):
        tops = [edge for edge in edges if edge > 0]
        return _RISING[tops[-1]], column[low if 2 * tops[0] >= tops[-1] else -1].colour
    return _RISING[edges[low]], f"{column[low].colour} on {column[high].colour}"


def _games_axis(ticks: dict[int, str], width: int) -> list[Content]:
    line = "".join("┬" if column in ticks else "─" for column in range(width))
    labels = "games" if ticks else "now".center(_GUTTER + width)
    for column, words in ticks.items():
        start = _GUTTER + max(1, min(column - len(words) // 2, width - len(words)))
        if start > len(labels):
            labels = labels.ljust(start) + words
    zero = fit("0%", _GUTTER - 1, "$muted", right=True)
    return [zero + Content.styled(f"└{line}", "$faint"), Content.styled(labels, "$muted")]
