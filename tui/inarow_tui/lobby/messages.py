"""What a visitor's app and the lobby say to each other: one JSON object a line.

A field that has its default is left out. The server imports this module, and the app imports
nothing of the server's.
"""

import math
from base64 import b64encode
from typing import Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from inarow import Match, Player, TimeControl, load_game
from inarow.referee import VERSUS
from inarow.wording import plural
from inarow_tui.visit import DailyStep


class GamePace(Struct, frozen=True, omit_defaults=True):
    """A game is live, with a clock or without, unless it gives `days`."""

    clock: str = ""
    """`MINUTES+SECONDS`, or two with ` v ` between: the first player's, or the challenger's."""
    days: int = 0
    """For each move of a correspondence game."""
    rated: bool = False

    @property
    def control(self) -> TimeControl | None:
        if not self.clock:
            return None
        first, *second = map(TimeControl.parse, self.clock.split(VERSUS, 1))
        return first.against(*second) if second else first

    def swapped(self) -> "GamePace":
        """With each side's clock given to the other."""
        if VERSUS not in self.clock:
            return self
        return GamePace(VERSUS.join(reversed(self.clock.split(VERSUS))), self.days, self.rated)

    @property
    def speed(self) -> str:
        return plural(self.days, "day") if self.days else self.clock or "untimed"

    def __str__(self) -> str:
        speed = f"{self.speed} a move" if self.days else self.speed
        return f"{speed}, {'rated' if self.rated else 'casual'}"


UNTIMED = GamePace()


def span_words(seconds: float) -> str:
    """What is left for a correspondence move, rounded up."""
    minutes = math.ceil(seconds / 60)
    if minutes < 60:
        return f"{minutes} min left"
    hours = math.ceil(minutes / 60)
    return f"{hours} h left" if hours < 48 else f"{math.ceil(hours / 24)} days left"


MAX_CHAT_LENGTH = 280
CHAT_LINES = 50
"""How many of a room's latest lines are kept."""


class _Message(Struct, frozen=True, omit_defaults=True):
    pass


class LobbyRequest(_Message, frozen=True, tag_field="do", tag=str.lower):
    """From an app to the lobby. Its `do` is the name of its class, in lower case."""


class Follow(LobbyRequest, frozen=True):
    """Get the summary, alerts and chat from now on, whatever screen is open."""


class Enter(LobbyRequest, frozen=True):
    """Start getting the overview, and return to an unfinished live game."""


class Exit(LobbyRequest, frozen=True):
    """Stop getting the overview, and leave the table."""


class Challenge(LobbyRequest, frozen=True):
    game: str
    side: Player | None
    """The challenger's, or None to toss for it."""
    private: bool
    pace: GamePace = UNTIMED
    to: str = ""
    """The name of the only person who may accept."""


class Pair(LobbyRequest, frozen=True):
    """Take an open challenge with these terms, or else make one."""

    game: str
    pace: GamePace = UNTIMED


class Withdraw(LobbyRequest, frozen=True):
    """Take back one challenge, or with no `id` all."""

    id: str = ""


class Accept(LobbyRequest, frozen=True):
    id: str


class Reject(LobbyRequest, frozen=True):
    """Turn down a challenge by name."""

    id: str


class Join(LobbyRequest, frozen=True):
    code: str


class Watch(LobbyRequest, frozen=True):
    """Go to a table: as a player if the game is one's own."""

    id: str


class Stand(LobbyRequest, frozen=True):
    """Leave the table."""


class Say(LobbyRequest, frozen=True):
    text: str
    table: str = ""
    """Empty for the lobby."""


class Mute(LobbyRequest, frozen=True):
    name: str
    muted: bool = True


class Rank(LobbyRequest, frozen=True):
    """Ask for the standings."""


class Daily(LobbyRequest, frozen=True):
    """A step in the daily puzzle. `moves` are both sides', once it is solved."""

    game: str
    day: str
    step: DailyStep
    moves: tuple[str, ...] = ()


class Profile(LobbyRequest, frozen=True):
    name: str
    before: float | None = None
    """Ask for the games that ended before this moment, and not the latest."""


class Fetch(LobbyRequest, frozen=True):
    """Ask for the record of a finished game."""

    id: str


class Rename(LobbyRequest, frozen=True):
    """Confirm one's name, or change it."""

    name: str


class Keys(LobbyRequest, frozen=True):
    """Ask for the keys of one's account."""


class Unlink(LobbyRequest, frozen=True):
    """Remove a key from one's account."""

    id: str


class Invite(LobbyRequest, frozen=True):
    """Ask for a one-time code, by which another key joins one's account."""


class Link(LobbyRequest, frozen=True):
    """Add this visit's key to the code's account."""

    code: str


System = Literal["swiss", "round-robin"]
SYSTEM_NAMES: dict[System, str] = {"swiss": "Swiss", "round-robin": "Round robin"}


class Organise(LobbyRequest, frozen=True):
    name: str
    system: System
    game: str
    pace: GamePace
    rounds: int = 0
    """For a Swiss."""
    starts_in: float | None = None
    """In seconds. Without it, the tournament waits to be started."""


