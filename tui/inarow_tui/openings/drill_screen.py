"""Drilling the openings: the user plays one side of a line, and is told the why of each move."""

from textual.content import Content
from textual.widget import Widget

from inarow.coach.verdict import Grade
from inarow.wording import plural
from inarow_tui import routes
from inarow_tui.openings.session import OpeningSession
from inarow_tui.study.exercise import Stage
from inarow_tui.study.exercise_screen import ExerciseScreen, badge
from inarow_tui.study.keys import GO_ON, SCROLL
from inarow_tui.study.page import key_offer
from inarow_tui.study.wording import result_marks
from inarow_tui.ui import keys
from inarow_tui.ui.text import Line

ABOUT = (
    "The repertoire has one proven move for each position: a win where there is one, and else a "
    "draw or the longest defence. You play it from the first move, and the other side leads you "
    "to the positions that are due.\n\n"
    "New positions come in the order in which you are likely to meet them. One that you remember "
    "returns after longer and longer, and one that you miss returns tomorrow. Another move that "
    "is as good costs nothing.\n\n"
    "A review says where you left the winning line, and can add that position."
)


class DrillScreen(ExerciseScreen[OpeningSession]):
    BINDINGS = [GO_ON, keys.HINT, keys.BOARD, keys.THREATS, *SCROLL, keys.HELP, keys.BACK]

    def __init__(self, session: OpeningSession) -> None:
        super().__init__(session)
        self._standing = Line(id="standing", classes="box")
        self._standing.border_title = "This drill"

    def panels(self) -> list[Widget]:
        return [self._standing, *super().panels()]

    def heading(self) -> tuple[str, str]:
        return "Openings", self.board.game.title

    def about(self) -> tuple[str, str]:
        return "Openings", ABOUT

    def show(self) -> None:
        super().show()
        left = len(self.session.waiting)
        words = Content.styled(f"{plural(left, 'position')} to go" if left else "Done", "$muted")
        self._standing.show(words + "\n" + result_marks(self.session.results))

    def question(self) -> list[Content]:
        exercise, turns = self.exercise, self.session.judge.turns
        why = Content(turns[exercise.found - 1].why if exercise.found else "")
        if exercise.stage is Stage.WAITING:
            return [why]
        is_new = turns[exercise.found].key not in self.session.study.cards
        task = "This position is new. Try a move." if is_new else "Play your move."
        last = Content("That was right. ") + why if exercise.grade is Grade.RIGHT else Content()
        return [last.stylize("$muted"), Content.styled(task, "bold")]

    def conclusion(self) -> list[Content]:
        onward = "goes on." if self.session.waiting else "ends the drill."
        return [
            Content(self.session.judge.turns[-1].why),
            key_offer(self, GO_ON, onward),
        ]

    def coach_title(self) -> tuple[str, str]:
        if self.exercise.stage is Stage.SOLVED:
            return "End of the line", "$success"
        if self.exercise.grade is Grade.SLOWER:
            return "Also good", "$warning"
        return super().coach_title()

    def status(self) -> Content:
        if self.exercise.grade is Grade.SLOWER:
            return badge("Good", "$warning", "But it is not the move of the repertoire.")
        return super().status()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "board":
            return self.exercise.stage is Stage.SOLVED
        return super().check_action(action, parameters)

    def action_board(self) -> None:
        routes.open_board(self, self.exercise.match)
