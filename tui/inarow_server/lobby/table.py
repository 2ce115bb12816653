"""One game in the lobby: its terms, its clock, who sits at it, and how it is shown.

Like the referee, a table reads no clock. Each method is handed the time.
"""

import math
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict

from inarow import Ending, Game, InarowError, Match, Player, Referee, Termination, load_game
from inarow.game import DRAW, WINS
from inarow_saves import Record, Seat
from inarow_saves.club.games import ClubGame
from inarow_server.limits import RequestRefusedError
from inarow_server.lobby.accounts import Account
from inarow_server.lobby.disk import AfterWrite, Write
from inarow_tui.lobby import messages
from inarow_tui.lobby.messages import (
    UNTIMED,
    GamePace,
    OwnGame,
    TableListing,
    TableRequest,
    TableView,
)

MAX_DAYS = 14
MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS = 15, 3 * 3600
MAX_INCREMENT = 180


@dataclass(frozen=True)
class Terms:
    """What two players agree to. A rematch has the same terms."""

    game: str
    private: bool
    pace: GamePace = UNTIMED

    @classmethod
    def offered(cls, game: str, private: bool, pace: GamePace) -> "Terms":
        """The terms in their one spelling, or a refusal."""
        return cls(_offered_rules(game), private, _offered_pace(pace))

    @classmethod
    def of(cls, game: ClubGame) -> "Terms":
        record = game.record
        pace = _pace(str(record.control or ""), game.days, record.rated)
        return cls(record.game, game.private, pace)

    def swapped(self) -> "Terms":
        """With each side's clock given to the other."""
        return replace(self, pace=self.pace.swapped())

    @property
    def correspondence(self) -> bool:
        return bool(self.pace.days)

    @property
    def title(self) -> str:
        return load_game(self.game).title

    def __str__(self) -> str:
        return f"{self.title}, {self.pace}"


def _pace(clock: str, days: int, rated: bool) -> GamePace:
    """msgspec leaves a default out only if it is the very object."""
    return GamePace(clock, days, rated) if clock or days or rated else UNTIMED


def _offered_pace(pace: GamePace) -> GamePace:
    try:
        control = pace.control
    except InarowError:
        raise RequestRefusedError("A clock is MINUTES+SECONDS, such as 3+2.") from None
    if not 0 <= pace.days <= MAX_DAYS or (pace.days and control):
        raise RequestRefusedError(
            f"Correspondence is 1 to {MAX_DAYS} days a move, with no other clock."
        )
    for own in map(control.of, Player) if control else ():
        if not MIN_CLOCK_SECONDS <= own.base <= MAX_CLOCK_SECONDS:
            raise RequestRefusedError("A clock here starts with 15 seconds to 3 hours.")
        if own.increment > MAX_INCREMENT:
            raise RequestRefusedError(f"A clock here gains at most {MAX_INCREMENT} seconds a move.")
    if pace.rated and control and control.second:
        raise RequestRefusedError("A game with unequal clocks is casual.")
    if pace.rated and not (control or pace.days):
        raise RequestRefusedError("A rated game needs a clock.")
    return _pace(str(control or ""), pace.days, pace.rated)


def _offered_rules(spec: str) -> str:
    """Only what the menus offer: a free choice of options could make a board of any size."""
    try:
        game = load_game(spec)
    except InarowError:
        raise RequestRefusedError("There is no such game here.") from None
    presets: list[Game] = [load_game(preset) for preset in getattr(game, "presets", {}).values()]
    if game.spec in (preset.spec for preset in presets):
        return game.spec
    for option in game.options:
        if getattr(game, option.name) not in (option.default, *(option.choices or option.steps)):
            raise RequestRefusedError("Those rules are not offered here.")
    return game.spec


FIRST_MOVE_SECONDS = 60.0
"""The referee's clock starts with a side's second move, so the first has a limit of its own."""
DAY = 24 * 3600.0


