"""The screen on which puzzles are solved, and what it says."""

from dataclasses import replace

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from inarow.coach.exercise import Aim
from inarow.coach.puzzle_advice import moral
from inarow.coach.puzzles import Goal, Puzzle
from inarow.coach.remark import Motif
from inarow.coach.verdict import Grade
from inarow.wording import plural
from inarow_saves.puzzles import Mode
from inarow_tui import routes
from inarow_tui.puzzles.daily import share_line
from inarow_tui.puzzles.session import MistakeJudge, PuzzleSession
from inarow_tui.study.exercise import Stage
from inarow_tui.study.exercise_screen import ExerciseScreen, badge
from inarow_tui.study.keys import GO_ON, SCROLL, SHOW_LINE
from inarow_tui.study.page import key_offer
from inarow_tui.study.wording import fault, result_marks, review_words
from inarow_tui.ui import keys
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.confirm import ConfirmScreen
from inarow_tui.ui.page import copy
from inarow_tui.ui.text import Line

MODES = {
    Mode.DAILY: "Today's puzzle",
    Mode.RATED: "Rated",
    Mode.STREAK: "Streak",
    Mode.RUSH: "Rush",
    Mode.MISTAKES: "Your mistakes",
}
ABOUT = (
    "Either you win within the moves stated, or you find the only move that does not lose, and "
    "that is proven. A slower win costs nothing: take it back, and look for the faster way. A "
    "puzzle that asks for the best move rests on a deep search, and says so.\n\n"
    "A wrong move is a miss, and so is seeing the solution or the last of a hint's three steps. "
    "A rated puzzle that is solved after a smaller hint earns half a point.\n\n"
    "Your own mistakes come from the reviews of your games. One that you solve returns after "
    "longer and longer, and one that you miss returns tomorrow."
)
_SOLUTION = replace(
    SHOW_LINE, action="solution", description="solution", tooltip="give up, and see the solution"
)
_SHARE = replace(keys.COPY, description="share", tooltip="copy the daily puzzle's line")


class PuzzleScreen(ExerciseScreen[PuzzleSession]):
    BINDINGS = [
        GO_ON,
        keys.HINT,
        _SOLUTION,
        Binding("n", "next_exercise", "next", id="puzzles.next", tooltip="the next puzzle"),
        _SHARE,
        keys.BOARD,
        keys.THREATS,
        *SCROLL,
        keys.HELP,
        keys.BACK,
    ]

    def __init__(self, session: PuzzleSession) -> None:
        super().__init__(session)
        self._standing = Line(id="standing", classes="box")
        title = session.theme.label if session.theme else MODES[session.mode]
        self._standing.border_title = Content(title)

    def panels(self) -> list[Widget]:
        return [self._standing, *super().panels()]

    def heading(self) -> tuple[str, str]:
        return "Puzzles", self.board.game.title

    def about(self) -> tuple[str, str]:
        return "Puzzles", ABOUT

    def show(self) -> None:
        super().show()
        self._standing.show(_standing(self.session))

    def question(self) -> list[Content]:
        judge, found = self.session.judge, self.exercise.found
        if isinstance(judge, MistakeJudge):
            played = f"Against {judge.mistake.opponent} you played {judge.played} here."
            task = f"Find the {judge.best}." if judge.aim is Aim.WIN else "Find a better move."
            return [Content.assemble((played, "$muted"), "\n", (task, "bold"))]
        return [task_words(judge.puzzle, found)]

    def why_wrong(self) -> list[Content]:
        judge, feedback = self.session.judge, self.exercise.feedback
        assert feedback
        if feedback.grade is Grade.SLOWER:
            return [Content("That wins too, but there is a faster way. It costs you nothing.")]
        if feedback.advice:
            return [Content(feedback.advice)]
        if feedback.judgement and isinstance(judge, MistakeJudge):
            return [Content(fault(feedback.judgement, judge.aim))]
        return [Content.styled("Looking for the answer to it…", "$muted")]

    def conclusion(self) -> list[Content]:
        """The themes and the rating would be hints, so they wait until the end."""
        judge, go_on = self.session.judge, super().conclusion()
        if isinstance(judge, MistakeJudge):
            won = "You won it." if judge.aim is Aim.WIN else "You found it."
            shown = "The better move is on the board."
            idea = review_words(judge.played, judge.idea)
            return [idea or Content(shown if self.exercise.gave_up else won), *go_on]
        puzzle = judge.puzzle
        idea = Content(moral(puzzle))
        if line := self._line_to_share():
            offer = key_offer(self, _SHARE, "copies this line.")
            return [Content.styled(line, "bold") + "\n" + offer, idea]  # A long idea would hide it.
        themes = ". ".join(theme.label for theme in puzzle.themes)
        facts = f"{themes}. Rated {puzzle.rating}, {puzzle.grade}."
        return [idea, Content.styled(facts, "$muted"), *go_on]

    def status(self) -> Content:
        if self.exercise.stage is Stage.SOLVED and not self.exercise.gave_up:
            return badge("Right", "$success", "The puzzle is solved.")
        return super().status()

    def _line_to_share(self) -> str:
        session, puzzle = self.session, self.session.puzzle
        if session.mode is Mode.DAILY and puzzle and session.attempt.found == puzzle.moves:
            return share_line(puzzle, session.attempt)
        return ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_exercise":
            return self.session.may_go_on
        if action == "copy":
            return bool(self._line_to_share())
        return super().check_action(action, parameters)

    def action_next_exercise(self) -> None:
        if self.session.may_go_on:
            super().action_next_exercise()
        else:
            self.finish()

    def action_board(self) -> None:
        if self.session.attempt.solved is None and self.session.mode is not Mode.THEME:
            detail = "It shows the answer, so this puzzle counts as missed."
            self.go(
                ConfirmScreen("Open the analysis board?", self._analyse, detail, "Open", "Stay")
            )
        else:
            self._analyse()

    def _analyse(self) -> None:
        if self.exercise.stage is not Stage.SOLVED:
            self.exercise.give_away()
        routes.open_board(self, self.session.judge.start)

    def action_copy(self) -> None:
        copy(self, self._line_to_share(), "the line")


