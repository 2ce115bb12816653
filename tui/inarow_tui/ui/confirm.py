"""A question over the screen, asked before something that cannot be undone."""

from collections.abc import Callable
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from inarow.wording import plural
from inarow_saves.annotations import unsaved_games
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.dialog import Dialog
from inarow_tui.ui.form import Action
from inarow_tui.ui.keys import BACK, NO, YES
from inarow_tui.ui.text import Line


class ConfirmScreen(Dialog):
    """Open it with `page.go`. It closes itself, and then calls `then` if the answer was yes."""

    FITS_NARROW = True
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
        self.close_then(self._then)


def costs_of_quitting(app: BaseApp) -> list[str]:
    """A sentence or two for each thing that would be lost. Saving is first tried once more."""
    costs, backlog = [], app.store.backlog
    if app.visit and app.visit.lobby.playing:
        costs.append("Your live game goes on without you, and you may lose it.")
    backlog.flush()
    if count := len(unsaved_games(app.store)):
        costs.append(
            f"{plural(count, 'game')} could not be saved, and will be printed as you quit, "
            "for you to copy."
        )
    elif backlog.problem:
        costs.append("Your latest changes could not be saved.")
    return costs


class QuitScreen(ConfirmScreen):
    TOO_SMALL_ADVICE = "Quitting now may lose a game.\nEnlarge it, or Ctrl+Q again quits."

    def __init__(self, costs: list[str]) -> None:
        super().__init__("Quit now?", self.app.exit, "\n\n".join(costs), yes="Quit", no="Stay")
