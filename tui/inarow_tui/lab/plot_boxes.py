"""The two plots as panels: how training games end, and how beatable the learners are."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from textual.content import Content

from inarow import Player
from inarow_tui.lab.heatmap import side_colour
from inarow_tui.lab.plots import Band, percent, plot
from inarow_tui.lab.snapshot import GAME, History
from inarow_tui.terminal.look import Look
from inarow_tui.ui.text import Line

_RESULT_MARKS = "█░/"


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
