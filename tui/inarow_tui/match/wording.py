"""What the match screen says in any match: its title, the two cards and the status line."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Generic, Literal, NamedTuple, TypeVar

from textual.binding import Binding
from textual.content import Content

from inarow import Game, Player, Termination
from inarow.game import WINS, colour_of, side_name
from inarow.wording import plural
from inarow_tui.match.controller import MatchController
from inarow_tui.match.keys import CONFIRM, DECLINE, DRAW
from inarow_tui.players.seats import ENDINGS, result_words
from inarow_tui.ui.keys import LAST, STEP_BACK, STEP_ON, Keymap

ASKING = "bold reverse $warning"
"""The style of a question that waits for the user's key."""

Mood = Literal["won", "lost", "over"]
_RESULT_STYLES = {"won": "$success", "lost": "$foreground", "over": "$accent"}

C = TypeVar("C", bound=MatchController, covariant=True)


class StatusLine(NamedTuple):
    """The status line. With no `detail`, the board's note on the move under the cursor shows."""

    lead: str
    style: str = "bold"
    detail: str = ""
    detail_style: str = "$muted"


class SideSummary(NamedTuple):
    name: str
    points: float | None
    """The side's score in a series, if one is kept. A draw is half a point."""
    doing: str
    active: bool


def rule_words(game: Game) -> list[str]:
    """How the rules differ from the usual ones, unless the game's title tells that."""
    if game.title != type(game).title:
        return []
    return [
        f"{option.label.lower()}, {option.choices[getattr(game, option.name)]}"
        for option in game.options
        if option.choices and getattr(game, option.name) != option.default
    ]


class Wording(ABC, Generic[C]):
    """Puts a controller's state into words. A subclass adds what its kind of match has to say."""

    NAME_CELLS = 16
    """The status line then has room for two names and its words."""

    def __init__(self, controller: C) -> None:
        self.controller = controller
        self.keymap = Keymap()
        """The screen replaces this with the user's own keymap."""
        self.names_keys = True
        """False on a phone, where the key bar's words say what can be done."""
        self.figures = False
        """Whether the user wants to see how far agents search."""

    @abstractmethod
    def under_way(self) -> StatusLine:
        """The status of an unfinished game in which the user has no question to answer."""

    @abstractmethod
    def what_next(self) -> str:
        """What follows the result."""

    def details(self) -> list[str]:
        """The phrases at the right of the title."""
        details, control = rule_words(self.controller.match.game), self.controller.record.control
        return [*details, str(control)] if control else details

    def card(self, side: Player) -> SideSummary:
        record, match = self.controller.record, self.controller.match
        active = not record.finished and match.turn == side
        doing = self.with_colour(side, "to move") if active else self.plays(side)
        return SideSummary(record.seats[side].name, None, doing, active)

    def plays(self, side: Player) -> str:
        game, state = self.controller.match.game, self.controller.state
        if colour_of(game, state, side) is None:
            return "no colour yet"
        return f"plays {side_name(game, state, side)}"

    def with_colour(self, side: Player, words: str) -> str:
        """Where the sides choose their colours, a card names the choice whatever else it says."""
        game, state = self.controller.match.game, self.controller.state
        if not game.colour_names or colour_of(game, state, side) is None:
            return words
        return f"{side_name(game, state, side)} · {words}"

    def remark(self) -> tuple[str, str] | None:
        """The title and the text of some advice to show beside the board."""
        return None

    def mood(self) -> Mood:
        """How the result is for the people at this keyboard."""
        sides, result = self.controller.sides, self.controller.record.result
        if any(result == str(WINS[side]) for side in sides):
            return "won"
        return "lost" if any(result == str(WINS[side.other]) for side in sides) else "over"

    def how_it_ended(self) -> str:
        record = self.controller.record
        usual = f"after {plural(len(record.moves), 'move')}"
        return ENDINGS.get(record.ended_by or Termination.RULES, usual)

    def button_labels(self) -> dict[str, str]:
        """The words on the buttons of a finished game, by their actions."""
        return {"rematch": "Rematch"}

    def status(self) -> StatusLine:
        status = self._situation()
        if notice := self.controller.notice:
            return status._replace(detail=notice, detail_style="bold $warning")
        return status

    def key(self, binding: Binding) -> str:
        return self.keymap.name(binding)

    def by_keys(self, words: str, by_taps: str = "") -> str:
        """A sentence that names keys, or what stands in its place on a phone."""
        return words if self.names_keys else by_taps

    def name(self, side: Player) -> str:
        """A side's name, short enough for the status line."""
        name = self.controller.record.seats[side].name
        return Content(name).truncate(self.NAME_CELLS, ellipsis=True).plain

    def result(self) -> str:
        record = self.controller.record
        first, second = (replace(record.seats[side], name=self.name(side)) for side in Player)
        words = result_words(replace(record, first=first, second=second))
        if self.controller.sides == (record.winner,):
            words = "You win"
        return f"{words} on time" if record.ended_by is Termination.TIME else words

    def _situation(self) -> StatusLine:
        controller, key = self.controller, self.key
        if controller.resigning:
            who = f" for {self.name(controller.acting_side)}" if len(controller.sides) > 1 else ""
            how = f"{key(CONFIRM)} resigns{who}; {key(DECLINE)} plays on."
            question = self.by_keys(" Resign this game? ", f" Resign this game{who}? ")
            return StatusLine(question, ASKING, self.by_keys(how))
        if controller.looking_back:
            ply, length = controller.ply, len(controller.match.moves)
            where = f"Move {ply} of {length}" if ply else "The start"
            how = f"{key(STEP_BACK)} and {key(STEP_ON)} step; {key(LAST)} returns to the game."
            return StatusLine(where, "bold $accent", self.by_keys(f"{how} Or click a move."))
        if controller.record.finished:
            style = f"bold reverse {_RESULT_STYLES[self.mood()]}"
            detail, record = self.what_next(), controller.record
            if record.ended_by is Termination.TIME and detail == record.termination:
                detail = ""  # The result says so already.
            return StatusLine(f" {self.result()} ", style, detail)
        if (asked := controller.asked_for_draw) is not None:
            offer = f" {self.name(asked.other)} offers a draw "
            how = f"{key(DRAW)} accepts; {key(DECLINE)} declines."
            return StatusLine(offer, ASKING, self.by_keys(how))
        status = self.under_way()
        if controller.can_move and controller.short_of_time(controller.match.turn):
            return status._replace(detail="Your time is running out.", detail_style="bold $error")
        return status
