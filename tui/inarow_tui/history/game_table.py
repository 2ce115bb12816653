"""The lines of the table of past games."""

from textual.content import Content

from inarow_saves import Record
from inarow_tui.history.wording import day, game_title
from inarow_tui.players.seats import is_person, result_words
from inarow_tui.ui.text import fit

_DATE, _GAME, _MOVES, _GAP = 10, 25, 5, 2
_ROOMY = 96


def _columns(cells: tuple[str | Content, ...], width: int) -> Content:
    """A narrow table goes without the count of moves."""
    result, moves = (22, _GAP + _MOVES) if width >= _ROOMY else (14, 0)
    players = width - 2 - 3 * _GAP - _DATE - _GAME - result - moves
    left = Content(" " * _GAP).join(map(fit, cells, (_DATE, _GAME, players, result)))
    return (left + fit(cells[-1], moves, right=True)).pad_left(1)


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
