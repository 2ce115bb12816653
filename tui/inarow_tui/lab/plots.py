"""The lab's charts: a learner's heat map of one board, and plots of its training."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from textual.color import Color
from textual.content import Content

from inarow import Player
from inarow_tui.boards.palette import palette_for
from inarow_tui.lab.training import GAME, History, LearnerView
from inarow_tui.terminal.look import Look
from inarow_tui.ui.text import EIGHTHS, Line, count_words, fit

_GUTTER = 5
_AXIS_ROWS = 2
_HOTTEST = 0.8
"""How much of the side's colour a certain move gets."""
_RESULT_MARKS = "█░/"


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
        return EIGHTHS[tops[-1]], column[low if 2 * tops[0] >= tops[-1] else -1].colour
    return EIGHTHS[edges[low]], f"{column[low].colour} on {column[high].colour}"


def _games_axis(ticks: dict[int, str], width: int) -> list[Content]:
    line = "".join("┬" if column in ticks else "─" for column in range(width))
    labels = "games" if ticks else "now".center(_GUTTER + width)
    for column, words in ticks.items():
        start = _GUTTER + max(1, min(column - len(words) // 2, width - len(words)))
        if start > len(labels):
            labels = labels.ljust(start) + words
    zero = fit("0%", _GUTTER - 1, "$muted", right=True)
    return [zero + Content.styled(f"└{line}", "$faint"), Content.styled(labels, "$muted")]


def side_colour(look: Look, side: int) -> str:
    ink = str(palette_for(look).marks[side])
    return ink if ink.startswith("#") else f"ansi_{ink}"


class HeatMap(Line):
    def __init__(self, side: Player, look: Look) -> None:
        super().__init__(classes="box")
        self._side, self._look = side, look
        palette = palette_for(look)
        self._tiles = (palette.tile, palette.panel) if palette.tile else None
        self.border_title = Content.assemble(
            (GAME.sides[side], f"bold {side_colour(look, side)}"), " learner"
        )

    def look_at(self, snapshot: LearnerView) -> None:
        self.show(lambda width: self._draw(snapshot, width))

    def _draw(self, snapshot: LearnerView, width: int) -> Content:
        tall = max(2, self.size.height // 3 - 1)
        wide = max(1, min((width - 2) // 3, 3 * tall + 1))
        margin = max(0, width - 3 * wide - 2) // 2
        upright = Content(" ") if self._tiles else Content.styled("│", "$faint")
        rule = Content.styled("" if self._tiles else "┼".join(["─" * wide] * 3), "$faint")
        lines = [Content()] * ((self.size.height - 3 * tall - 3) // 2)
        for row in range(3):
            tiles = [self._tile(snapshot, 3 * row + column, wide, tall) for column in range(3)]
            lines += [upright.join(parts) for parts in zip(*tiles, strict=True)]
            if row < 2:
                lines.append(rule)
        tone = "$muted"
        if (reward := snapshot.reward) is not None:
            tone = "bold $error" if reward < 0 else "bold $success"
        caption = fit(snapshot.caption.center(width), width, tone)
        return Content("\n").join([*(line.pad_left(margin) for line in lines), caption])

    def _tile(self, snapshot: LearnerView, cell: int, wide: int, tall: int) -> list[Content]:
        paper = f"on {self._tiles[1]}" if self._tiles else ""
        if (owner := GAME.owner(snapshot.state, cell)) is not None:
            words = [(GAME.sides[owner], f"bold {side_colour(self._look, owner)}")]
        else:
            chance, weight = snapshot.chances[cell], snapshot.weights[cell]
            figure, detail = f"{chance:.0%}", str(weight)
            if cell == snapshot.move:
                figure = f"[{figure}]"
                if snapshot.after is not None:
                    detail = f"{weight}→{snapshot.after}"
            paper = self._heat(chance)
            lit = cell == snapshot.move and snapshot.after is not None
            words = [
                (figure, "bold" if chance >= 0.005 else ""),
                (detail, "bold reverse" if lit else "dim"),
            ]
        blank = [("", "")] * tall
        words = [*blank[: (tall - len(words)) // 2], *words, *blank][:tall]
        return [fit(Content.styled(text.center(wide), style), wide, paper) for text, style in words]

    def _heat(self, chance: float) -> str:
        colour = side_colour(self._look, self._side)
        if not self._tiles:
            return f"{colour} reverse" if chance >= 0.4 else colour if chance >= 0.1 else ""
        glow = Color.parse(str(self._tiles[0])).blend(Color.parse(colour), _HOTTEST * chance**0.7)
        return f"{'#000000' if glow.brightness > 0.5 else '#ffffff'} on {glow.hex}"


class PlotBox(Line):
    def __init__(self, title: str, look: Look) -> None:
        super().__init__(classes="box")
        self.border_title = title
        self._look = look
        self._smooth = look.shaded and not look.ascii
        self._legend = Content()

    def _show_legend(self, parts: Iterable[Content]) -> None:
        legend = Content(" ").join(parts)
        if not legend.is_same(self._legend):  # Setting it repaints the whole panel.
            self._legend = self.border_subtitle = legend


class ResultsPlot(PlotBox):
    def __init__(self, look: Look) -> None:
        super().__init__("How training games end", look)

    def look_at(self, history: History, names: Sequence[str], by_side: bool) -> None:
        """With `by_side`, the outer bands are X's wins and O's, and not wins and losses."""
        colours = ["$success", "$faint", "$error"]
        if by_side:
            colours[::2] = (side_colour(self._look, side) for side in Player)
        self._show_legend(
            Content.assemble(("■" if self._smooth else mark, colour), f" {name}")
            for mark, colour, name in zip(_RESULT_MARKS, colours, names, strict=True)
        )
        ends, results = history.ends, list(history.results)

        def bands_at(games: int) -> list[Band]:
            count = results[bisect_left(ends, games)]
            tops = (n / count.games for n in accumulate((count.won, count.drawn, count.lost)))
            return list(map(Band, tops, colours, _RESULT_MARKS))

        if results:
            self.show(lambda width: plot(bands_at, ends, width, self.size.height, self._smooth))
        else:
            self.show(self._draw_empty)

    def _draw_empty(self, width: int) -> Content:
        lines = ("Wins, draws and losses", "appear as they train.")
        text = "\n".join(line.center(width) for line in lines)
        return Content.styled("\n" * (self.size.height // 2 - 1) + text, "$muted")


class RiskPlot(PlotBox):
    """The less beatable learner's area stands in front of the other's."""

    def __init__(self, look: Look, sides: Sequence[Player] = tuple(Player)) -> None:
        super().__init__("Can it be beaten?", look)
        self._inks = {side: side_colour(look, side) for side in sides}

    def look_at(self, ends: Sequence[int], risks: Sequence[Sequence[float]]) -> None:
        """`risks` has both sides' before any game, and then after each count in `ends`."""
        self._show_legend(
            Content.assemble(
                (GAME.sides[side], f"bold {ink}"), (f" {percent(risks[-1][side])}", "$foreground")
            )
            for side, ink in self._inks.items()
        )

        def bands_at(games: int) -> list[Band]:
            shares = risks[bisect_right(ends, games)]
            return sorted(Band(shares[s], ink, GAME.sides[s]) for s, ink in self._inks.items())

        self.show(lambda width: plot(bands_at, ends, width, self.size.height, self._smooth))