class TournamentRequest(LobbyRequest, frozen=True):
    id: str


class View(TournamentRequest, frozen=True):
    """Get this tournament whenever it changes, or with an empty id stop that."""


class SignUp(TournamentRequest, frozen=True):
    pass


class SignOff(TournamentRequest, frozen=True):
    pass


class Start(TournamentRequest, frozen=True):
    pass


class Stop(TournamentRequest, frozen=True):
    """Call a tournament off or, once it has begun, make this round the last."""


class TableRequest(LobbyRequest, frozen=True):
    """It names its table, so that one sent late cannot land in a rematch."""

    table: str


class Move(TableRequest, frozen=True):
    ply: int
    """The number of moves that the player has seen."""
    move: str


class Resign(TableRequest, frozen=True):
    pass


class Draw(TableRequest, frozen=True):
    """Offer a draw, or accept the one on offer."""


class Takeback(TableRequest, frozen=True):
    """Ask to take one's last move back, or let the opponent."""


class Decline(TableRequest, frozen=True):
    """Turn down a draw or a take-back."""


class Claim(TableRequest, frozen=True):
    """Take the win from an opponent who has stayed away."""


class Rematch(TableRequest, frozen=True):
    """Offer a rematch, or accept the one on offer."""


_LOBBY_REQUESTS = Follow | Enter | Exit | Watch | Stand | Say | Mute | Rank | Daily
_PAIRING_REQUESTS = Challenge | Pair | Withdraw | Accept | Reject | Join
_TABLE_REQUESTS = Move | Resign | Draw | Takeback | Decline | Claim | Rematch
_ACCOUNT_REQUESTS = Profile | Fetch | Rename | Keys | Unlink | Invite | Link
_TOURNAMENT_REQUESTS = Organise | View | SignUp | SignOff | Start | Stop
_REQUESTS = (
    _LOBBY_REQUESTS | _PAIRING_REQUESTS | _TABLE_REQUESTS | _ACCOUNT_REQUESTS | _TOURNAMENT_REQUESTS
)


class ChallengeListing(_Message, frozen=True, kw_only=True):
    id: str
    name: str
    game: str
    side: Player | None
    pace: GamePace = UNTIMED
    rating: str = ""
    """The challenger's, if the game is rated."""
    to: str = ""


class OwnChallenge(ChallengeListing, frozen=True, kw_only=True):
    code: str | None


class TableListing(_Message, frozen=True, kw_only=True):
    id: str
    game: str
    names: tuple[str, str]
    moves: tuple[str, ...]
    watchers: int
    pace: GamePace = UNTIMED

    def match(self) -> Match:
        match = Match(load_game(self.game))
        for move in self.moves:
            match.play(move)
        return match


class OwnGame(TableListing, frozen=True, kw_only=True):
    side: Player
    your_move: bool
    hours_left: int = 0
    """For the move in hand of a correspondence game, rounded up."""


class TableView(TableListing, frozen=True, kw_only=True):
    """A whole game as one visitor sees it. Its times are seconds from when it was sent."""

    result: str
    date: str
    tags: dict[str, str]
    private: bool
    side: Player | None
    """None for a watcher."""
    present: tuple[bool, bool]
    offer: Player | None
    """Who offers a draw or, after the end, a rematch."""
    claim_in: float | None
    """The seconds until the win can be claimed, or None if the opponent is here."""
    takeback: Player | None = None
    """Who asks to take a move back."""
    ratings: tuple[str, str] | None = None
    clocks: tuple[float, float] | None = None
    ticking: Player | None = None
    move_in: float | None = None
    """What is left for a first move, or for a move of a correspondence game."""
    tournament: str = ""
    """The id of the one that the game is part of."""


class TournamentListing(_Message, frozen=True):
    id: str
    """Also the code by which it is joined."""
    name: str
    system: System
    game: str
    pace: GamePace
    players: int
    round: int
    rounds: int
    """0 for a round robin that has not begun."""
    next_at: float | None
    """When the next round begins, in seconds since 1970, if that is known."""
    finished: bool

    @property
    def progress(self) -> str:
        if self.finished:
            return "finished"
        return f"round {self.round} of {self.rounds}" if self.round else "open"


class Standing(_Message, frozen=True):
    place: int
    name: str
    points: float
    buchholz: float
    sonneborn_berger: float
    wins: int
    active: bool
    rounds: tuple[str, ...]
    """Its line of the cross table, as `Tournament.standings` spells it."""


class BoardListing(_Message, frozen=True):
    table: str
    """Empty if the pairing has no game."""
    names: tuple[str, str]
    """The second is empty for a bye."""
    result: str
    """Empty while the game is under way."""