class MoveClock:
    """Adds the lobby's limits to those of a referee. Like the referee, it is handed the time."""

    def __init__(self, referee: Referee, days: int) -> None:
        self.lag = 0.0
        """Lag compensation: the seconds of the move in hand that the mover is not charged."""
        self._referee, self._days = referee, days

    def charged(self, now: float) -> float:
        """The moment that the referee is told of."""
        return now - self.lag

    def move_in(self, now: float) -> float | None:
        """The seconds left for a first move or a correspondence one. None for any other."""
        referee = self._referee
        if referee.ending or referee.paused:
            return None
        if self._days:
            return self._days * DAY - referee.used(now)
        if referee.control and referee.ticking is None:
            return FIRST_MOVE_SECONDS - referee.used(now)
        return None

    def flag_in(self, now: float) -> float | None:
        """The seconds until the side to move loses on time, or None if no clock is running."""
        deadline = self._referee.deadline
        left = self.move_in(now) if deadline is None else deadline - now
        return None if left is None else left + self.lag

    def tick(self, now: float) -> None:
        referee, left = self._referee, self.flag_in(now)
        referee.tick(self.charged(now))
        if not referee.ending and left is not None and left <= 0:
            ending = Ending(WINS[referee.match.turn.other], Termination.TIME)
            referee.declare(ending, self.charged(now))

    def play(self, move: str, now: float) -> None:
        """The lag is charged to neither side."""
        self._referee.play(move, self.charged(now))
        self.skip(self.charged(now), now)
        self.lag = 0.0

    def skip(self, since: float, now: float) -> None:
        """Charge nobody for the time between two moments, in which no move was made."""
        if not self._referee.paused:
            self._referee.pause(since)
            self._referee.resume(now)


RESUME_SECONDS = 600.0
"""How long a game that a restart interrupted waits, once one of its players is back."""


@dataclass
class Chair:
    account_id: str
    folder: Path | None
    """Holds the player's past games. None once a guest has left, for good."""
    guest: bool
    taken: bool = False
    since: float = -math.inf
    """When `taken` last changed."""


class _Position(NamedTuple):
    moves: tuple[str, ...]
    turn: Player


