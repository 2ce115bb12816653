"""The lines of the table of past games."""

from textual.content import Content

from inarow_saves import Record
from inarow_tui.play.seats import is_person, result_words
from inarow_tui.play.shelf import day, game_title
from inarow_tui.widgets.text import fit

_DATE, _MOVES, _GAP = 10, 5, 2
_ROOMY = 100


def _columns(cells: tuple[str | Content, ...], width: int) -> Content:
    game, result = (25, 22) if width >= _ROOMY else (14, 14)
    players = width - 2 - 4 * _GAP - _DATE - game - result - _MOVES
    left = map(fit, cells, (_DATE, game, players, result))
    return Content(" " * _GAP).join([*left, fit(cells[-1], _MOVES, right=True)]).pad_left(1)


def headings(width: int) -> Content:
    return _columns(("Date", "Game", "Players", "Result", "Moves"), width).stylize("bold $accent")


def game_row(record: Record | None, width: int) -> Content:
    if record is None:
        return Content.styled(" This game cannot be read.", "$muted")
    cells = (
        Content.styled(day(record), "$muted"),
        game_title(record.game),
        Content.assemble(record.first.name or "?", (" v ", "$muted"), record.second.name or "?"),
        Content.styled(result_words(record), _result_style(record)),
        Content.styled(str(len(record.moves)), "$muted"),
    )
    return _columns(cells, width)


def _result_style(record: Record) -> str:
    """Green or red only where one person faced an agent."""
    if not record.finished:
        return "$warning"
    first, second = map(is_person, record.seats)
    if first == second or record.result == "1/2-1/2":
        return ""
    return "$success" if first == (record.result == "1-0") else "$error"
