"""One game: its referee, and who is sitting at it. Like the referee, it is handed the time."""

import math
import secrets
from dataclasses import dataclass
from pathlib import Path

from inarow import Ending, InarowError, Player, Termination
from inarow.game import DRAW, WINS
from inarow_saves import Record, Seat
from inarow_tui.lobby import messages
from inarow_tui.lobby.messages import TableListing, TableRequest, TableView
from inarow_tui.lobby.server.errors import RefusedError
from inarow_tui.lobby.server.people import Person


@dataclass(frozen=True)
class Terms:
    """What two players agree to. A rematch has the same."""

    game: str
    private: bool


@dataclass
class Chair:
    visitor_id: str
    folder: Path | None
    """Holds the player's past games. None once a guest has left, for good."""
    guest: bool
    taken: bool = False
    since: float = -math.inf
    """When `taken` last changed."""


class Table:
    def __init__(self, record: Record, chairs: list[Chair], private: bool, now: float) -> None:
        self.record = record
        """The game as the referee last had it."""
        self.chairs = chairs
        self.terms = Terms(record.game, private)
        self.last_used = 0.0
        """When somebody last sat here, by the calendar, which outlasts a restart."""
        self._referee = record.referee(now)
        self._rematch_offer: Player | None = None

    @classmethod
    def between(cls, people: list[Person], terms: Terms, now: float) -> "Table":
        first, second = (Seat(person.name) for person in people)
        # The tag tells two games apart that are alike in players, moves and second.
        record = Record(terms.game, first, second, tags={"Table": secrets.token_hex(6)})
        chairs = [Chair(p.visitor.id, p.visitor.folder, p.visitor.guest) for p in people]
        return cls(record, chairs, terms.private, now)

    @property
    def id(self) -> str:
        return self.record.tags["Table"]

    @property
    def finished(self) -> bool:
        return self._referee.ending is not None

    @property
    def empty(self) -> bool:
        return not any(chair.taken for chair in self.chairs)

    @property
    def names(self) -> tuple[str, str]:
        return self.record.first.name, self.record.second.name

    def side_of(self, visitor_id: str) -> Player | None:
        return next((side for side in Player if self.chairs[side].visitor_id == visitor_id), None)

    def seat(self, present: set[str], now: float) -> None:
        """Note which visitors are at the table. A player who leaves takes their offer along."""
        for side, chair in zip(Player, self.chairs, strict=True):
            if chair.taken != (chair.visitor_id in present):
                chair.taken, chair.since = not chair.taken, now
                self._referee.decline_draw(side.other)
                if self._rematch_offer == side:
                    self._rematch_offer = None

    def act(self, side: Player, request: TableRequest, now: float, claim_after: float) -> None:
        """Put a player's request to the referee."""
        if self.finished:
            raise RefusedError("The game is over.")
        match request:
            case messages.Move():
                self._move(side, request, now)
            case messages.Resign():
                self._referee.resign(side, now)
            case messages.Draw():
                self._offer_draw(side, now)
            case messages.Decline():
                self._referee.decline_draw(side)
            case messages.Claim():
                self._claim(side, now, claim_after)
        self._follow_referee(now)

    def abandon(self, now: float) -> None:
        self._referee.declare(Ending(DRAW, Termination.ABANDONMENT), now)
        self._follow_referee(now)

    def offer_rematch(self, side: Player) -> bool:
        """Ask for a rematch, and tell whether both now want it."""
        if not self.finished:
            raise RefusedError("That cannot be done now.")
        if not self.chairs[side.other].taken:
            raise RefusedError(f"{self.names[side.other]} has left the table.")
        if self._rematch_offer == side.other:
            return True
        self._rematch_offer = side
        return False

    def listing(self) -> TableListing:
        return TableListing(self.id, self.record.game, self.names)

    def view(self, visitor_id: str, watchers: int, now: float, claim_after: float) -> TableView:
        record, side = self.record, self.side_of(visitor_id)
        return TableView(
            id=self.id,
            game=record.game,
            names=self.names,
            moves=record.moves,
            result=record.result,
            date=record.date,
            tags=dict(record.tags),
            private=self.terms.private,
            side=side,
            present=(self.chairs[0].taken, self.chairs[1].taken),
            offer=self._rematch_offer if self.finished else self._referee.offer,
            claim_in=None if side is None else self._claim_in(side, now, claim_after),
            watchers=watchers,
        )

    def _follow_referee(self, now: float) -> None:
        """The record stays the same object for as long as there is nothing new to save."""
        if self.finished or len(self._referee.match.moves) != len(self.record.moves):
            self.record = self.record.following(self._referee, now)

    def _move(self, side: Player, request: messages.Move, now: float) -> None:
        if side != self._referee.match.turn:
            raise RefusedError("It is not your turn.")
        if request.ply != len(self.record.moves):
            raise RefusedError("The position has changed. Nothing was played.")
        try:
            self._referee.play(request.move, now)
        except InarowError as error:
            raise RefusedError(f"Not there: {error}.") from None

    def _offer_draw(self, side: Player, now: float) -> None:
        try:
            self._referee.offer_draw(side, now)
        except InarowError as error:
            raise RefusedError(f"{str(error).capitalize()}.") from None

    def _claim(self, side: Player, now: float, claim_after: float) -> None:
        left, name = self._claim_in(side, now, claim_after), self.names[side.other]
        if left is None:
            raise RefusedError(f"{name} is at the table.")
        if left:
            raise RefusedError(f"{name} has {math.ceil(left)} s more to come back.")
        self._referee.declare(Ending(WINS[side], Termination.DESERTION), now)

    def _claim_in(self, side: Player, now: float, claim_after: float) -> float | None:
        """The seconds until `side` may claim the win, or None if there is nobody to wait for.

        Only time spent waiting at the table counts, so the first one back cannot claim at once.
        """
        mine, theirs = self.chairs[side], self.chairs[side.other]
        if theirs.taken or self.finished:
            return None
        if theirs.folder is None:
            return 0.0
        return max(0.0, max(mine.since, theirs.since) + claim_after - now)
