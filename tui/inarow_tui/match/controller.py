"""What the match screen shows, whether the referee is in this process or on a server."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from inarow import Match, Player
from inarow.game import Move, State
from inarow_saves import Record
from inarow_tui.boards import Picture
from inarow_tui.controller import Controller, Timer

Actions = dict[str, Callable[[], None]]
"""What the user may do now, by the names that the screen's keys ask for."""

_LOW_SECONDS = 20
"""A clock is low from here, or in a short game from its last third."""
_PAST_THE_SECOND = 0.02
"""A tick comes this long after the clock's figure changes, so that it never comes before."""


class Question(NamedTuple):
    """Asked over the board. The answer yes calls `agree`, which says whether it could be done."""

    text: str
    detail: str
    yes: str
    no: str
    agree: Callable[[], bool]


class MatchController(Controller, ABC):
    """One match, as the people at this keyboard see it.

    A subclass keeps `record` and `match` up to date, and calls `position_changed` after each
    move, offer or result. It may put another game of the same kind in their place.
    """

    record: Record
    match: Match

    def __init__(self, timer: Timer | None = None) -> None:
        super().__init__(timer)
        self.resigning = False
        """Whether the user is being asked to confirm a resignation."""
        self._viewed: int | None = None

    @property
    @abstractmethod
    def sides(self) -> tuple[Player, ...]:
        """The sides that are played from this keyboard: none, one or both."""

    @property
    @abstractmethod
    def draw_offer(self) -> Player | None:
        """The side whose offer of a draw stands."""

    @property
    @abstractmethod
    def ticking(self) -> Player | None:
        """The side whose clock is running down."""

    @abstractmethod
    def remaining(self, side: Player) -> float | None:
        """The seconds on a side's clock now, or None in an untimed game."""

    @abstractmethod
    def begin(self) -> None:
        """Start the match. The screen calls this once it is mounted."""

    @abstractmethod
    def submit(self, move: Move) -> None:
        """Hand the referee a move, legal or not, for the side to move."""

    @abstractmethod
    def resign(self, side: Player) -> None: ...

    @abstractmethod
    def offer_draw(self, side: Player) -> None:
        """Offer a draw, or accept the one on offer."""

    @abstractmethod
    def decline_draw(self, side: Player) -> None: ...

    @abstractmethod
    def record_to_review(self) -> Record:
        """The game as the review should open it, which is about to happen."""

    def refusal(self, action: str) -> str:
        """Why an action is not on offer. Empty if its key should simply do nothing."""
        return ""

    def question_before(self, action: str) -> Question | None:
        """What the user must agree to before an action that is not on offer can be done."""
        return None

    def set_visible(self, visible: bool) -> None:
        """Called when the board is covered, as by the help, or is on view again."""

    def leave(self) -> None:
        """Called when the user has chosen to go back from the match."""

    def tick(self) -> None:
        """Called when a running clock has reached another second."""
        self.on_change()

    @property
    def ply(self) -> int:
        """The number of moves on the board that is shown."""
        return len(self.match.moves) if self._viewed is None else self._viewed

    @property
    def state(self) -> State:
        return self.match.states[self.ply]

    @property
    def looking_back(self) -> bool:
        return self._viewed is not None

    @property
    def playing(self) -> bool:
        """Whether someone at this keyboard has a game under way."""
        return bool(self.sides) and not self.record.finished

    @property
    def can_move(self) -> bool:
        return self.playing and self.match.turn in self.sides

    @property
    def acting_side(self) -> Player:
        """Who resigns or offers a draw. Of two people at one keyboard, it is the one to move."""
        return self.sides[0] if len(self.sides) == 1 else self.match.turn

    @property
    def asked_for_draw(self) -> Player | None:
        """The side at this keyboard that has an offer of a draw to answer."""
        offer = self.draw_offer
        if self.playing and offer is not None and offer.other in self.sides:
            return offer.other
        return None

    def short_of_time(self, side: Player) -> bool:
        control, left = self.record.control, self.remaining(side)
        if control is None or left is None:
            return False
        return left <= min(_LOW_SECONDS, control.of(side).base / 3)

    def picture(self) -> Picture:
        moves, playable = self.match.moves[: self.ply], self.can_move and not self.looking_back
        waiting = self.playing and not (self.can_move or self.looking_back or self.resigning)
        return Picture(self.state, moves[-1] if moves else None, playable, waiting, moves=moves)

    def actions(self) -> Actions:
        """A question about resigning must be answered before anything else is done."""
        if self.resigning:
            return {"confirm": lambda: self._answer(True), "cancel": lambda: self._answer(False)}
        actions = self.own_actions()
        if self.playing:
            actions["resign"] = self._ask_to_resign
            if (asked := self.asked_for_draw) is not None:
                actions["accept"] = lambda: self.offer_draw(asked)
                actions["decline"] = lambda: self.decline_draw(asked)
            elif self.draw_offer is None:
                actions["draw"] = lambda: self.offer_draw(self.acting_side)
        return actions

    def own_actions(self) -> Actions:
        """What this kind of match offers now, besides resigning, draws and the review."""
        return {}

    def possible_actions(self) -> set[str]:
        """Every action that this match may offer at some time. The help lists their keys."""
        players = {"resign", "confirm", "draw", "accept", "decline", "rematch"}
        return {"review"} | players if self.sides else {"review"}

    @property
    def can_review(self) -> bool:
        return self.record.finished

    def play(self, move: Move) -> None:
        """Play the user's move, or say why not."""
        if self.resigning:
            self._answer(False)
        elif self.looking_back:
            self.view(len(self.match.moves))
            self.say("Back at the game. Nothing was played.")
        elif self.record.finished:
            self.say("The game is over.")
        elif not self.can_move:
            self.say(f"It is {self.record.seats[self.match.turn].name}'s turn.")
        else:
            self.submit(move)

    def view(self, ply: int) -> None:
        """Show the board after `ply` moves, leaving the game as it is."""
        self._look_at(ply)
        self.say("")

    def position_changed(self, notice: str = "") -> None:
        """Show the game as it now stands, and keep its running clock up to date."""
        self.resigning &= self.playing
        self.run_clock()
        self.say(notice)

    def run_clock(self) -> None:
        if self.ticking is None:
            self.cancel("clock")
        else:
            self.run("clock", self._count_seconds())

    def _look_at(self, ply: int) -> None:
        ply = max(0, ply)
        self._viewed = None if ply >= len(self.match.moves) else ply

    async def _count_seconds(self) -> None:
        while (side := self.ticking) is not None and (left := self.remaining(side)) is not None:
            await self.timer.sleep(left % 1 + _PAST_THE_SECOND if left else 1)
            self.tick()

    def _ask_to_resign(self) -> None:
        self.resigning = True
        self.say("")

    def _answer(self, resign: bool) -> None:
        self.resigning = False
        self.say("")
        if resign:
            self.resign(self.acting_side)
