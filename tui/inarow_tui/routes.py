"""The one way from a feature to another.

No feature imports another. Each route here imports its target only when it is taken, which keeps
Home's first frame quick, and its signature says what the target needs.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, ParamSpec, cast

from inarow import InarowError

if TYPE_CHECKING:
    from textual.widget import Widget

    from inarow import Game, Match, Player
    from inarow_saves import Record
    from inarow_tui.ui.base_app import BaseApp
    from inarow_tui.ui.page import HomeNews, Page

P = ParamSpec("P")


@dataclass(frozen=True)
class Route(Generic[P]):
    """A screen, and the arguments that it needs. `...` marks one that only its feature opens."""

    load: Callable[[], Callable[P, Page]]
    shut_when_live: bool
    """Whether a visitor who is in a live game is kept out, as it has an engine or the coach."""

    @property
    def screen_class(self) -> type[Page]:
        return cast("type[Page]", self.load())

    def make(self, *args: P.args, **kwargs: P.kwargs) -> Page:
        return self.load()(*args, **kwargs)

    def open(self, page: Page, /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Go there from `page`, or tell the user why not."""
        if not self.shut_when_live or may_assist(page):
            page.go(self.make(*args, **kwargs))

    def shows(self, screen: object) -> bool:
        return type(screen) is self.screen_class


SCREENS: dict[str, Route[...]] = {}
"""Every screen with keys of its own. Settings finds the actions that can be rebound here."""


def _route(*, shut_when_live: bool) -> Callable[[Callable[[], Callable[P, Page]]], Route[P]]:
    def declare(load: Callable[[], Callable[P, Page]]) -> Route[P]:
        route = Route(load, shut_when_live)
        SCREENS[load.__name__] = route
        return route

    return declare


@_route(shut_when_live=False)
def home() -> Callable[[], Page]:
    from inarow_tui.home.screen import HomeScreen

    return HomeScreen


@_route(shut_when_live=False)
def rules() -> Callable[[Game], Page]:
    from inarow_tui.home.rules_screen import RulesScreen

    return RulesScreen


@_route(shut_when_live=True)
def setup() -> Callable[[str], Page]:
    from inarow_tui.match.setup_screen import SetupScreen

    return SetupScreen


@_route(shut_when_live=True)
def options() -> Callable[..., Page]:
    from inarow_tui.match.options_screen import OptionsScreen

    return OptionsScreen


@_route(shut_when_live=True)
def match() -> Callable[..., Page]:
    from inarow_tui.match.screen import MatchScreen

    return MatchScreen


@_route(shut_when_live=True)
def play_on() -> Callable[[Record, Match], Page]:
    from inarow_tui.match.play_on_screen import PlayOnScreen

    return PlayOnScreen


@_route(shut_when_live=True)
def review() -> Callable[..., Page]:
    from inarow_tui.review.screen import ReviewScreen

    return ReviewScreen


@_route(shut_when_live=True)
def retry() -> Callable[..., Page]:
    from inarow_tui.review.retry import RetryScreen

    return RetryScreen


@_route(shut_when_live=True)
def comment() -> Callable[..., Page]:
    from inarow_tui.study.lines_page import CommentScreen

    return CommentScreen


@_route(shut_when_live=True)
def puzzles() -> Callable[[], Page]:
    from inarow_tui.puzzles.menu_screen import PuzzlesScreen

    return PuzzlesScreen


@_route(shut_when_live=True)
def puzzle() -> Callable[..., Page]:
    from inarow_tui.puzzles.screen import PuzzleScreen

    return PuzzleScreen


@_route(shut_when_live=True)
def lessons() -> Callable[[], Page]:
    from inarow_tui.lessons.list_screen import LessonsScreen

    return LessonsScreen


@_route(shut_when_live=True)
def lesson() -> Callable[..., Page]:
    from inarow_tui.lessons.screen import LessonScreen

    return LessonScreen


@_route(shut_when_live=True)
def openings() -> Callable[[str], Page]:
    from inarow_tui.openings.screen import OpeningsScreen

    return OpeningsScreen


@_route(shut_when_live=True)
def drill() -> Callable[..., Page]:
    from inarow_tui.openings.drill_screen import DrillScreen

    return DrillScreen


@_route(shut_when_live=True)
def today() -> Callable[[], Page]:
    from inarow_tui.today.screen import TodayScreen

    return TodayScreen


@_route(shut_when_live=True)
def rush() -> Callable[..., Page]:
    from inarow_tui.puzzles.rush import RushScreen

    return RushScreen


@_route(shut_when_live=False)
def friends() -> Callable[[str], Page]:
    from inarow_tui.progress.friends_screen import FriendsScreen

    return FriendsScreen


@_route(shut_when_live=False)
def whose() -> Callable[..., Page]:
    from inarow_tui.study.whose_screen import WhoseScreen

    return WhoseScreen


@_route(shut_when_live=False)
def tools() -> Callable[[], Page]:
    from inarow_tui.home.tools_screen import ToolsScreen

    return ToolsScreen


@_route(shut_when_live=True)
def board() -> Callable[[], Page]:
    from inarow_tui.analysis.screen import BoardScreen

    return BoardScreen


