"""A question over the screen, asked before something that cannot be undone."""

from collections.abc import Callable
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from inarow_tui.ui.button import Action
from inarow_tui.ui.keys import BACK, NO, YES
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import Line


class ConfirmScreen(Page):
    """Open it with `page.go`. It closes itself, and then calls `then` if the answer was yes."""

    BODY_CLASSES = "centred"
    AUTO_FOCUS = "#no"
    BINDINGS = [YES, replace(NO, action="back"), replace(BACK, show=False)]

    def __init__(
        self,
        question: str,
        then: Callable[[], object],
        detail: str = "",
        yes: str = "Yes",
        no: str = "No",
    ) -> None:
        super().__init__()
        self._question, self._then, self._detail = question, then, detail
        self._labels = yes, no

    def compose_body(self) -> ComposeResult:
        yes, no = self._labels
        with Vertical(classes="dialog"):
            yield Line(self._question, classes="prose strong")
            if self._detail:
                yield Line(self._detail, classes="prose muted")
            with Horizontal(classes="buttons"):
                yield Action(yes, "yes", key=YES)
                yield Action(no, "back", id="no", key=NO)

    def action_yes(self) -> None:
        if self.app.screen is self:
            self.action_back()
            self._then()
