"""Past games, the most recently played first."""

from textual.app import ComposeResult
from textual.content import Content

from inarow_saves import Record
from inarow_tui.play.seats import result_words
from inarow_tui.screens.match import open_match
from inarow_tui.screens.page import BACK, Page
from inarow_tui.widgets.rows import Rows
from inarow_tui.widgets.text import fit, plural

_MOST = 1000


class LibraryScreen(Page):
    BINDINGS = [BACK]

    def __init__(self) -> None:
        super().__init__()
        self._games: list[Record] = []
        self._rows = Rows(self._draw)

    def heading(self) -> tuple[str, str]:
        return "Past games", plural(len(self._games), "game")

    def compose_body(self) -> ComposeResult:
        yield self._rows

    def on_screen_resume(self) -> None:
        self._games = self.app.store.games(limit=_MOST)
        self._rows.fill(len(self._games))
        self.say("Enter opens a game." if self._games else "No games yet.", "$muted")

    def _draw(self, index: int, width: int) -> Content:
        record = self._games[index]
        return Content.assemble(
            fit(f" {record.date[:10]}", 13, "$muted"),
            fit(record.game, 12),
            fit(f"{record.first.name} v {record.second.name}", width - 46),
            fit(f" {result_words(record)}", 21),
        )

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        open_match(self, self._games[event.index])