@_route(shut_when_live=True)
def editor() -> Callable[..., Page]:
    from inarow_tui.analysis.editor import EditorScreen

    return EditorScreen


@_route(shut_when_live=True)
def new_board() -> Callable[..., Page]:
    from inarow_tui.analysis.new_screen import NewBoardScreen

    return NewBoardScreen


@_route(shut_when_live=True)
def pick() -> Callable[..., Page]:
    from inarow_tui.analysis.pick_screen import PickScreen

    return PickScreen


@_route(shut_when_live=False)
def history() -> Callable[[], Page]:
    from inarow_tui.history.screen import HistoryScreen

    return HistoryScreen


@_route(shut_when_live=False)
def progress() -> Callable[[], Page]:
    from inarow_tui.progress.screen import ProgressScreen

    return ProgressScreen


@_route(shut_when_live=False)
def paste() -> Callable[..., Page]:
    from inarow_tui.history.paste_screen import PasteScreen

    return PasteScreen


@_route(shut_when_live=False)
def lobby() -> Callable[[], Page]:
    from inarow_tui.lobby.screen import LobbyScreen

    return LobbyScreen


@_route(shut_when_live=False)
def challenge() -> Callable[..., Page]:
    from inarow_tui.lobby.challenge_screen import ChallengeScreen

    return ChallengeScreen


@_route(shut_when_live=False)
def code() -> Callable[..., Page]:
    from inarow_tui.lobby.challenge_screen import CodeScreen

    return CodeScreen


@_route(shut_when_live=False)
def remote_match() -> Callable[..., Page]:
    from inarow_tui.lobby.table_screen import RemoteMatchScreen

    return RemoteMatchScreen


@_route(shut_when_live=False)
def person() -> Callable[[str], Page]:
    from inarow_tui.lobby.profile_screen import ProfileScreen

    return ProfileScreen


@_route(shut_when_live=False)
def link() -> Callable[..., Page]:
    from inarow_tui.lobby.link_screen import LinkScreen

    return LinkScreen


@_route(shut_when_live=False)
def account() -> Callable[[], Page]:
    from inarow_tui.lobby.account_screens import AccountScreen

    return AccountScreen


@_route(shut_when_live=False)
def own_name() -> Callable[..., Page]:
    from inarow_tui.lobby.account_screens import NameScreen

    return NameScreen


@_route(shut_when_live=False)
def tournaments() -> Callable[[], Page]:
    from inarow_tui.lobby.tournament_list import TournamentsScreen

    return TournamentsScreen


@_route(shut_when_live=False)
def organise() -> Callable[[], Page]:
    from inarow_tui.lobby.tournament_list import OrganiseScreen

    return OrganiseScreen


@_route(shut_when_live=False)
def tournament() -> Callable[[str], Page]:
    from inarow_tui.lobby.tournament_screen import TournamentScreen

    return TournamentScreen


@_route(shut_when_live=False)
def leaderboard() -> Callable[..., Page]:
    from inarow_tui.lobby.leaderboard_screen import LeaderboardScreen

    return LeaderboardScreen


@_route(shut_when_live=True)
def lab() -> Callable[[], Page]:
    from inarow_tui.lab.screen import LabScreen

    return LabScreen


@_route(shut_when_live=True)
def lab_form() -> Callable[..., Page]:
    from inarow_tui.lab.forms import LabForm

    return LabForm


@_route(shut_when_live=True)
def tour() -> Callable[..., Page]:
    from inarow_tui.lab.tour_screen import TourScreen

    return TourScreen


@_route(shut_when_live=True)
def tree() -> Callable[..., Page]:
    from inarow_tui.lab.tree_screen import TreeScreen

    return TreeScreen


@_route(shut_when_live=True)
def arena() -> Callable[[], Page]:
    from inarow_tui.arena.screen import ArenaScreen

    return ArenaScreen


@_route(shut_when_live=True)
def standings() -> Callable[..., Page]:
    from inarow_tui.arena.standings_screen import StandingsScreen

    return StandingsScreen


@_route(shut_when_live=False)
def settings() -> Callable[[], Page]:
    from inarow_tui.settings.screen import SettingsScreen

    return SettingsScreen


@_route(shut_when_live=False)
def keys() -> Callable[[], Page]:
    from inarow_tui.settings.keys_screen import KeysScreen

    return KeysScreen


@_route(shut_when_live=False)
def confirm() -> Callable[..., Page]:
    from inarow_tui.ui.confirm import ConfirmScreen

    return ConfirmScreen


def name_of(screen: object) -> str:
    """A screen's name in `SCREENS`, or "". This may import every screen, as a server has done."""
    return next((name for name, route in SCREENS.items() if route.shows(screen)), "")


def is_shut_when_live(screen: object) -> bool:
    return any(route.shut_when_live and route.shows(screen) for route in SCREENS.values())


def load_all() -> None:
    """Import everything that a route leads to, as a server does once for all its visitors."""
    for route in SCREENS.values():
        route.load()
    _home_sources()
    _end_note_widgets()


