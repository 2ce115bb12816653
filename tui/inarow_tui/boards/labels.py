"""Words and signs on a cell: scores, threats, names, and brackets where a tint cannot be had."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from inarow_tui.boards.canvas import Canvas, Ink
from inarow_tui.boards.palette import Highlight, Pair, Palette
from inarow_tui.boards.spots import Spot

_HEAT_SIGNS = ("--", "-", "=", "+", "++")
_ASCII_SIGNS = str.maketrans("✗✓★", "?!*")
"""As in annotated games. An x would be taken for a mark."""
_BRACKETS = {
    Highlight.PLACE: "??",
    Highlight.LIT: "{}",
    Highlight.PLAYED: "{}",
    Highlight.BETTER: "{}",
    Highlight.POINTED: "><",
}


def plain(text: str) -> str:
    """Text in which each character fills one cell of a canvas."""
    return "".join(c if c.isprintable() and cell_len(c) == 1 else "?" for c in text.expandtabs(4))


def fitting(labels: Sequence[str], width: int, height: int) -> list[str]:
    """The lines of the first label that fits, or else of the last."""
    forms = [label.split("\n") for label in labels]
    fits = (form for form in forms if len(form) <= height and max(map(len, form)) <= width)
    return next(fits, forms[-1])


def has_label(spot: Spot, palette: Palette) -> bool:
    if spot.side is not None and spot.heat is None:
        return False
    signed = spot.heat is not None and not palette.heat
    return bool(spot.labels) and (spot.cursor or not spot.quiet or signed)


def write_label(
    canvas: Canvas, area: Region, spot: Spot, palette: Palette, sides: Pair, tinted: bool = True
) -> None:
    """The best move's label stands on a badge. Signs stand in for heat that has no colours.

    `tinted` says whether the cell shows its heat, where the palette has any.
    """
    hushed = spot.quiet and not spot.cursor and spot.heat is not None
    lines = [_HEAT_SIGNS[spot.heat or 0]] if hushed else fitting(spot.labels, *area.size)
    lines = [plain(line.translate(_ASCII_SIGNS) if palette.ascii else line) for line in lines]
    ink = _ink(spot, palette, sides, tinted)
    if spot.best and not hushed and not palette.heat:
        width, top = max(map(len, lines)), (area.height - len(lines)) // 2
        left = (area.width - width + 1) // 2
        canvas.fill(Region(area.x + left, area.y + top, width, len(lines)), ink)
    canvas.centre(area, lines, ink, bold=spot.best or spot.heat is None or bool(spot.highlight))


def _ink(spot: Spot, palette: Palette, sides: Pair, tinted: bool) -> Ink:
    if len(spot.threat) == 1 and spot.highlight is None and spot.heat is None:
        return sides[spot.threat[0]]
    if palette.heat and tinted:
        return palette.text
    if spot.highlight is Highlight.PLAYED or spot.heat in (0, 1):
        return palette.bad
    return palette.good if spot.highlight is Highlight.BETTER or spot.heat == 4 else palette.text


def draw_brackets(canvas: Canvas, area: Region, highlight: Highlight, palette: Palette) -> None:
    inks = {Highlight.PLAYED: palette.bad, Highlight.BETTER: palette.good}
    y = area.y + (area.height - 1) // 2
    for x, glyph in zip((area.x, area.right - 1), _BRACKETS[highlight], strict=True):
        if canvas.is_blank(x, y):
            canvas.write(x, y, glyph, inks.get(highlight, palette.accent), bold=True)
