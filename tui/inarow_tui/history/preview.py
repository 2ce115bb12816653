"""The panel beside the list: the selected game's last position, and how it went."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from inarow import InarowError
from inarow.wording import plural
from inarow_saves import Record
from inarow_tui.boards import MiniBoard
from inarow_tui.history.controller import Accuracy
from inarow_tui.history.game_table import result_style
from inarow_tui.history.wording import day, game_title, how_it_ended, time_taken
from inarow_tui.players.seats import result_words
from inarow_tui.ui.text import Line, fit, meter, spread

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
            self._board.show(match.game, match.state, match.moves[-1] if match.moves else None)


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
