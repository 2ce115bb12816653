"""One refereed game: its moves, its offers and who is sitting at it."""

import secrets
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from inarow import InarowError, Player
from inarow.game import DRAW, WINS, Outcome
from inarow_saves import Record, Seat
from inarow_tui.engine.wire import Message
from inarow_tui.lobby.server.people import Person, RefusedError


@dataclass
class Chair:
    visitor_id: str
    library: Path | None
    """None once a guest has left, for good."""
    guest: bool
    taken: bool = False
    since: float = field(default_factory=time.monotonic)
    """When `taken` last changed."""


class Table:
    def __init__(self, record: Record, chairs: list[Chair], private: bool, used: float) -> None:
        self.record = record
        self.chairs = chairs
        self.private = private
        self.used = used
        """When somebody last sat here, by the calendar's clock, which outlasts a restart."""
        self._match = record.match()
        self._offer: Player | None = None
        """Who offers a draw or, after the end, a rematch."""
        self._offered_at: dict[Player, int] = {}

    @classmethod
    def between(cls, people: list[Person], game: str, private: bool) -> "Table":
        # The tag tells two games apart that are alike in players, moves and second.
        seats = [Seat(person.name) for person in people]
        record = Record(game, seats[0], seats[1], tags={"Table": secrets.token_hex(6)})
        chairs = [Chair(p.visitor.id, p.visitor.folder, p.visitor.guest) for p in people]
        return cls(record, chairs, private, time.time())

    @property
    def id(self) -> str:
        return self.record.tags["Table"]

    @property
    def empty(self) -> bool:
        return not any(chair.taken for chair in self.chairs)

    def side_of(self, visitor_id: str) -> Player | None:
        return next((side for side in Player if self.chairs[side].visitor_id == visitor_id), None)

    def seat(self, present: set[str]) -> None:
        """Note which visitors are at the table now."""
        for side, chair in zip(Player, self.chairs, strict=True):
            if chair.taken != (chair.visitor_id in present):
                chair.taken, chair.since = not chair.taken, time.monotonic()
                self.used = time.time()
                if self._offer == side:
                    self._offer = None

    def move(self, side: Player, ply: object, move: str) -> None:
        if side != self._match.turn:
            raise RefusedError("It is not your turn.")
        if ply != len(self.record.moves):
            raise RefusedError("The position has changed. Nothing was played.")
        try:
            self._match.play(move)
        except InarowError as error:
            raise RefusedError(f"Not there: {error}.") from None
        self.record = replace(self.record, moves=tuple(self._match.position.split()))
        self.used = time.time()
        if self._offer != side:
            self._offer = None
        if outcome := self._match.outcome:
            self._end(outcome)

    def resign(self, side: Player) -> None:
        self._end(WINS[side.other], f"{self._name(side)} resigned.")

    def draw(self, side: Player) -> None:
        """Offer a draw, or accept the one on offer."""
        if self._offer == side.other:
            self._end(DRAW, "Agreed by both players.")
        elif self._offered_at.get(side) == len(self.record.moves):
            raise RefusedError("You have offered a draw in this position already.")
        else:
            self._offer, self._offered_at[side] = side, len(self.record.moves)

    def decline(self, side: Player) -> None:
        if self._offer == side.other:
            self._offer = None

    def claim_in(self, side: Player, wait: float) -> float | None:
        """The seconds until `side` may claim the win, or None if there is nobody to wait for.

        Only time spent waiting at the table counts, so the first one back cannot claim at once.
        """
        mine, theirs = self.chairs[side], self.chairs[side.other]
        if theirs.taken or self.record.finished:
            return None
        if theirs.library is None:
            return 0.0
        return max(0.0, max(mine.since, theirs.since) + wait - time.monotonic())

    def claim(self, side: Player, wait: float) -> None:
        left, name = self.claim_in(side, wait), self._name(side.other)
        if left is None:
            raise RefusedError(f"{name} is at the table.")
        if left:
            raise RefusedError(f"{name} has {left + 0.5:.0f} s more to come back.")
        self._end(WINS[side], f"{name} left the game.")

    def abandon(self) -> None:
        self._end(DRAW, "Abandoned by both players.")

    def rematch(self, side: Player) -> bool:
        """Ask for a rematch, and tell whether both now want it."""
        if not self.chairs[side.other].taken:
            raise RefusedError(f"{self._name(side.other)} has left the table.")
        if self._offer == side.other:
            return True
        self._offer = side
        return False

    def listing(self) -> Message:
        return {"id": self.id, "game": self.record.game, "names": [*map(self._name, Player)]}

    def view(self, visitor_id: str, wait: float, watchers: int) -> Message:
        record, side = self.record, self.side_of(visitor_id)
        return self.listing() | {
            "moves": record.moves,
            "result": record.result,
            "date": record.date,
            "tags": record.tags,
            "private": self.private,
            "side": side,
            "present": [chair.taken for chair in self.chairs],
            "offer": self._offer,
            "claim_in": None if side is None else self.claim_in(side, wait),
            "watchers": watchers,
        }

    def _name(self, side: Player) -> str:
        return self.record.seats[side].name

    def _end(self, outcome: Outcome, why: str = "") -> None:
        self.record = self.record.ended(str(outcome), why)
        self._offer = None
