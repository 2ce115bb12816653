"""The tour's screen: a board, the learner's mind, its progress, and a guide."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow_tui.boards import Picture, board_for
from inarow_tui.lab.keys import NEXT_GAME, TRAIN
from inarow_tui.lab.plots import HeatMap, RiskPlot, percent
from inarow_tui.lab.tour import LEARNER, TourController, TourStep
from inarow_tui.lab.training import GAME
from inarow_tui.ui.form import Action
from inarow_tui.ui.keys import BACK, HELP
from inarow_tui.ui.page import Page
from inarow_tui.ui.text import FOCUSED, Line

_STEPS = {TourStep.BEAT: "Beat it", TourStep.TRAIN: "Train it", TourStep.TRY_AGAIN: "Try again"}
_TRAIN = replace(TRAIN, tooltip="train the learner")
_ABOUT = """\
Beat a learner that knows nothing, train it, and try again.

The middle panel shows how much it likes each cell. In training it picks cells in those \
proportions, and the plot shows how often the best possible opponent would then win. Against you \
it plays only its favourite.

This learner is the tour's own. The brains in your lab stay as they are."""


def guide(tour: TourController) -> tuple[str, str]:
    """What has happened or is to be done, and a few sentences on why."""
    outcome, games = tour.match.outcome, f"{tour.games:,} games"
    if tour.step is TourStep.TRAIN:
        return f"Training: {games} so far.", (
            "It plays the exploiter, an opponent that aims at its weakest spot. Moves that win or "
            "draw gain weight, and moves that lose give some up. Nobody tells it how to play."
        )
    if tour.step is TourStep.BEAT:
        if tour.person_won:
            return "You win.", "It was only guessing. Now give it a few seconds of practice."
        if outcome:
            return "It was lucky.", "It is only guessing, so play again. Or go on, and train it."
        return "Get three in a row. You are X.", (
            "This learner has never played. It likes every cell the same, as the middle panel "
            "shows, so it can only guess. Click a cell, or press its number."
        )
    risk = percent(tour.risks[-1][LEARNER])
    if tour.unbeatable:
        proof = (
            "You cannot win: it plays only its favourite moves, and every possible game has been "
            f"checked. The {risk} in the plot is for training, where it tries the others too."
        )
    else:
        proof = (
            f"It is not perfect. In training, the best opponent still beats it {risk} of the time."
        )
    if not outcome:
        return f"{games} later: try to beat it now.", proof
    result = "You win" if tour.person_won else "Draw" if outcome.winner is None else "It wins"
    return f"{result}. That is the tour.", f"{proof} Now train your own in the lab."


class TourScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [_TRAIN, replace(NEXT_GAME, tooltip="go on, after a game"), HELP, BACK]

    def __init__(self) -> None:
        super().__init__()
        self.tour = TourController(self.app.engine)
        self.board = board_for(GAME, self.app.look)
        self.board.choose = lambda move: self.tour.play(int(move))
        self._map = HeatMap(LEARNER, self.app.look)
        self._risk = RiskPlot(self.app.look, [LEARNER])
        self._steps, self._words = Line(), Line(id="guide-words")
        self._train = Action("Train it", "train", primary=True, key=_TRAIN)
        self._again = Action("Play again", "again")
        self._leave = Action("To the lab", "back", key=BACK)

    def heading(self) -> tuple[str, str]:
        return "Learning lab › Tour", f"step {self.tour.step} of {len(TourStep)}"

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="stage"):
            yield Horizontal(self.board, self._map, self._risk, id="learners")
            with Vertical(id="guide", classes="box"):
                yield from (self._steps, self._words)
                yield Horizontal(self._train, self._again, self._leave, classes="buttons")

    def on_mount(self) -> None:
        for button in (self._train, self._again, self._leave):
            button.can_focus = False  # The board keeps the keys.
        self.board.focus()
        self.tour.on_change = self._show
        self._show()

    def on_unmount(self) -> None:
        self.tour.close()

    def _show(self) -> None:
        tour, match = self.tour, self.tour.match
        picture = Picture(match.state, match.last_move, tour.persons_turn)
        if picture != self.board.picture:
            self.board.show(picture)
        self._map.look_at(tour.snapshot)
        self._risk.look_at(tour.ends, tour.risks)
        self._steps.show(Content.styled(" › ", "$muted").join(map(self._draw_step, TourStep)))
        lead, more = guide(tour)
        self._words.show(Content.assemble((lead, "bold"), "\n", more))
        over = tour.step is not TourStep.TRAIN and match.outcome is not None
        self._train.display = over and tour.step is TourStep.BEAT
        self._again.display = over and not (tour.step is TourStep.BEAT and tour.person_won)
        self._leave.display = over and tour.step is TourStep.TRY_AGAIN
        if tour.notice:
            self.say(tour.notice, "bold $warning")
        else:
            does = "plays again" if self._again.display else "trains it"
            self.say(f"{self.key(NEXT_GAME)} {does}." if over else "", "$muted")
        self.show_title()

    def _draw_step(self, step: TourStep) -> Content:
        if step < self.tour.step:
            return Content.assemble((" ✓", "$success"), (f" {_STEPS[step]} ", "$muted"))
        style = FOCUSED if step is self.tour.step else "$muted"
        return Content.styled(f" {step} {_STEPS[step]} ", style)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "train" or self.tour.step is TourStep.BEAT

    def action_train(self) -> None:
        self.tour.train()

    def action_again(self) -> None:
        self.tour.go_on()

    def action_next_game(self) -> None:
        self.board.action_choose()

    def about(self) -> tuple[str, str]:
        return "The tour", _ABOUT
