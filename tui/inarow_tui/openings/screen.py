"""The repertoire's first screen: the drills, and every position with its move."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow import Player
from inarow.coach.general import coach_for
from inarow.coach.openings import OPENING_GAMES, Opening
from inarow_saves.openings import NEW_A_DAY, OpeningStudy
from inarow_tui import routes
from inarow_tui.boards import MiniBoard
from inarow_tui.openings.drill_screen import ABOUT, DrillScreen
from inarow_tui.openings.session import OpeningSession
from inarow_tui.ui import keys
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import HeadedRows, Rows
from inarow_tui.ui.text import Line, spread


class _Drill(NamedTuple):
    label: str
    about: str
    among: Callable[[Opening], bool]


def _drills(sides: tuple[str, str]) -> list[_Drill]:
    first, second = sides
    return [
        _Drill("Today's drill", "What is due, and the likeliest new positions.", lambda _: True),
        _Drill(
            f"As {first}",
            f"A winning answer to everything that {second} can do.",
            lambda opening: opening.side is Player.FIRST,
        ),
        _Drill(
            f"As {second}",
            "Punish each wrong start, and hold out against the right one.",
            lambda opening: opening.side is Player.SECOND,
        ),
        _Drill("Traps", "The common ones, from both sides.", lambda opening: opening.is_trap),
    ]


def _moves(opening: Opening) -> str:
    match = opening.match()
    labels = map(coach_for(match.game).label, match.states, match.moves)
    return " ".join(labels) or ("A board" if match.start else "The first move")


class OpeningsScreen(Page):
    BODY_CLASSES = "centred"
    FITS_NARROW = True
    BINDINGS = [keys.HELP, keys.BACK]

    def __init__(self, game: str = OPENING_GAMES[0]) -> None:
        super().__init__()
        self._study = OpeningStudy(self.app.store, game, date.today())
        self._drills = _drills(self._study.repertoire.game.sides)
        self._rows = HeadedRows[_Drill | Opening](self._row, does="drill those positions")
        self._board, self._about = MiniBoard(), Line(id="about", classes="prose")

    def compose_body(self) -> ComposeResult:
        preview = Vertical(self._board, self._about, id="preview", classes="box")
        yield Horizontal(self._rows.add_class("box"), preview, classes="stage previewed")

    def heading(self) -> tuple[str, str]:
        return "Openings", self._study.repertoire.game.title

    def about(self) -> tuple[str, str]:
        return "Openings", ABOUT

    def on_screen_resume(self) -> None:
        self.new_day()
        self._rows.focus()

    def new_day(self) -> None:
        self._study = study = OpeningStudy(self.app.store, self._study.game, date.today())
        openings = study.repertoire.openings
        self._rows.list_lines([*self._drills, "", "Positions, likeliest first", *openings.values()])
        begun = len(study.cards.keys() & openings.keys())
        self._rows.border_title = Content(f"{begun} of {len(openings)} begun")
        self.on_rows_moved()
        self.say_how_to_start()

    def _row(self, entry: _Drill | Opening, width: int) -> Content:
        study = self._study
        if isinstance(entry, Opening):
            card = study.cards.get(entry.key)
            label = _moves(entry)
            note = "" if card is None else "due" if card.is_due(study.today) else "✓"
        else:
            openings = study.repertoire.openings
            due = sum(entry.among(openings[key]) for key in study.due())
            counts = [f"{due} due"] * bool(due) + [f"{study.new_left} new"] * bool(study.new_left)
            label, note = entry.label, ", ".join(counts) or "done for today"
        return spread(Content(f" {label}"), Content.styled(f" {note} ", "$muted"), width)

    def on_rows_moved(self) -> None:
        if (entry := self._rows.entry) is None:
            return
        if isinstance(entry, Opening):
            opening, about = entry, entry.why
        else:
            openings = self._study.repertoire.openings.values()
            opening = next(o for o in openings if entry.among(o) and len(o.position) > 6)
            about = entry.about
        match = opening.match()
        if isinstance(entry, Opening):
            match.play(opening.move)
        self._board.show(match.game, match.state, match.moves[-1])
        self._about.show(about)

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        entry, study = self._rows.lines[event.index], self._study
        if isinstance(entry, Opening):
            _open(self, OpeningSession(study, 0, lambda _: False, first=entry.key))
        elif isinstance(entry, _Drill):
            # Whoever asks for more than the day's share gets it.
            _open(self, OpeningSession(study, study.new_left or NEW_A_DAY, entry.among))


def _open(page: Page, session: OpeningSession) -> None:
    if not session.next():
        page.say("Nothing is due, and you have begun every position.", "$success")
    elif routes.may_assist(page, session.exercise.match):
        page.go(DrillScreen(session))


def open_drill(page: Page, game: str, most: int, most_new: int) -> None:
    session = OpeningSession(OpeningStudy(page.app.store, game, date.today()), most_new)
    del session.waiting[most:]
    _open(page, session)
