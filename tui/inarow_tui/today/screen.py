"""The day's plan. One key goes through it."""

from dataclasses import replace
from datetime import date, timedelta

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from inarow import load_game
from inarow.coach.lessons import lesson_by_id
from inarow.coach.puzzles import PUZZLE_GAMES
from inarow.wording import plural
from inarow_saves.progress.plan import Plan, Step, Task, steps_of, todays_plan
from inarow_saves.study_days import days_in_a_row, mark_studied, studied_days
from inarow_tui import routes
from inarow_tui.ui import keys
from inarow_tui.ui.form import Choice
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line, centre, fit, spread

_ABOUT = (
    "The plan takes about ten minutes: your mistakes and openings that are due, a few puzzles on "
    "the idea that costs you most, the next lesson, and a game at your level. Each leads back "
    "here, with the cursor on the next.\n\n"
    "What you do elsewhere in the app counts too. A day counts once its plan is finished, in any "
    "one game."
)
_NAMES = {
    Task.MISTAKES: "Your mistakes",
    Task.OPENINGS: "Openings",
    Task.PUZZLES: "Puzzles",
    Task.LESSON: "Lesson",
    Task.GAME: "A game",
}
_START = replace(keys.CHOOSE, description="start", tooltip="start that part of the plan")


def _detail(plan: Plan, step: Step) -> str:
    if step.task is Task.PUZZLES:
        return plan.theme.label + ", your weakest idea" * plan.is_weakest
    if step.task is Task.LESSON and plan.lesson:
        return lesson_by_id(plan.lesson).title
    if step.task is Task.GAME:
        return f"Against {plan.level.title()}"
    return "From your own games" if step.task is Task.MISTAKES else "Due and new positions"


def _week(days: set[str], today: date) -> list[Content]:
    week = [today - timedelta(back) for back in reversed(range(7))]
    names = Content("  ").join(
        Content.styled(f"{day:%a}"[:2], "bold" if day == today else "$muted") for day in week
    )
    marks = Content("  ").join(
        Content.styled(*(("● ", "$success") if day.isoformat() in days else ("○ ", "$muted")))
        for day in week
    )
    return [names, marks]


class TodayScreen(Page):
    BODY_CLASSES = "centred"
    FITS_NARROW = True
    BINDINGS = [_START, *keys.TURN_GAME, keys.HELP, keys.BACK]

    def __init__(self) -> None:
        super().__init__()
        self._plan = todays_plan(self.app.store, date.today())
        self._steps: list[Step] = []
        titles = {spec: load_game(spec).title for spec in PUZZLE_GAMES}
        self._game = Choice("", titles, self._plan.game, label_width=0)
        self._game.can_focus = False
        self._rows = Rows(self._row, does="start that part of the plan")
        self._rows.stacks = True
        self._run = Line(id="run", classes="box")

    def compose_body(self) -> ComposeResult:
        plan = Vertical(self._rows, id="plan", classes="box")
        plan.border_title = "Your plan, about ten minutes"
        yield Vertical(self._game, plan, self._run, id="today")

    def heading(self) -> tuple[str, str]:
        return "Today", f"{self._plan.day:%A} {self._plan.day.day} {self._plan.day:%B}"

    def about(self) -> tuple[str, str]:
        return "Today", _ABOUT

    def on_screen_resume(self) -> None:
        self._show(self._plan)  # One that was begun before midnight can still be finished.
        self.new_day()
        self._rows.focus()

    def new_day(self) -> None:
        if self._plan.day != date.today():
            self.on_choice_changed()

    def on_choice_changed(self) -> None:
        self._show(todays_plan(self.app.store, date.today(), self._game.value))

    def _show(self, plan: Plan) -> None:
        store = self.app.store
        self._plan, self._steps = plan, steps_of(store, plan)
        following = next((n for n, step in enumerate(self._steps) if step.left), None)
        if following is None:
            mark_studied(store, plan.day)
            self.say("Today's plan is done. There is a new one tomorrow.", "bold $success")
        else:
            by_key = f"{self.key(keys.CHOOSE)} starts the next part."
            self.say_how(by_key, "Tap a part to start it.")
        self._rows.fill(len(self._steps), following)
        days = studied_days(store)
        count = days_in_a_row(days, plan.day)
        run = f"{plural(count, 'day')} in a row" if count else "Finish the plan to begin a run"
        lines = [Content.styled(run, "bold"), Content(), *_week(days, plan.day)]
        self._run.show(lambda width: Content("\n").join(centre(line, width) for line in lines))
        self.show_title()

    def _row(self, index: int, width: int) -> Content:
        step = self._steps[index]
        mark = Content.styled(*((" ○ ", "$muted") if step.left else (" ✓ ", "$success")))
        name, detail = mark + fit(_NAMES[step.task], 15, "bold"), _detail(self._plan, step)
        whole = step.done + step.left
        count = f"{step.done} of {whole} " if whole > 1 else ""
        if self._rows.row_height > 1:
            return spread(name, Content.styled(count, "$muted"), width) + f"\n   {detail}"
        return spread(name + detail, Content.styled(count, "$muted"), width)

    def action_turn(self, by: int) -> None:
        self._game.action_turn(by)

    def action_choose(self) -> None:
        self._rows.action_choose()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        plan, step = self._plan, self._steps[event.index]
        if not step.left:
            self.say("That part is done.", "$success")
        elif step.task is Task.OPENINGS:
            routes.open_drill(self, plan.game, step.left, step.new)
        elif step.task is Task.LESSON and plan.lesson:
            routes.open_lesson(self, plan.lesson)
        elif step.task is Task.GAME:
            routes.play_level(self, plan.game, plan.level)
        else:
            theme = plan.theme if step.task is Task.PUZZLES else None
            routes.open_puzzle_run(self, plan.game, theme, step.left)