def may_assist(page: Page, position: Match | None = None) -> bool:
    """Whether an engine or the coach may work now, on `position` if given. If not, it says why.

    They are shut to a visitor who is in a live game, and for the position of one of their
    correspondence games.
    """
    refusal = page.app.visit.lobby.refusal(position) if page.app.visit else ""
    if refusal:
        page.app.clear_notifications()
        page.notify(refusal, severity="warning", timeout=8, markup=False)
    return not refusal


def _may_open(page: Page, record: Record) -> bool:
    if not page.app.visit:
        return True
    try:
        position = record.match()
    except InarowError:
        return may_assist(page)  # The screen that opens the game reports the error.
    return may_assist(page, position)


def _home_sources() -> list[Callable[[BaseApp], HomeNews]]:
    from inarow_tui.lessons.home_news import news as lesson_news
    from inarow_tui.progress.rating import news as progress_news
    from inarow_tui.puzzles.daily import news as puzzle_news
    from inarow_tui.today.home_news import news as study_news

    return [puzzle_news, lesson_news, progress_news, study_news]


def home_news(app: BaseApp) -> list[HomeNews]:
    """What the features add to Home, whenever it comes into view."""
    return [source(app) for source in _home_sources()]


def lobby_news(app: BaseApp) -> HomeNews | None:
    """What the lobby adds to a visitor's Home. It changes while Home is on view."""
    if not app.visit:
        return None
    from inarow_tui.lobby.home_news import news

    return news(app)


def join_lobby(app: BaseApp) -> None:
    """Have a visitor's app hear of challenges, turns and games, whatever screen is open."""
    from inarow_tui.lobby.browser_report import browser_report
    from inarow_tui.lobby.presence import Presence

    Presence(app)
    if app.visit and app.visit.in_browser:
        app.report_to_browser = browser_report


def open_lobby(app: BaseApp) -> None:
    from inarow_tui.lobby.presence import open_lobby

    open_lobby(app)


def _end_note_widgets() -> list[Callable[[Record, tuple[Player, ...]], Widget]]:
    from inarow_tui.progress.rating import RatingNote
    from inarow_tui.review.recap import Recap

    return [RatingNote, Recap]


def end_notes(record: Record, sides: tuple[Player, ...]) -> list[Widget]:
    """What the features add to the card of a finished game. `sides` were played here."""
    return [widget(record, sides) for widget in _end_note_widgets()]


def open_screen(page: Page, name: str) -> None:
    """Open a screen that needs nothing by its name, as the action of a key spells it."""
    SCREENS[name].open(page)


def open_match(page: Page, record: Record) -> None:
    """Play on in a stored game, or say on `page` why it cannot be opened."""
    from inarow_tui.match.opening import open_match

    if _may_open(page, record):
        open_match(page, record)


def open_review(page: Page, record: Record) -> None:
    """Review a game, or say on `page` why it cannot be opened."""
    from inarow_tui.progress.rating import ask_before_review
    from inarow_tui.review.screen import open_review

    if _may_open(page, record):
        ask_before_review(page, record, lambda game: open_review(page, game))


def ask_if_rated(page: Page, record: Record, doing: str, then: Callable[[Record], object]) -> None:
    """Call `then` with the game. If it is rated and under way, the user must first resign it."""
    from inarow_tui.progress.rating import ask_if_rated

    ask_if_rated(page, record, doing, then)


def play_level(page: Page, game: str, level: str) -> None:
    """Start a game against a level, with no set-up."""
    from inarow_tui.match.opening import play_level

    if may_assist(page):
        play_level(page, game, level)


def open_puzzles(page: Page, game: str, theme: str | None = None, daily: bool = False) -> None:
    """The game's puzzles of one motif, or today's. Where it has none, the menu of puzzles."""
    from inarow_tui.puzzles.menu_screen import open_puzzles

    if may_assist(page):
        open_puzzles(page, game, theme, daily)


def open_puzzle_run(page: Page, game: str, theme: str | None, most: int) -> None:
    """So many puzzles of one motif or, without one, of the mistakes that are due."""
    from inarow_tui.puzzles.menu_screen import open_puzzle_run

    if may_assist(page):
        open_puzzle_run(page, game, theme, most)


def open_drill(page: Page, game: str, most: int, most_new: int) -> None:
    """So many of the openings that are due, and of the new ones."""
    from inarow_tui.openings.screen import open_drill

    if may_assist(page):
        open_drill(page, game, most, most_new)


def open_lesson(page: Page, id: str) -> None:
    """One lesson, which leads back to `page` and not on to the next."""
    from inarow_tui.lessons.screen import open_one_lesson

    open_one_lesson(page, id)


def open_board(page: Page, position: Match, record: Record | None = None) -> None:
    """Analyse a position. If it arose in `record`, side lines are saved with that game."""
    from inarow_tui.analysis.screen import open_board

    if may_assist(page, position):
        open_board(page, position, record)


def open_play_on(page: Page, record: Record, position: Match) -> None:
    """Choose an opponent, and start a new game from a position that arose in `record`."""
    if may_assist(page, position):
        page.go(play_on.make(record, position))
