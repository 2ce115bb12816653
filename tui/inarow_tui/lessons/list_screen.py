"""The list of lessons, with what is done."""

from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow.coach.lessons import Lesson, all_lessons
from inarow_saves.lessons import LessonProgress, load_progress, next_lesson
from inarow_tui.boards import MiniBoard
from inarow_tui.lessons.screen import ABOUT, dots, open_lesson
from inarow_tui.ui import keys
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import HeadedRows, Rows
from inarow_tui.ui.text import Line, spread


class LessonsScreen(Page):
    BODY_CLASSES = "centred"
    FITS_NARROW = True
    BINDINGS = [keys.HELP, keys.BACK]

    def __init__(self) -> None:
        super().__init__()
        self._lessons, self._progress = all_lessons(), load_progress(self.app.store)
        self._rows = HeadedRows(self._row, does="take that lesson").add_class("box")
        self._board, self._summary = MiniBoard(), Line(id="summary", classes="prose")
        self._preview = Vertical(self._board, self._summary, id="preview", classes="box")

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._rows, self._preview, classes="stage previewed")

    def heading(self) -> tuple[str, str]:
        return "Lessons", ""

    def about(self) -> tuple[str, str]:
        return "Lessons", ABOUT

    def on_mount(self) -> None:
        self._list(to_next=True)

    def on_screen_resume(self) -> None:
        before, self._progress = self._progress, load_progress(self.app.store)
        done_more = next_lesson(before) != next_lesson(self._progress)
        self._list(to_next=done_more)
        self._rows.focus()

    def _list(self, to_next: bool) -> None:
        following = next_lesson(self._progress)
        lines: list[Lesson | str] = []
        for heading, lessons in groupby(self._lessons, lambda lesson: lesson.heading):
            lines += [""] * bool(lines) + [heading, *lessons]
        self._rows.list_lines(lines, lines.index(following) if following and to_next else None)
        done = sum(bool(self._progress_in(lesson).finished) for lesson in self._lessons)
        self._rows.border_title = Content(f"{done} of {len(self._lessons)} done")
        self.on_rows_moved()
        self.say_how_to_start()

    def _row(self, lesson: Lesson, width: int) -> Content:
        left = Content(f"   {lesson.title}")
        progress, steps = self._progress_in(lesson), len(lesson.steps)
        if progress.finished:
            return spread(left, Content.styled("✓ done ", "$success"), width)
        return spread(left, dots(progress.next_step(steps), steps) + " ", width)

    def _progress_in(self, lesson: Lesson) -> LessonProgress:
        return self._progress.get(lesson.id, LessonProgress())

    def on_rows_moved(self) -> None:
        if (lesson := self._rows.entry) is None:
            return
        match = lesson.match(-1)
        self._board.show(match.game, match.state, match.last_move)
        self._preview.border_title = Content(lesson.title)
        self._summary.show(lesson.summary)

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if isinstance(lesson := self._rows.lines[event.index], Lesson):
            open_lesson(self, lesson)