class TournamentView(_Message, frozen=True):
    listing: TournamentListing
    standings: tuple[Standing, ...]
    boards: tuple[BoardListing, ...]
    """Those of the latest round."""
    entered: bool = False
    """Whether the reader is to be paired."""

    def table(self) -> list[list[str]]:
        """The standings with their cross table, under a heading."""
        buchholz = self.listing.system == "swiss"
        rounds = [f"R{number}" for number in range(1, self.listing.round + 1)]
        rows = [["No", "Place", "Name", "Points", *["Buchholz"] * buchholz, "SB", "Wins", *rounds]]
        for line, row in enumerate(self.standings, 1):
            figures = row.points, *[row.buchholz] * buchholz, row.sonneborn_berger, row.wins
            rows.append([str(line), str(row.place), row.name, *(f"{n:g}" for n in figures)])
            rows[-1] += row.rounds
        return rows


class PastGame(_Message, frozen=True):
    id: str
    ended: float
    game: str
    opponent: str
    result: str
    """`won`, `drawn`, `lost` or `void`."""


class ProfileView(_Message, frozen=True):
    name: str
    ratings: tuple[tuple[str, str, int], ...] = ()
    """Each game, with the rating and the number of rated games."""
    record: tuple[int, int, int] = (0, 0, 0)
    """Won, drawn and lost."""
    against_you: tuple[int, int, int] = (0, 0, 0)
    games: tuple[PastGame, ...] = ()
    has_more: bool = False


def fingerprint(key: str) -> str:
    """A key's id, as `ssh-keygen -l` prints it."""
    return f"SHA256:{b64encode(bytes.fromhex(key)).decode().rstrip('=')}"


class KeyListing(_Message, frozen=True):
    id: str
    added: float
    in_use: bool
    """Whether this visit came by it."""
    browser: bool = False


class Overview(_Message, frozen=True):
    """The lobby as one visitor sees it."""

    claim_after: float
    people: tuple[tuple[str, str], ...]
    """Each name, with `lobby`, `playing`, `watching`, or nothing if they are elsewhere."""
    challenges: tuple[ChallengeListing, ...]
    tables: tuple[TableListing, ...]
    you: str
    mine: OwnChallenge | None
    """The visitor's latest challenge."""
    tournaments: tuple[TournamentListing, ...] = ()


class OwnSummary(_Message, frozen=True):
    """What concerns one visitor, on any screen."""

    others: int = 0
    """How many other people are connected."""
    waiting: tuple[ChallengeListing, ...] = ()
    """Other people's open challenges."""
    invitations: tuple[ChallengeListing, ...] = ()
    offers: tuple[OwnChallenge, ...] = ()
    games: tuple[OwnGame, ...] = ()
    muted: tuple[str, ...] = ()
    chat: bool = True
    """Whether the host allows it."""
    name: str = ""
    organiser: bool = False
    """Whether the visitor may create tournaments."""


class ChatLine(_Message, frozen=True):
    name: str
    text: str
    watcher: bool = False
    said: float = 0.0
    """In seconds since 1970, or 0 if that was not kept."""


class RatingRow(_Message, frozen=True):
    place: int
    name: str
    rating: str
    games: int


class DailyRow(_Message, frozen=True):
    place: int
    name: str
    slips: int
    """Wrong moves and hints."""
    seconds: int


class ScoreRow(_Message, frozen=True):
    name: str
    won: int
    drawn: int
    lost: int


class Leaderboards(_Message, frozen=True):
    """Leaderboards by game, each with its top and the visitor; their score against each person."""

    ratings: dict[str, list[RatingRow]]
    daily: dict[str, list[DailyRow]]
    scores: list[ScoreRow]


class ServerMessage(_Message, frozen=True):
    """From the lobby to an app. What is unset is left out, and stays as it was."""

    overview: Overview | UnsetType = UNSET
    table: TableView | UnsetType | None = UNSET
    playing: bool | UnsetType = UNSET
    summary: OwnSummary | UnsetType = UNSET
    standings: Leaderboards | UnsetType = UNSET
    chat: tuple[ChatLine, ...] | UnsetType = UNSET
    """All that is to be seen in the room where the visitor now is."""
    said: ChatLine | UnsetType = UNSET
    refused: str | UnsetType = UNSET
    notice: str | UnsetType = UNSET
    alert: str | UnsetType = UNSET
    announcement: str | UnsetType = UNSET
    """The host's words, or the server's own about a stop."""
    tournament: TournamentView | UnsetType | None = UNSET
    land: str | UnsetType = UNSET
    """The id of a tournament that the visitor has just joined by its code, or created."""
    profile: ProfileView | UnsetType = UNSET
    record: str | UnsetType = UNSET
    renamed: str | UnsetType = UNSET
    keys: tuple[KeyListing, ...] | UnsetType = UNSET
    code: str | UnsetType = UNSET


def encode(message: LobbyRequest | ServerMessage) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def decode_request(line: bytes) -> LobbyRequest | None:
    """None for an object that is no request. Any other line raises `msgspec.DecodeError`."""
    fields = msgspec.json.decode(line, type=dict)
    try:
        request: LobbyRequest = msgspec.convert(fields, _REQUESTS)
    except msgspec.ValidationError:
        return None
    return request


def decode_server_message(line: bytes) -> ServerMessage:
    return msgspec.json.decode(line, type=ServerMessage)
