"""What each cell of a board shows, whatever shape its pieces have, and the labels on it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from inarow.game import Game, Move, Player
from inarow.score import Score
from inarow_tui.boards.canvas import Canvas, Ink
from inarow_tui.boards.palette import Highlight, Pair, Palette
from inarow_tui.boards.picture import Diagram, Picture, Place

TOKENS = "XO"
_BEST_FEW = 3
_FEW_MOVES = 9
"""Among this many moves or fewer, every proven score has its figure."""
_MANY_MOVES, _MOST_COLOURED = 81, 12
"""Among more moves than this, only a few good ones are coloured, even where all do as well."""
_HEAT_STEPS = (0.5, 0.2, 0.08, 0.03)
"""How far an estimate may fall short of the best, and still have each heat above the coldest."""
HEAT_SIGNS = ("--", "-", "=", "+", "++")
_ASCII_SIGNS = str.maketrans("✗✓★", "?!*")
"""The signs of annotated games are used, since an x would be taken for a mark."""
BRACKETS = {
    Highlight.PLACE: "??",
    Highlight.LIT: "{}",
    Highlight.PLAYED: "{}",
    Highlight.BETTER: "{}",
    Highlight.POINTED: "><",
}


class Spot(NamedTuple):
    side: Player | None = None
    text: str = ""
    """A plug-in's words, in place of a mark."""
    last: bool = False
    winning: bool = False
    flashing: bool = False
    """Whether the light that runs along a new winning line is here."""
    faded: bool = False
    open: bool = False
    """Whether it stands out as a place to play."""
    cursor: bool = False
    ghost: Player | None = None
    legend: str = ""
    """What to type for an empty cell, where nothing else is written in it."""
    number: int = 0
    """A stone's place in a line that is being shown."""
    highlight: Highlight | None = None
    heat: int | None = None
    """From 0 for a losing move to 4 for the best."""
    threat: tuple[Player, ...] = ()
    labels: tuple[str, ...] = ()
    """Ways to say the same thing, the fullest first."""
    quiet: bool = False
    """Whether the labels show only under the cursor."""
    best: bool = False


def spellings(score: Score) -> tuple[str, ...]:
    """An estimate always keeps its tilde."""
    full = str(score)
    if not score.proven:
        return full, full.removesuffix("%")
    if not score.value:
        return full, "="
    return full, full.replace(" ", "\n", 1), f"{full[0].upper()}{score.moves}"


def heat_of(score: Score, best: Score) -> int:
    if score.proven:
        return 4 if score.is_win else 0 if score.is_loss else 2
    return sum(best.value - score.value < step for step in _HEAT_STEPS)


def spots_of(
    game: Game,
    picture: Picture,
    diagram: Diagram,
    landing: Callable[[Move], Place | None],
    tokens: str,
) -> dict[Place, Spot]:
    """The stones and the overlays. The cursor, the ghost and the winning line are a board's own."""
    spots = {
        place: Spot(side, diagram.texts.get(place, "")) for place, side in diagram.owners.items()
    }
    if picture.draft is None and (last := diagram.last_cell(picture.last_move)):
        spots[last] = spots[last]._replace(last=True)
    if picture.place or picture.lit or picture.threats or picture.pointed or picture.numbers:
        _mark_cells(spots, picture, {game.format_cell(*place): place for place in spots}, tokens)
    _mark_scores(spots, picture.scores, landing)
    for move, highlight, sign, word in (
        (picture.played, Highlight.PLAYED, "✗", "played"),
        (picture.better, Highlight.BETTER, "✓", "better"),
        (picture.hint, Highlight.BETTER, "★", "hint"),
    ):
        if move is not None and (place := landing(move)):
            score = picture.scores.get(move)
            figures = spellings(score) if score else (word,)
            labels = [f"{sign}{gap}{figure}" for figure in figures for gap in (" ", "\n")]
            if move == picture.hint:
                labels = [*figures]
            spots[place] = spots[place]._replace(
                highlight=highlight, labels=(*labels, sign), threat=(), quiet=False, best=False
            )
    return spots


def _mark_cells(
    spots: dict[Place, Spot], picture: Picture, places: Mapping[str, Place], tokens: str
) -> None:
    for highlight, names in (
        (Highlight.PLACE, picture.place),
        (Highlight.LIT, picture.lit),
        (Highlight.POINTED, [picture.pointed or ""]),
    ):
        for name in filter(places.__contains__, names):
            labels = () if highlight is Highlight.PLACE else (name, name.rpartition(",")[2], " ")
            spots[places[name]] = spots[places[name]]._replace(highlight=highlight, labels=labels)
    for name in picture.numbers.keys() & places.keys():
        spots[places[name]] = spots[places[name]]._replace(number=picture.numbers[name])
    for threat in picture.threats:
        if place := places.get(threat.cell):
            sides = tuple(sorted({*spots[place].threat, threat.side}))
            whose = "".join(tokens[side] for side in sides)
            row = "" if threat.odd is None else "odd" if threat.odd else "even"
            forms = [f"{whose} {row}", whose + row, f"{whose} {row[0]}"] if row else [f"{whose}!"]
            spots[place] = spots[place]._replace(threat=sides, labels=(*forms, whose))


def _mark_scores(
    spots: dict[Place, Spot], scores: Mapping[Move, Score], landing: Callable[[Move], Place | None]
) -> None:
    ranked = sorted(scores, key=lambda move: scores[move].rank, reverse=True)
    is_crowded, figures = len(ranked) > _MANY_MOVES, set[Place]()
    for rank, move in enumerate(ranked):
        if (place := landing(move)) is None:
            continue
        score, best, spot = scores[move], scores[ranked[0]], spots[place]
        heat = heat_of(score, best)
        if not is_crowded or (heat > 2 and rank < _MOST_COLOURED):
            spot = spot._replace(heat=heat)
        shown = rank < _BEST_FEW or (score.proven and len(ranked) <= _FEW_MOVES)
        if is_crowded and shown:  # Two figures side by side would run together.
            column, row = place
            shown = figures.isdisjoint([(column - 1, row), (column + 1, row)])
            if shown:
                figures.add(place)
        if not spot.threat and (shown or not spot.labels):
            spot = spot._replace(labels=spellings(score), quiet=not shown, best=not score < best)
        spots[place] = spot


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
    lines = [HEAT_SIGNS[spot.heat or 0]] if hushed else fitting(spot.labels, *area.size)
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
    for x, glyph in zip((area.x, area.right - 1), BRACKETS[highlight], strict=True):
        if canvas.is_blank(x, y):
            canvas.write(x, y, glyph, inks.get(highlight, palette.accent), bold=True)
