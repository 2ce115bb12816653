"""The puzzles' first screen: a game, and then a mode or a theme."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow import InarowError, Match, load_game
from inarow.coach.openings import OPENING_GAMES
from inarow.coach.puzzles import PUZZLE_GAMES, daily_puzzle, shipped_puzzles, theme_counts
from inarow.coach.remark import Motif
from inarow.spec import split_spec
from inarow.wording import plural
from inarow_saves import Store
from inarow_saves.mistakes import (
    due_mistakes,
    first_usable,
    keep_mistakes,
    unsummarised_games,
)
from inarow_saves.puzzles import Mode, attempts, best_rush, puzzle_rating, streaks
from inarow_saves.reviews import load_review
from inarow_saves.schedule import Deck, count_due
from inarow_tui import routes
from inarow_tui.boards import MiniBoard
from inarow_tui.puzzles.daily import aim, finished_attempt, how_solved
from inarow_tui.puzzles.rush import rush_screen
from inarow_tui.puzzles.screen import ABOUT, MODES, puzzle_screen
from inarow_tui.ui import keys
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.form import Choice
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import HeadedRows, Rows
from inarow_tui.ui.text import Line, spread

_OLD_REVIEWS, _OLD_REVIEWS_READ = 50, "puzzles.old_reviews_read"
_ABOUT = {
    Mode.DAILY: "The same for everyone today, with a line to share.",
    Mode.RATED: "Puzzles near your rating, which moves with each one.",
    Mode.STREAK: "Each is harder than the last, until you miss.",
    Mode.RUSH: "As many as you can in three minutes. The third miss ends it.",
    Mode.MISTAKES: "From the reviews of your games. They return until you have learnt them.",
}
_THEMES = {
    Motif.MISSED_WIN: "See the win that is already there.",
    Motif.MISSED_BLOCK: "Stop a win that is one move away.",
    Motif.FORK: "Two threats at once: only one can be blocked.",
    Motif.STACK: "Two threats, one above the other: blocking the lower allows the upper.",
    Motif.POISONED: "Stay out from under your opponent's threat.",
    Motif.WASTED_THREAT: "Playing under your own threat lets it be blocked. Keep it.",
    Motif.UNDERCUT: "The lower threat in a column comes first.",
    Motif.ZUGZWANG: "Whoever runs out of safe moves must play under a threat.",
    Motif.GIVES_GRID: "Do not send your opponent to a grid that can be taken.",
    Motif.FREE_CHOICE: "A player sent to a closed grid may play anywhere.",
    Motif.BIG_THREAT: "Two grids in a line, with one to go.",
    Motif.NO_SAFE_SEND: "Every move sends the opponent to a grid that can be taken.",
    Motif.DEAD_GRID: "A grid on no open line is not worth a move.",
    Motif.OPEN_THREE: "An open three becomes an open four, which cannot be blocked.",
    Motif.FOUR_THREE: "The four must be blocked, and then the three wins.",
    Motif.DOUBLE_THREE: "Two open threes at once. Only a four can get in first.",
    Motif.DOUBLE_FOUR: "Two fours at once: only one can be blocked.",
    Motif.VCF: "Victory by continuous fours: every move must be blocked.",
    Motif.VCT: "Victory by continuous threats: threes as well as fours.",
    Motif.FORBIDDEN_BLOCK: "White wins by a four whose only block is forbidden to Black.",
    Motif.FOUL: "The quickest way is forbidden to Black. Find the one that is legal.",
}


@dataclass(frozen=True)
class Entry:
    mode: Mode
    note: str
    sample: Match | None
    """A position to show beside it."""
    theme: Motif | None = None

    @property
    def label(self) -> str:
        return self.theme.label if self.theme else MODES[self.mode]

    @property
    def about(self) -> str:
        return _THEMES.get(self.theme, "") if self.theme else _ABOUT[self.mode]


def games_on_offer(store: Store, today: date) -> dict[str, str]:
    """Titles by spec: the games with shipped puzzles, and any other with mistakes to learn."""
    titles = {}
    for spec in (*PUZZLE_GAMES, *count_due(store, Deck.MISTAKES, today)):
        with suppress(InarowError):  # A plug-in may have gone.
            titles[spec] = load_game(spec).title or spec
    return titles


def entries(store: Store, game: str, today: date) -> list[Entry]:
    mistakes = _mistakes(store, game, today)
    if (daily := daily_puzzle(game, today)) is None:
        return [mistakes]
    puzzles, history = shipped_puzzles(game), attempts(store, game)
    done, rating = finished_attempt(store, daily, today), puzzle_rating(store, game)
    (running, longest), rush = streaks(history), best_rush(history)
    streak = f"{running} so far, best {longest}" if running else f"best {longest}"
    found = [
        Entry(Mode.DAILY, how_solved(done) if done else aim(daily), daily.match()),
        Entry(Mode.RATED, str(rating or "no rating yet"), puzzles[len(puzzles) // 3].match()),
        Entry(Mode.STREAK, streak if longest else "none yet", puzzles[0].match()),
        Entry(
            Mode.RUSH, f"best {rush}" if rush else "none yet", puzzles[len(puzzles) // 9].match()
        ),
        mistakes,
    ]
    solved = {attempt.puzzle for attempt in history if attempt.solved}
    for theme, count in theme_counts(game).most_common():
        themed = [puzzle for puzzle in puzzles if theme in puzzle.themes]
        note = f"{sum(puzzle.id in solved for puzzle in themed)} of {count:,}"
        found.append(Entry(Mode.THEME, note, themed[0].match(), theme))
    return found


def _mistakes(store: Store, game: str, today: date) -> Entry:
    due = due_mistakes(store, game, today)
    if first := first_usable(due):
        return Entry(Mode.MISTAKES, f"{plural(len(due), 'puzzle')} due", first.posed()[0])
    return Entry(Mode.MISTAKES, "none due", None)


async def read_old_reviews(store: Store) -> bool:
    """Once for a store: take the mistakes from the reviews of an earlier release."""
    if store.setting(_OLD_REVIEWS_READ):
        return False
    for record in unsummarised_games(store, _OLD_REVIEWS):
        await asyncio.sleep(0)
        with suppress(InarowError):
            keep_mistakes(store, record, load_review(store, record))
    store.set_setting(_OLD_REVIEWS_READ, True)
    return True


_LAST_GAME = "puzzles.game"


def _row(entry: Entry, width: int) -> Content:
    return spread(Content(f" {entry.label}"), Content.styled(f"{entry.note} ", "$muted"), width)


class PuzzlesScreen(Page):
    BODY_CLASSES = "centred"
    FITS_NARROW = True
    BINDINGS = [*keys.TURN_GAME, keys.HELP, keys.BACK]

    def __init__(self, game: str | None = None, note: str = "") -> None:
        """`note` says why the menu has opened in place of a puzzle."""
        super().__init__()
        self._note = note
        games = games_on_offer(self.app.store, date.today())
        last = game or str(self.app.store.setting(_LAST_GAME))
        self._game = Choice("", games, last, label_width=0)
        self._game.can_focus = False
        self._entries, self._board = HeadedRows(_row, does="start those puzzles"), MiniBoard()
        self._about = Line(id="about", classes="prose")

    def compose_body(self) -> ComposeResult:
        self._entries.add_class("box")
        preview = Vertical(self._board, self._about, id="preview", classes="box")
        yield Vertical(self._game, Horizontal(self._entries, preview), classes="stage previewed")

    def heading(self) -> tuple[str, str]:
        return "Puzzles", ""

    def about(self) -> tuple[str, str]:
        return "Puzzles", ABOUT

    def on_mount(self) -> None:
        self.run_worker(self._catch_up())

    async def _catch_up(self) -> None:
        if await read_old_reviews(self.app.store):
            self._list()

    def on_screen_resume(self) -> None:
        self._list()
        self._entries.focus()

    def new_day(self) -> None:
        self._list()

    def on_choice_changed(self) -> None:
        self.app.store.set_setting(_LAST_GAME, self._game.value)
        self._note = ""
        self._list()

    def action_turn(self, by: int) -> None:
        self._game.action_turn(by)

    def _list(self) -> None:
        found = entries(self.app.store, self._game.value, date.today())
        themed = [entry for entry in found if entry.theme]
        modes = [entry for entry in found if not entry.theme]
        self._entries.list_lines([*modes, "", "By theme", *themed] if themed else modes)
        self.on_rows_moved()
        if self._note:
            self.say(self._note, "$warning")
        else:
            self.say_how_to_start()

    def on_rows_moved(self) -> None:
        if (entry := self._entries.entry) is None:
            return
        game, match = load_game(self._game.value), entry.sample
        last = match.moves[-1] if match and match.moves else None
        self._board.show(game, match.state if match else game.start(), last)
        self._about.show(entry.about)

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        entry = self._entries.lines[event.index]
        if isinstance(entry, Entry) and not _open(self, self._game.value, entry.mode, entry.theme):
            self.say("No mistake is due. They come from the reviews of your games.", "$warning")


def _open(
    page: Page, game: str, mode: Mode, theme: Motif | None = None, most: int | None = None
) -> bool:
    """False if there is no such puzzle."""
    app = page.app
    screen = (
        rush_screen(app, game) if mode is Mode.RUSH else puzzle_screen(app, game, mode, theme, most)
    )
    if screen and routes.may_assist(page, screen.exercise.match):
        page.go(screen)
    return screen is not None


def open_puzzles(page: Page, game: str, theme: str | None, daily: bool) -> None:
    """Opening theory leads to the repertoire. Where there are no such puzzles, the menu opens."""
    if theme == Motif.OPENING and game in OPENING_GAMES:
        routes.openings.open(page, game)
        return
    if game not in PUZZLE_GAMES and theme in theme_counts(usual := split_spec(game)[0]):
        game = usual  # The idea is the same under the usual rules.
    motif = next((motif for motif in theme_counts(game) if motif == theme), None)
    mode = Mode.DAILY if daily else Mode.THEME
    if not ((daily or motif) and _open(page, game, mode, motif)):
        note = "That idea has no puzzles of its own. Here are the others." if theme else ""
        page.go(PuzzlesScreen(game, note))


def open_puzzle_run(page: Page, game: str, theme: str | None, most: int) -> None:
    _open(page, game, Mode.THEME if theme else Mode.MISTAKES, Motif(theme) if theme else None, most)


def first_screen(app: BaseApp, game: str | None, daily: bool) -> Page:
    """For an app that opens on the puzzles."""
    screen = puzzle_screen(app, game, Mode.DAILY) if game and daily else None
    return screen or PuzzlesScreen(game)