class Table:
    def __init__(
        self, id: str, record: Record, chairs: list[Chair], terms: Terms, now: float
    ) -> None:
        self.id = id
        self.record = record
        """The game as the referee last had it."""
        self.chairs = chairs
        self.terms = terms
        self.referee = record.referee(now)
        self.written = _Position(record.moves, self.turn)
        """The position that the disk has been given. Nobody is shown a later one."""
        self.clock = MoveClock(self.referee, self.terms.pace.days)
        self.last_used = 0.0
        """When somebody last sat here, by the calendar, which outlasts a restart."""
        self.interrupted = False
        """True from a restart of the server until both players of a live game sit here again."""
        self.void_at: float | None = None
        """When an interrupted game ends without a result. None until a player is back."""
        self.tournament: str | None = None
        """The id of the one that this game is part of."""
        self.watchers = 0
        self.takeback: Player | None = None
        """Who asks to take a move back."""
        self.rematch_offer: Player | None = None
        self._takebacks_asked: set[Player] = set()

    @classmethod
    def between(cls, people: list[Account], terms: Terms, now: float) -> "Table":
        """Each account has the name by which it is to play."""
        first, second = (Seat(account.name) for account in people)
        # The tag tells two games apart that are alike in players, moves and second.
        id, pace = secrets.token_hex(6), terms.pace
        tags = {"Table": id}
        if pace.days:
            tags["DaysPerMove"] = str(pace.days)
        record = Record(
            terms.game, first, second, tags=tags, control=pace.control, rated=pace.rated
        )
        chairs = [Chair(account.id, account.folder, account.guest) for account in people]
        return cls(id, record, chairs, terms, now)

    @classmethod
    def resumed(cls, game: ClubGame, chairs: list[Chair], now: float) -> "Table":
        """A live game's clocks stay paused, and it cannot be claimed, until both are back."""
        table = cls(game.table_id, game.record, chairs, Terms.of(game), now)
        table.last_used, table.tournament = game.last_used, game.tournament
        table.referee.offer, table.takeback = game.draw_offer, game.takeback
        table.interrupted = not table.terms.correspondence
        if table.interrupted and table.tournament:  # Its round cannot wait for ever.
            table.void_at = now + RESUME_SECONDS
        if game.record.control:
            table.referee.pause(now)
        return table

    def stored(self) -> ClubGame:
        """The game as it stands, for the club's store. A live game's offers are not kept."""
        first, second = (None if chair.guest else chair.account_id for chair in self.chairs)
        private, days = self.terms.private, self.terms.pace.days
        game = ClubGame(self.id, self.record, (first, second), private, days, self.last_used)
        game = replace(game, tournament=self.tournament)
        if days and not self.finished:
            return replace(game, draw_offer=self.draw_offer, takeback=self.takeback)
        return game

    def note_written(self) -> None:
        self.written = _Position(self.record.moves, self.turn)

    @property
    def match(self) -> Match:
        return self.referee.match

    @property
    def turn(self) -> Player:
        return self.match.turn

    @property
    def finished(self) -> bool:
        return self.referee.ending is not None

    @property
    def draw_offer(self) -> Player | None:
        return self.referee.offer

    @property
    def empty(self) -> bool:
        return not any(chair.taken for chair in self.chairs)

    @property
    def can_go_on(self) -> bool:
        """False if a guest is needed for it who has left, and so cannot come back."""
        may_return = [chair.folder is not None for chair in self.chairs]
        return all(may_return) if self.interrupted else any(may_return)

    @property
    def names(self) -> tuple[str, str]:
        return self.record.first.name, self.record.second.name

    def sides(self) -> Iterator[tuple[Player, Chair]]:
        return zip(Player, self.chairs, strict=True)

    def side_of(self, account_id: str) -> Player | None:
        return next((side for side, chair in self.sides() if chair.account_id == account_id), None)

    def has_moved(self, side: Player) -> bool:
        return side in map(self.match.game.turn, self.match.states[:-1])

    def seat(self, present: set[str], now: float) -> None:
        """Note who is at the table. A player who leaves a live game takes their offers along."""
        self.watchers = sum(self.side_of(account_id) is None for account_id in present)
        for side, chair in self.sides():
            if chair.taken != (chair.account_id in present):
                chair.taken, chair.since = not chair.taken, now
                if not self.terms.correspondence:
                    self._decline(side.other)
                if self.rematch_offer == side:
                    self.rematch_offer = None
        if all(chair.taken for chair in self.chairs):
            self.referee.resume(now)
            self.interrupted, self.void_at = False, None
        elif self.interrupted and self.void_at is None and not self.empty:
            self.void_at = now + RESUME_SECONDS

    def act(self, side: Player, request: TableRequest, now: float, claim_after: float) -> None:
        """Put a player's request to the referee. Call `tick` first."""
        if self.finished:
            raise RequestRefusedError("The game is over.")
        match request:
            case messages.Move():
                self._move(side, request, now)
            case messages.Resign():
                self.referee.resign(side, self.clock.charged(now))
            case messages.Draw():
                self._offer_draw(side, now)
            case messages.Takeback():
                self._take_back(side, now)
            case messages.Decline():
                self._decline(side)
            case messages.Claim():
                self._claim(side, now, claim_after)
        self._follow_referee(now)

    def tick(self, now: float) -> None:
        """Let time pass, which ends the game if a clock or the wait after a restart runs out."""
        is_overdue = self.void_at is not None and now >= self.void_at
        if is_overdue and self.tournament and not self.empty:
            winner = next(side for side, chair in self.sides() if chair.taken)
            self.referee.declare(Ending(WINS[winner], Termination.DESERTION), now)
        elif is_overdue or self._has_two_no_shows(now):
            self.abandon(now)
        self.clock.tick(now)
        self._follow_referee(now)

    def _has_two_no_shows(self, now: float) -> bool:
        """In a tournament, a player who stayed away gets no point for the other's absence."""
        left, is_live = self.clock.flag_in(now), not self.terms.correspondence
        is_unbegun = bool(self.tournament) and is_live and self.empty and not self.record.moves
        return is_unbegun and left is not None and left <= 0

    def abandon(self, now: float) -> None:
        """End the game as void: a draw that counts for nothing."""
        self.referee.declare(Ending(DRAW, Termination.ABANDONMENT), now)
        self._follow_referee(now)

    def offer_rematch(self, side: Player) -> bool:
        """Ask for a rematch, and tell whether both now want it."""
        if not self.finished or self.tournament:
            raise RequestRefusedError("That cannot be done now.")
        if not self.chairs[side.other].taken:
            raise RequestRefusedError(f"{self.names[side.other]} has left the table.")
        if self.rematch_offer == side.other:
            return True
        self.rematch_offer = side
        return False

    def claim_in(self, side: Player, now: float, claim_after: float) -> float | None:
        """The seconds until `side` may claim the win, or None if no claim is coming.

        Only time spent waiting at the table counts, so the first one back cannot claim at once.
        """
        mine, theirs = self.chairs[side], self.chairs[side.other]
        if theirs.taken or self.finished or self.terms.correspondence or self.interrupted:
            return None
        if theirs.folder is None:
            return 0.0
        return max(0.0, max(mine.since, theirs.since) + claim_after - now)

    def _follow_referee(self, now: float) -> None:
        """The record stays the same object for as long as there is nothing new to save."""
        moved = len(self.match.moves) != len(self.record.moves)
        if moved or self.finished != self.record.finished:
            self.record = self.record.following(self.referee, now)
            self.takeback = None
            self._takebacks_asked.clear()

    def _move(self, side: Player, request: messages.Move, now: float) -> None:
        if side != self.turn:
            raise RequestRefusedError("It is not your turn.")
        if request.ply != len(self.record.moves):
            raise RequestRefusedError("The position has changed. Nothing was played.")
        try:
            self.clock.play(request.move, now)
        except InarowError as error:
            raise RequestRefusedError(f"Not there: {error}.") from None

    def _offer_draw(self, side: Player, now: float) -> None:
        try:
            self.referee.offer_draw(side, self.clock.charged(now))
        except InarowError as error:
            raise RequestRefusedError(f"{str(error).capitalize()}.") from None

    def _decline(self, side: Player) -> None:
        self.referee.decline_draw(side)
        if self.takeback == side.other:
            self.takeback = None

    def _take_back(self, side: Player, now: float) -> None:
        """Once both agree, moves are undone until it is the asker's turn again."""
        if self.terms.pace.rated:
            raise RequestRefusedError("No move is taken back in a rated game.")
        if self.tournament:
            raise RequestRefusedError("No move is taken back in a tournament.")
        if self.takeback == side.other:
            self.referee.undo(self.clock.charged(now))
            while self.turn == side:
                self.referee.undo(self.clock.charged(now))
            self.record = replace(self.record, assisted=True)
        elif not self.has_moved(side):
            raise RequestRefusedError("You have no move to take back.")
        elif side in self._takebacks_asked:
            raise RequestRefusedError("You have asked in this position already.")
        else:
            self.takeback = side
            self._takebacks_asked.add(side)

    def _claim(self, side: Player, now: float, claim_after: float) -> None:
        left, name = self.claim_in(side, now, claim_after), self.names[side.other]
        if self.terms.correspondence:
            raise RequestRefusedError("A correspondence game goes on while a player is away.")
        if self.interrupted:
            raise RequestRefusedError(
                f"The server restarted, so there is no claim until {name} is back."
            )
        if left is None:
            raise RequestRefusedError(f"{name} is at the table.")
        if left:
            raise RequestRefusedError(f"{name} has {math.ceil(left)} s more to come back.")
        self.referee.declare(Ending(WINS[side], Termination.DESERTION), self.clock.charged(now))


