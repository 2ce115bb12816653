"""A member's profile: ratings, record and games, with a challenge and muting."""

from dataclasses import replace
from datetime import date

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from inarow_saves import Record, read_text
from inarow_tui import routes
from inarow_tui.lobby.challenge_screen import ChallengeScreen
from inarow_tui.lobby.keys import CHALLENGE, MUTE
from inarow_tui.lobby.lists import Item, TitledList, game_title
from inarow_tui.lobby.messages import Fetch, Mute, PastGame, Profile, ProfileView, ServerMessage
from inarow_tui.lobby.page import LobbyPage
from inarow_tui.ui.form import FORM_BINDINGS, Action
from inarow_tui.ui.keys import BACK
from inarow_tui.ui.text import Line, fit, spread

_TONES = {"won": "$success", "lost": "$error"}
_MOST_RATINGS = 5


def _game_item(game: PastGame) -> Item:
    result = fit(game.result.capitalize(), 6, _TONES.get(game.result, "$muted"))
    left = result + fit(f"v {game.opponent}", 14, "bold") + f" {game_title(game.game)}"
    return Item(left, f"{date.fromtimestamp(game.ended):%d %b}", f"review({game.id!r})")


def _figures(profile: ProfileView, is_own: bool, width: int) -> Content:
    def tally(label: str, counts: tuple[int, ...]) -> list[Content]:
        words = "{} won, {} drawn, {} lost".format(*counts) if any(counts) else "No game yet"
        return [Content(), Content.styled(label, "bold $accent"), Content(words)]

    lines = [Content.styled("Lobby ratings", "bold $accent")]
    for game, rating, count in profile.ratings[:_MOST_RATINGS]:
        figures = Content.assemble((f" {rating}", "bold"), (f" ({count})", "$muted"))
        lines.append(spread(Content(game_title(game)), figures, width))
    lines += [] if profile.ratings else [Content("No rated game yet")]
    lines += tally("Record", profile.record)
    lines += [] if is_own else tally("Your score against them", profile.against_you[::-1])
    return Content("\n").join(lines)


class ProfileScreen(LobbyPage):
    FITS_NARROW = True
    AUTO_FOCUS = "#games"
    BINDINGS = [*FORM_BINDINGS, CHALLENGE, replace(MUTE, description="mute"), BACK]

    def __init__(self, name: str) -> None:
        super().__init__()
        self._person, self._muted = name, name in self.lobby.summary.muted
        self._is_own = name == self.lobby.summary.name
        self._figures, self._games = (
            Line(id="figures", classes="box"),
            TitledList("games", stacks=True),
        )
        self._figures.border_title = Content(name)
        self._listed: dict[str, PastGame] = {}

    def heading(self) -> tuple[str, str]:
        return "Profile", self._person

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="stage"):
            yield Horizontal(self._figures, self._games)
            if not self._is_own:
                with Horizontal(classes="buttons"):
                    yield Action("Challenge", "challenge", primary=True, key=CHALLENGE)
                    yield Action("Hear again" if self._muted else "Mute", "mute", key=MUTE)

    def on_mount(self) -> None:
        self.lobby.ask(Profile(self._person))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (self._is_own and action in ("challenge", "mute"))

    def hear(self, message: ServerMessage) -> None:
        if (profile := message.profile) and profile.name == self._person:
            self._show(profile)
        elif message.record:
            record = next(read_text(message.record))
            if isinstance(record, Record):
                routes.open_review(self, self.app.store.find(record) or record)
            else:
                self.say(f"This game cannot be opened: {record.reason}.", "$warning")

    def _show(self, profile: ProfileView) -> None:
        self._listed |= {game.id: game for game in profile.games}
        items = list(map(_game_item, self._listed.values()))
        if profile.has_more:
            earlier = f"earlier({profile.games[-1].ended!r})"
            items.append(Item(Content.styled("Earlier games…", "$accent"), action=earlier))
        title = f"The latest {len(self._listed)} games" if len(self._listed) > 1 else "Games"
        self._games.show(title, items, "No finished game yet.")
        self._figures.show(lambda width: _figures(profile, self._is_own, width))
        self.say(f"{self.choosing} reviews a game." * bool(items), "$muted")

    def action_earlier(self, moment: float) -> None:
        self.lobby.ask(Profile(self._person, moment))

    def action_review(self, id: str) -> None:
        if routes.may_assist(self):
            self.lobby.ask(Fetch(id))

    def action_challenge(self) -> None:
        self.go(ChallengeScreen(audience="name", to=self._person), replace=True)

    def action_mute(self) -> None:
        self.lobby.ask(Mute(self._person, not self._muted))
        self.action_back()
