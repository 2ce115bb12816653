"""The people whom the user has played: the score, what each opens with, and where they go wrong."""

from collections import Counter
from contextlib import suppress
from functools import partial
from statistics import fmean

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from inarow import Game, InarowError, Match, load_game
from inarow.coach.general import coach_for
from inarow.coach.remark import Motif
from inarow.wording import plural
from inarow_saves.progress.people import Friend, load_friends
from inarow_tui.study.analysis import review_friendly_games
from inarow_tui.ui.keys import BACK, HELP, MINE
from inarow_tui.ui.page import Page
from inarow_tui.ui.rows import Rows
from inarow_tui.ui.text import Line, fit, spread

_ABOUT = (
    "These are your games against people: at this keyboard under your name, in a lobby, and those "
    "pasted or imported in which you have said which player is you.\n\n"
    "Where a friend goes wrong comes from the reviews of those games, which are made while this "
    "screen is open."
)
_MOST_SHOWN = 3


def _score(friend: Friend) -> str:
    return " ".join(f"{friend.results[r]}{r[0].upper()}" for r in ("won", "drawn", "lost"))


def _opening(game: Game, moves: tuple[str, ...]) -> str:
    match = Match(game, " ".join(moves))
    *before, own = map(coach_for(game).label, match.states, match.moves)
    return f"Answers {before[0]} with {own}" if before else f"Starts with {own}"


def _counted(title: str, counts: Counter[str], if_none: str, width: int) -> list[Content]:
    rows = [
        spread(Content(label), Content.styled(f" {count}", "$muted"), width)
        for label, count in counts.most_common(_MOST_SHOWN)
    ]
    return [
        Content(),
        Content.styled(title, "bold $accent"),
        *(rows or [fit(if_none, width, "$muted")]),
    ]


def describe(game: Game, friend: Friend, width: int) -> Content:
    openings, motifs = Counter[str](), Counter[str]()
    for moves, count in friend.openings.items():
        with suppress(InarowError):
            openings[_opening(game, moves)] += count
    for name, count in friend.motifs.items():
        with suppress(ValueError):  # The motif may be that of a plug-in that is gone.
            motifs[Motif(name).label] += count
    results, reviewed = friend.results, len(friend.accuracies)
    share = (results["won"] + results["drawn"] / 2) / max(1, results.total())
    lines = [Content.styled(f"You score {share:.0%} in {plural(results.total(), 'game')}.", "bold")]
    if reviewed:
        lines.append(Content(f"Their accuracy is {fmean(friend.accuracies):.0f}%."))
    no_faults = "No mistake stands out." if reviewed else "No game is reviewed yet."
    lines += _counted("How they open", openings, "Every game began from a board.", width)
    lines += _counted("Where they go wrong", motifs, no_faults, width)
    return Content("\n").join(lines)


class FriendsScreen(Page):
    BODY_CLASSES = "centred"
    BINDINGS = [HELP, BACK]

    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = load_game(game)
        self._friends: list[Friend] = []
        self._rows = Rows(self._row, hover=False, does="show that friend").add_class("box")
        self._rows.border_title = "Your score against"
        self._details = Line(id="details", classes="box prose")

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._rows, self._details, classes="stage")

    def heading(self) -> tuple[str, str]:
        return "Friends", self._game.title

    def about(self) -> tuple[str, str]:
        return "Friends", _ABOUT

    def on_mount(self) -> None:
        self._load()
        review_friendly_games(self, self._game.spec, self._load)

    def _load(self) -> None:
        self._friends = load_friends(self.app.store, self._game.spec)
        self._rows.fill(len(self._friends))
        self._rows.display = bool(self._friends)
        self.on_rows_moved()

    def _row(self, index: int, width: int) -> Content:
        friend = self._friends[index]
        return spread(
            Content(f" {friend.name}"), Content.styled(f" {_score(friend)} ", "$muted"), width
        )

    def on_rows_moved(self) -> None:
        if self._friends:
            friend = self._friends[self._rows.index]
            self._details.border_title = Content(friend.name)
            self._details.show(partial(describe, self._game, friend))
        else:
            self._details.show(
                "No game against a person is yours yet.\n\nGive your name when you set up a match "
                f"with a friend, or choose a game in Past games and press {self.key(MINE)}."
            )
