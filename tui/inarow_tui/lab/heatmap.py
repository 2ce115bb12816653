"""One learner's percentages on one board, as nine tiles that glow with their chance."""

from textual.color import Color
from textual.content import Content

from inarow import Player
from inarow_tui.boards.palette import palette_for
from inarow_tui.lab.snapshot import GAME, Snapshot
from inarow_tui.terminal.look import Look
from inarow_tui.ui.text import Line, fit

_HOTTEST = 0.8
"""How much of the side's colour a certain move gets."""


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

    def look_at(self, snapshot: Snapshot) -> None:
        self.show(lambda width: self._draw(snapshot, width))

    def _draw(self, snapshot: Snapshot, width: int) -> Content:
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

    def _tile(self, snapshot: Snapshot, cell: int, wide: int, tall: int) -> list[Content]:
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
