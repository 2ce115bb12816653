"""Scores and hints, written on the board at their moves."""

from textual.geometry import Region

from inarow.game import Move
from inarow.score import Score
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.palette import Palette
from inarow_tui.boards.picture import Picture


def spell(score: Score, width: int, height: int) -> list[str]:
    """The fullest lines that say `score` in this space. An estimate always keeps its tilde."""
    full = str(score)
    if not score.proven:
        forms = [[full], [full.removesuffix("%")]]
    elif not score.value:
        forms = [[full], ["="]]
    else:
        forms = [[full], full.split(" ", 1), [f"{full[0].upper()}{score.moves}"]]
    # Two lines need a third to spare, or they run into the scores above and below.
    rows = max(1, height - 1)
    fitting = (form for form in forms if len(form) <= rows and max(map(len, form)) <= width)
    return next(fitting, forms[-1])


def label(canvas: Canvas, area: Region, picture: Picture, move: Move, palette: Palette) -> bool:
    """Write the move's score or hint, if it has one. The best and the hinted stand on a badge."""
    score, hinted = picture.scores.get(move), move == picture.hint
    if score is not None:
        lines = spell(score, *area.size)
        ink = palette.good if score.is_win else palette.bad if score.is_loss else palette.text
        badge = hinted if picture.hint is not None else not score < max(picture.scores.values())
    elif hinted:
        lines, ink, badge = ["hint" if area.width >= 4 else "?"], palette.good, True
    else:
        return False
    if badge:
        longest = max(map(len, lines))
        width = min(longest + 2, area.width)
        left, top = (area.width - width + 1) // 2, (area.height - len(lines)) // 2
        area = Region(area.x + left, area.y + top, width, len(lines))
        canvas.fill(area, ink)
    canvas.centre(area, lines, ink, bold=badge)
    return True
