"""How past games are drawn: a row for each, and a preview of the one that is selected."""

from collections.abc import Mapping
from textwrap import shorten

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from inarow import InarowError
from inarow.wording import plural
from inarow_saves import Record
from inarow_tui.boards import MiniBoard
from inarow_tui.history.controller import Accuracy
from inarow_tui.history.wording import day, game_title, how_it_ended, time_taken
from inarow_tui.players.seats import is_person, result_words
from inarow_tui.ui.text import Line, fit, meter, spread

_GAP = 2
_FIGURES = ("Moves", "Time", "Accuracy")
_LAYOUTS = {
    112: {"Date": 10, "Game": 25, "Players": 0, "Result": 18, "Moves": 5, "Time": 7, "Accuracy": 9},
    86: {"Date": 10, "Game": 20, "Players": 0, "Result": 14, "Time": 7, "Accuracy": 9},
    62: {"Date": 10, "Game": 13, "Players": 0, "Result": 14},
    0: {"Game": 13, "Players": 0, "Result": 13},
}
"""From each width on, the columns and their widths. The players take what is left."""


def _widths(width: int) -> dict[str, int]:
    widths = _LAYOUTS[max((least for least in _LAYOUTS if least <= width), default=0)]
    return widths | {"Players": width - sum(widths.values()) - _GAP * len(widths)}


def _line(cells: Mapping[str, str | Content], widths: dict[str, int]) -> Content:
    fitted = (fit(cells[name], width, right=name in _FIGURES) for name, width in widths.items())
    return Content(" " * _GAP).join(fitted).pad_left(1)


def headings(width: int) -> Content:
    widths = _widths(width)
    return _line({name: name for name in widths}, widths).stylize("bold $muted")


def game_row(record: Record | None, accuracy: Accuracy | None, width: int) -> Content:
    if record is None:
        return Content.styled(" This game cannot be read.", "$muted")
    widths, title = _widths(width), game_title(record.game)
    whole_words = shorten(title, widths["Game"], placeholder="…", break_on_hyphens=False)
    first, second = (seat.name or "?" for seat in record.seats)
    percents = ("" if percent is None else f"{percent:.0f}%" for percent in accuracy or ())
    cells: dict[str, str | Content] = {
        "Date": Content.styled(day(record), "$muted"),
        "Game": title if whole_words == "…" else whole_words,
        "Players": Content.assemble(first, (" v ", "$muted"), second),
        "Result": Content.styled(result_words(record), result_style(record)),
        "Moves": Content.styled(str(len(record.moves)), "$muted"),
        "Time": Content.styled(time_taken(record), "$muted"),
        "Accuracy": " ".join(percent.rjust(4) for percent in percents),
    }
    return _line(cells, widths)


def stacked_row(record: Record, width: int) -> Content:
    """Two lines, for a phone."""
    first, second = (seat.name or "?" for seat in record.seats)
    players = Content.assemble(" ", first, (" v ", "$muted"), second)
    result = Content(result_words(record)).truncate(width // 2, ellipsis=True)
    top = spread(players, result.stylize(result_style(record)).pad_left(1), width)
    below = spread(Content(f" {game_title(record.game)}"), Content(f" {day(record)}"), width)
    return top + "\n" + below.stylize("$muted")


def result_style(record: Record) -> str:
    """Green or red only where one person faced an agent."""
    if not record.finished:
        return "$warning"
    first, second = map(is_person, record.seats)
    if first == second or record.winner is None:
        return ""
    return "$success" if is_person(record.seats[record.winner]) else "$error"


_ROOMY = 34


class Preview(Vertical):
    def __init__(self) -> None:
        super().__init__(classes="box")
        self._board, self._facts = MiniBoard(), Line()

    def compose(self) -> ComposeResult:
        yield from (self._board, self._facts)

    def show(self, record: Record | None, accuracy: Accuracy | None) -> None:
        title, date = (game_title(record.game), day(record)) if record else ("", "")
        if (title, date) != (self.border_title, self.border_subtitle):
            self.border_title, self.border_subtitle = Content(title), Content(date)
        if record is None:
            self._board.show(None)
            self._facts.show("")
            return
        self._facts.show(lambda width: _facts(record, accuracy, width))
        try:
            match = record.match()
        except InarowError:  # Its plug-in is gone.
            self._board.show(None)
        else:
            self._board.show(match.game, match.state, match.last_move)


def _facts(record: Record, accuracy: Accuracy | None, width: int) -> Content:
    moves = plural(len(record.moves), "move")
    if taken := time_taken(record):
        moves += f" in {taken}"
    notes = [f"{record.control} clock" if record.control else "No clock"]
    if record.assisted:
        notes.append("assisted")
    elif record.rated:
        notes.append("rated")
    lines = [
        Content.styled(result_words(record), f"bold {result_style(record)}"),
        Content.styled(how_it_ended(record), "$muted"),
        Content(moves),
        Content(" · ".join(notes)),
    ]
    if accuracy is None:
        lines.append(Content.styled("Not reviewed yet", "$muted"))
    else:
        for seat, percent in zip(record.seats, accuracy, strict=True):
            if percent is not None:
                lines.append(_accuracy_line(seat.name or "?", percent, width))
    return Content("\n").join(fit(line, width) for line in lines)


def _accuracy_line(name: str, percent: float, width: int) -> Content:
    figure = fit(f"{percent:.0f}%", 5, "bold", right=True) + Content.styled(" accurate", "$muted")
    if width >= _ROOMY:
        figure = meter(percent / 100, width // 3) + figure
    return spread(Content(name), figure, width)
