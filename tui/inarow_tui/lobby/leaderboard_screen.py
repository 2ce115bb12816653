"""The leaderboards of a game and of its daily puzzle, and the visitor's score against others."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow import game_names
from inarow.wording import plural
from inarow_tui.lobby.keys import STANDINGS
from inarow_tui.lobby.lists import Item, TitledList, game_title
from inarow_tui.lobby.messages import Leaderboards, Rank, ServerMessage
from inarow_tui.lobby.page import LobbyPage
from inarow_tui.ui.form import FORM_BINDINGS, Choice
from inarow_tui.ui.keys import BACK, HELP, TURN_GAME
from inarow_tui.ui.text import fit

_ABOUT = """\
A rated game moves both ratings once each side has made a move. Everyone starts at 1500, and each \
game and size of board has its own. A ? marks a rating that rests on few games; those come after \
the rest.

The daily puzzle ranks the fewest slips first, a slip being a wrong move or a hint, and then the \
shortest time from first opening it.

Choose a name for their profile."""


class LeaderboardScreen(LobbyPage):
    FITS_NARROW = True
    BINDINGS = [
        *FORM_BINDINGS,
        *(replace(key, priority=True) for key in TURN_GAME),
        replace(STANDINGS, action="back", show=False),
        HELP,
        BACK,
    ]

    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = Choice("Game", {game: ""}, game, label_width=7)
        self._ratings, self._daily, self._scores = map(TitledList, ("ratings", "daily", "scores"))

    def heading(self) -> tuple[str, str]:
        return "Ratings and scores", ""

    def about(self) -> tuple[str, str]:
        return "Ratings and scores", _ABOUT

    def compose_body(self) -> ComposeResult:
        boxes = Horizontal(self._ratings, Vertical(self._daily, self._scores))
        yield Vertical(self._game, boxes, classes="stage")

    def on_mount(self) -> None:
        self.on_choice_changed()
        self.say(
            "Lobby games alone count here, unlike in Progress. ? marks a new rating.", "$muted"
        )

    def new_day(self) -> None:
        self.lobby.ask(Rank())

    on_screen_resume = new_day

    def hear(self, message: ServerMessage) -> None:
        if message.standings:
            self.on_choice_changed()

    def action_turn(self, by: int) -> None:
        self._game.action_turn(by)

    def on_choice_changed(self) -> None:
        standings, game = self.lobby.standings or Leaderboards({}, {}, []), self._game.value
        self._game.offer(
            {spec: game_title(spec) for spec in (*game_names(), *standings.ratings)}, game
        )
        ratings = [
            self._ranked(row.place, row.name, f"{row.rating:<5} {plural(row.games, 'game'):>9}")
            for row in standings.ratings.get(game, [])
        ]
        daily = [
            self._ranked(
                row.place, row.name, f"{plural(row.slips, 'slip')} {_time(row.seconds):>6}"
            )
            for row in standings.daily.get(game, [])
        ]
        scores = [
            Item(
                Content(row.name),
                f"{row.won:>3} {row.drawn:>3} {row.lost:>3}",
                f"person({row.name!r})",
            )
            for row in standings.scores
        ]
        self._ratings.show("Leaderboard", ratings, "No rated game has been played yet.")
        self._daily.show("Today's puzzle", daily, "Nobody has solved it yet.")
        self._scores.show("Your score: won, drawn, lost", scores, "You have met nobody yet.")

    def _ranked(self, place: int, name: str, figures: str) -> Item:
        you = bool(self.lobby.overview and name == self.lobby.overview.you)
        who = Content.styled(f" {name}", "bold $accent" if you else "")
        return Item(
            fit(str(place), 3, "$muted", right=True) + who, figures, f"person({name!r})", urgent=you
        )


def _time(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