def task_words(puzzle: Puzzle, found: int) -> Content:
    if puzzle.goal is Goal.BEST:
        basis = "\nThat rests on a deep search, and is not proven."
        return Content.assemble(("Find the best move by far.", "bold"), (basis, "$muted"))
    if puzzle.goal is Goal.SAVE:
        again = "You are not safe yet. " if found else ""
        soon = " soon" * puzzle.match().game.kit.puzzles_branch
        return Content.styled(f"{again}Find the only move that does not{soon} lose.", "bold")
    left = f" {puzzle.moves - found} to go." if found else ""
    return Content.assemble((f"Win in {plural(puzzle.moves, 'move')}.", "bold"), left)


def _standing(session: PuzzleSession) -> Content:
    """What is at stake in this mode, and the latest results."""
    if session.mode is Mode.STREAK:
        running, longest = session.streaks
        ended = session.ended_streak
        now = f"Streak {running}" if ended is None else f"Streak ended at {ended}"
        line = Content.assemble((now, "bold"), (f"  best {longest}", "$muted"))
    elif session.mode is Mode.MISTAKES:
        line = Content.styled(f"{session.mistakes_left or 'No'} more due today", "$muted")
    elif session.mode is Mode.RATED:
        line = Content.assemble(("Your rating ", "$muted"), (str(session.rating), "bold"), " ")
        if session.gain:
            line += Content.styled(
                f"{session.gain:+}", "$success" if session.gain > 0 else "$error"
            )
        elif not session.attempt.rated_at:
            line += Content.styled("(seen before)", "$muted")
    else:
        when = session.attempt.day if session.mode is Mode.DAILY else "Practice, not rated"
        line = Content.styled(str(when), "$muted")
    return line + "\n" + result_marks([bool(attempt.solved) for attempt in session.results])


def puzzle_screen(
    app: BaseApp, game: str, mode: Mode, theme: Motif | None = None, most: int | None = None
) -> PuzzleScreen | None:
    """None if there is no such puzzle. The run ends after `most` results."""
    lobby = app.visit.lobby if app.visit else None
    session = PuzzleSession(app.store, app.engine, game, mode, theme, lobby=lobby, most=most)
    return PuzzleScreen(session) if session.next() else None
