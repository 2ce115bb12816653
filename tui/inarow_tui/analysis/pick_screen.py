"""A question over the screen with a few answers, each of which is shown before it is chosen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from inarow_tui.ui.dialog import Dialog
from inarow_tui.ui.keys import BACK, CHOOSE
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line


class Answer(NamedTuple):
    label: str
    preview: Content
    then: Callable[[], None]


class PickScreen(Dialog):
    """It closes itself, and then does what the answer says."""

    BINDINGS = [BACK]

    def __init__(self, question: str, answers: Sequence[Answer]) -> None:
        super().__init__()
        self._question, self._answers = question, answers
        self._rows = Rows(lambda index, _: Content(f" {answers[index].label}"), does="choose it")
        self._preview = Line(answers[0].preview, id="preview")

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_subtitle = Content(f"{self.key(CHOOSE)} chooses")
            yield Line(self._question, classes="strong")
            yield self._rows
            yield self._preview

    def on_mount(self) -> None:
        self._rows.styles.height = len(self._answers)
        self._rows.fill(len(self._answers))

    def on_rows_moved(self, event: Rows.Moved) -> None:
        self._preview.show(self._answers[event.index].preview)

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        self.close_then(self._answers[event.index].then)