@dataclass(frozen=True)
class GameFinished:
    """The event of a game's end, which each listener is handed once.

    A listener adds what it stores to `writes`, which are one transaction. Whatever tells anyone of
    the result goes in `afterwards`, which follows the first try at that transaction.
    """

    table: Table
    writes: list[Write] = field(default_factory=list)
    afterwards: list[AfterWrite] = field(default_factory=list)


def table_listing(table: Table) -> TableListing:
    return TableListing(
        id=table.id,
        game=table.record.game,
        names=table.names,
        moves=table.written.moves,
        watchers=table.watchers,
        pace=table.terms.pace,
    )


def own_game(table: Table, side: Player, now: float) -> OwnGame:
    hours = math.ceil((table.clock.move_in(now) or 0) / 3600) if table.terms.correspondence else 0
    common = asdict(table_listing(table))
    return OwnGame(**common, side=side, your_move=table.written.turn == side, hours_left=hours)


def table_view(
    table: Table, account_id: str, now: float, claim_after: float, ratings: tuple[str, str] | None
) -> TableView:
    record, referee, side = table.record, table.referee, table.side_of(account_id)
    first, second = (referee.remaining(each, now) for each in Player)
    return TableView(
        **asdict(table_listing(table)),
        result=record.result,
        date=record.date,
        tags=dict(record.tags),
        private=table.terms.private,
        side=side,
        present=(table.chairs[0].taken, table.chairs[1].taken),
        offer=table.rematch_offer if table.finished else table.draw_offer,
        claim_in=None if side is None else table.claim_in(side, now, claim_after),
        takeback=table.takeback,
        ratings=ratings,
        clocks=(first, second) if record.control else None,
        ticking=referee.ticking,
        move_in=table.clock.move_in(now),
        tournament=table.tournament or "",
    )
