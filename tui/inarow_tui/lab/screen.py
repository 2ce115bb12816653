"""The learning lab: a board, two heat maps, the counts and two plots."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from inarow import Player
from inarow_tui.boards import Picture, board_for
from inarow_tui.lab import keys
from inarow_tui.lab import wording as words
from inarow_tui.lab.controller import LabController, LabMode
from inarow_tui.lab.forms import (
    Folders,
    LabOptionsScreen,
    LoadScreen,
    Places,
    SaveScreen,
    StoredBrains,
)
from inarow_tui.lab.plots import HeatMap, ResultsPlot, RiskPlot
from inarow_tui.lab.tour_screen import TourScreen
from inarow_tui.lab.training import GAME
from inarow_tui.ui.form import Action, Choice
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import Line


class LabScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [*keys.BINDINGS]

    def __init__(self) -> None:
        super().__init__()
        self.lab = LabController(self.app.store, self.app.engine)
        self.board = board_for(GAME, self.app.look)
        self.board.choose = lambda move: self.lab.play(int(move))
        self._places: Places = StoredBrains(self.app.store) if self.app.visit else Folders()
        self._maps = [HeatMap(side, self.app.look) for side in Player]
        self._counts = Line(id="counts", classes="box")
        self._counts.border_title = "Games"
        self._results, self._risks = ResultsPlot(self.app.look), RiskPlot(self.app.look)
        self._partner = Choice("Train against", words.PARTNERS, self.lab.partner, label_width=14)
        self._tour = Action("Tour", "tour", primary=True, key=keys.TOUR)
        self._partner.can_focus = self._tour.can_focus = False  # The board keeps the keys.

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="stage"):
            yield Horizontal(self._partner, self._tour, id="partners")
            yield Horizontal(self.board, *self._maps, id="learners")
            yield Horizontal(self._counts, self._results, self._risks, id="figures")

    def on_mount(self) -> None:
        self.lab.on_change = self._show
        self.lab.enter(LabMode.PLAY)

    def on_screen_resume(self) -> None:
        self._show_partner()

    def _show_partner(self) -> None:
        self._partner.offer(words.PARTNERS, self.lab.partner)

    def on_unmount(self) -> None:
        self.lab.close()

    def heading(self) -> tuple[str, str]:
        return "Learning lab", words.settings(self.lab)

    def offers(self, action: str) -> bool:
        return self.lab.undoable if action == "undo" else action != "tour"  # It has a button.

    def _show(self) -> None:
        lab, match = self.lab, self.lab.match
        picture = Picture(match.state, match.last_move, lab.persons_turn)
        if picture != self.board.picture:
            self.board.show(picture)
        for heat_map, snapshot in zip(self._maps, lab.snapshots, strict=True):
            heat_map.look_at(snapshot)
        self._counts.show(lambda width: words.counts(lab, width, self._counts.size.height))
        self._results.look_at(lab.history, words.result_names(lab), lab.partner == "self")
        self._risks.look_at(lab.history.ends, list(lab.history.risks))
        self.say(*words.status(lab, self.app.keymap))
        self.show_title()
        self.app.report_store()

    def on_choice_changed(self) -> None:
        self.lab.change_partner(self._partner.value)

    def go(self, screen: Page, replace: bool = False) -> None:
        """Nothing trains behind another screen."""
        if self.lab.mode is not LabMode.PLAY:
            self.lab.enter(LabMode.PLAY)
        super().go(screen, replace)

    def action_train(self) -> None:
        self.lab.toggle_training()

    def action_exploit(self) -> None:
        self.lab.train_against_exploiter()
        self._show_partner()

    def action_tour(self) -> None:
        self.go(TourScreen())

    def action_slow(self) -> None:
        self.lab.toggle_slow()

    def action_beat(self) -> None:
        self.lab.show_how()

    def action_clear_board(self) -> None:
        self.lab.enter(LabMode.PLAY if self.lab.mode is LabMode.SHOW else self.lab.mode)

    def action_next_game(self) -> None:
        self.board.action_choose()

    def action_clear_counts(self) -> None:
        self.lab.clear_counts()

    def action_forget(self) -> None:
        self.lab.forget()

    def action_undo(self) -> None:
        self.lab.undo()

    def action_options(self) -> None:
        self.go(LabOptionsScreen(self.lab))

    def action_save(self) -> None:
        self.go(SaveScreen(self.lab, self._places))

    def action_load(self) -> None:
        self.go(LoadScreen(self.lab, self._places))

    def action_tree(self) -> None:
        from inarow_tui.lab.tree_screen import TreeScreen

        self.go(TreeScreen())

    def about(self) -> tuple[str, str]:
        return "The learning lab", words.about(self.app.keymap)
