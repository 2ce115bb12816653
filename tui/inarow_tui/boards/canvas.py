"""A grid of coloured characters to draw on, which knows how it differs from the one before."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region

from inarow_tui.boards.shapes import SOLID, Sprite, cover

Ink = str | None
"""A colour as Rich spells it, or None for whatever lies behind the board."""


class Cell(NamedTuple):
    glyph: str = " "
    ink: Ink = None
    paper: Ink = None
    bold: bool = False

    @property
    def ground(self) -> Ink:
        """The colour that fills most of the cell."""
        return self.ink if cover(self.glyph) > 0.5 else self.paper


class Canvas:
    """Whatever falls outside it is clipped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [[Cell()] * width for _ in range(height)]

    def fill(self, area: Region, paper: Ink) -> None:
        x, y, width, height = area.clip(self.width, self.height)
        for row in self.rows[y : y + height]:
            row[x : x + width] = [Cell(" ", None, paper)] * width

    def paste(self, x: int, y: int, tile: "Canvas") -> None:
        """Copy another canvas here, with its corner at `x`, `y`."""
        left, right = max(0, x), min(self.width, x + tile.width)
        for at, cells in enumerate(tile.rows, y):
            if 0 <= at < self.height and left < right:
                self.rows[at][left:right] = cells[left - x : right - x]

    def is_blank(self, x: int, y: int) -> bool:
        """Whether a sign here would cover no text."""
        glyph = self.rows[y][x].glyph
        return glyph == " " or cover(glyph) > 0

    def lip(self, area: Region, paper: Ink) -> None:
        """Colour the lower half of the row above `area`, except behind text."""
        x, y, width, height = Region(area.x, area.y - 1, area.width, 1).clip(
            self.width, self.height
        )
        for row in self.rows[y : y + height]:
            for at, cell in enumerate(row[x : x + width], x):
                if cell.glyph in " ▄▀▝▘":
                    upper = cell.paper if cell.glyph in " ▄" else cell.ink
                    row[at] = Cell("▄", paper, upper)

    def write(self, x: int, y: int, text: str, ink: Ink, *, bold: bool = False) -> None:
        """Put text over the colours that are there."""
        if 0 <= y < self.height:
            row = self.rows[y]
            for at, glyph in enumerate(text, x):
                if 0 <= at < self.width:
                    paper = row[at].ground
                    # Text in the colour of its paper would vanish, so it is cut out instead.
                    row[at] = Cell(glyph, None if ink == paper else ink, paper, bold)

    def centre(self, area: Region, lines: Sequence[str], ink: Ink, *, bold: bool = False) -> None:
        for y, line in enumerate(lines, area.y + (area.height - len(lines)) // 2):
            self.write(area.x + (area.width - len(line) + 1) // 2, y, line, ink, bold=bold)

    def stamp(self, area: Region, sprite: Sprite, ink: Ink, texture: str = "") -> None:
        """Lay a sprite at the corner of `area`; with a `texture`, in that character alone."""
        left, top = area.offset
        for dx, dy, glyph, inverted, share in sprite:
            x, y = left + dx, top + dy
            if not (0 <= x < self.width and 0 <= y < self.height):
                continue
            row = self.rows[y]
            under = row[x].ground
            if texture:
                if share >= 0.5:
                    row[x] = Cell(texture, ink, under)
            elif glyph == SOLID or under == ink:
                row[x] = Cell(" ", None, ink)
            else:
                row[x] = Cell(glyph, under, ink) if inverted else Cell(glyph, ink, under)

    def corners(self, area: Region, glyphs: str, ink: Ink) -> None:
        """Four glyphs, in reading order, at the corners of `area`."""
        places = ((x, y) for y in (area.y, area.bottom - 1) for x in (area.x, area.right - 1))
        for (x, y), glyph in zip(places, glyphs, strict=True):
            self.write(x, y, glyph, ink)

    def frame(self, area: Region, glyphs: str, ink: Ink) -> None:
        """A box of four corners, then the horizontal and the vertical stroke."""
        for y in (area.y, area.bottom - 1):
            self.write(area.x, y, glyphs[4] * area.width, ink)
        for y in area.line_range:
            for x in (area.x, area.right - 1):
                self.write(x, y, glyphs[5], ink)
        self.corners(area, glyphs[:4], ink)

    def changes(self, old: "Canvas", columns: slice) -> Iterator[Region]:
        """For each row that differs within `columns`, its part of them up to the last change."""
        for y, (row, was) in enumerate(zip(self.rows, old.rows, strict=True)):
            now, before = row[columns], was[columns]
            if now != before:
                last = max(x for x, cell in enumerate(now) if cell != before[x])
                yield Region(0, y, last + 1, 1)

    def segments(self, y: int, columns: slice, base: Style, *, blocks: bool) -> list[Segment]:
        """A row in few segments, since each costs some 40 bytes on the wire.

        With `blocks`, a plain cell in the colour of the ink in use joins its run as a full block.
        """
        runs: list[tuple[list[str], Ink, Ink, bool]] = []
        for glyph, ink, paper, bold in self.rows[y][columns]:
            if runs:
                text, run_ink, run_paper, run_bold = runs[-1]
                blank = glyph == " "
                if paper == run_paper and (blank or (ink, bold) == (run_ink, run_bold)):
                    text.append(glyph)
                    continue
                if blocks and blank and paper == run_ink and paper is not None:
                    text.append(SOLID)
                    continue
                if paper == run_paper and set(text) == {" "}:
                    runs[-1] = ([*text, glyph], ink, paper, bold)
                    continue
            runs.append(([glyph], ink, paper, bold))
        return [Segment("".join(text), _style(base, *colours)) for text, *colours in runs]


@lru_cache(maxsize=1024)
def _style(base: Style, ink: Ink, paper: Ink, bold: bool) -> Style:
    # Only reverse video can use the backdrop as ink, or the terminal's text colour as paper.
    if paper is not None and (ink is None or paper == "default"):
        return base + Style(color=paper, bgcolor=ink, reverse=True, bold=bold or None)
    return base + Style(color=ink, bgcolor=paper, bold=bold or None)
