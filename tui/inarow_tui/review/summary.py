"""A whole game at a glance: the box of accuracy and key moments, and the graph of the score."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.style import Style

from inarow import Player, Score
from inarow.coach.judgement import Judgement
from inarow_tui.players.seats import result_words
from inarow_tui.review.controller import ReviewController
from inarow_tui.study.analysis import own_sides, share_done
from inarow_tui.study.page import clickable
from inarow_tui.study.wording import topic, topic_tone
from inarow_tui.ui.text import EIGHTHS, ClickableText, Line, fit, meter, picked, spread


class SummaryBox(ClickableText):
    def __init__(self, controller: ReviewController) -> None:
        super().__init__(classes="box section")
        self.border_title = "Summary"
        self._controller = controller

    def describe(self, tokens: Sequence[Content]) -> None:
        self.show(lambda width: Content("\n").join(self._lines(tokens, width)))

    def _lines(self, tokens: Sequence[Content], width: int) -> list[Content]:
        controller = self._controller
        moments, own = controller.key_moments, own_sides(controller.record)
        lines = [fit(result_words(controller.record), width, "bold")]
        for side in sorted(Player, key=lambda side: side not in own):
            lines.append(self._player(side, tokens[side], width))
            lines += [self._key_moment(moment, width) for moment in moments if moment.side == side]
        if controller.review.pending():
            lines.append(meter(share_done(controller.review), width))
        return lines

    def _player(self, side: Player, token: Content, width: int) -> Content:
        controller = self._controller
        who = Content.assemble(token, " ", (controller.record.seats[side].name, "bold"))
        accuracy = controller.review.accuracy(side) if controller.ready else None
        if accuracy is None:
            return fit(who, width)
        figure = Content.styled(f" {accuracy:.0f}%", "bold")
        spelt_out = figure + Content.styled(" accurate", "$muted")
        return spread(who, spelt_out if width >= len(who) + len(spelt_out) else figure, width)

    def _key_moment(self, moment: Judgement, width: int) -> Content:
        controller = self._controller
        what = Content.assemble((f" {moment.ply:2}. ", "$muted"), topic(moment))
        sign = Content.styled(f" {moment.verdict.sign:2}", f"bold {topic_tone(moment)}")
        row = spread(what, sign, width) if moment.verdict.bad else fit(what, width)
        if controller.moment_number and controller.node.ply == moment.ply:
            row = Content.styled(row.plain, picked(self))
        return clickable(row, f"study({moment.ply})")


_DISTANT, _FADE = 0.35, 0.93


def _height(score: Score | None) -> float | None:
    """From -1 to 1. A proven win grows as it comes nearer, so that a solved game has a shape."""
    if score is None:
        return None
    return score.value * (_DISTANT + (1 - _DISTANT) * _FADE**score.plies if score.proven else 1)


class Graph(Line):
    @dataclass
    class Picked(Message):
        ply: int

    def __init__(self, ascii: bool) -> None:
        super().__init__()
        self._colours: Sequence[Style] = ()
        self._ascii = ascii
        self._values: Sequence[float | None] = ()

    def plot(
        self,
        scores: Sequence[Score | None],
        ply: int,
        marked: Collection[int],
        colours: Sequence[Style],
    ) -> None:
        """`scores` are the first player's, one for each ply from 0; None is not yet known."""
        self._values, self._colours = list(map(_height, scores)), colours
        self.show(lambda width: self._draw(width, ply, marked))

    def _plies(self, x: int) -> range:
        """The plies that a column stands for: several, or one that it shares."""
        count, width = len(self._values), max(1, self.size.width)
        first = x * count // width
        return range(first, max(first + 1, (x + 1) * count // width))

    def _draw(self, width: int, ply: int, marked: Collection[int]) -> Content:
        half = (self.size.height - 1) // 2
        columns = [self._plies(x) for x in range(width)]
        values = [self._values[plies[-1]] for plies in columns]
        above = [[self._cell(v, level, half, 0) for v in values] for level in reversed(range(half))]
        below = [[self._cell(v, level, half, 1) for v in values] for level in range(half)]
        axis: list[tuple[str, str | Style]] = [
            ("·" if value is None else "─", "$muted") for value in values
        ]
        signs = dict.fromkeys(marked, ("•", "$warning")) | {ply: ("┃", "bold $accent")}
        for at in sorted(signs, key=lambda at: at == ply):  # Two plies may share a column.
            if own := [x for x, plies in enumerate(columns) if at in plies]:
                axis[own[len(own) // 2]] = signs[at]
        return Content("\n").join(Content.assemble(*row) for row in [*above, axis, *below])

    def _cell(
        self, value: float | None, level: int, half: int, side: int
    ) -> tuple[str, str | Style]:
        """One cell of a bar, `level` cells away from the middle on that side."""
        if value is None:
            return " ", ""
        eighths = max(0, min(8, round(8 * ((-value if side else value) * half - level))))
        if self._ascii:
            eighths = 8 if eighths > 2 else 0
        if not eighths:
            return " ", ""
        if side and eighths < 8:  # Fonts have no blocks that hang from the top.
            return EIGHTHS[8 - eighths], self._colours[side] + Style(reverse=True)
        return EIGHTHS[eighths], self._colours[side]

    def on_click(self, event: events.Click) -> None:
        if self._values and (at := event.get_content_offset(self)) is not None:
            self.post_message(self.Picked(self._plies(at.x)[-1]))
