"""What a visitor's app and the lobby say to each other: one JSON object a line."""

import msgspec
from msgspec import UNSET, Struct, UnsetType

from inarow import Player


class Request(Struct, frozen=True, tag_field="do", tag=str.lower):
    """From an app to the lobby. Its `do` is the name of its class, in lower case."""


class Enter(Request, frozen=True):
    """Start getting news, and return to an unfinished game."""


class Exit(Request, frozen=True):
    """Stop getting news."""


class Challenge(Request, frozen=True):
    game: str
    side: Player | None
    """The challenger's, or None to toss for it."""
    private: bool


class Withdraw(Request, frozen=True):
    """Take one's challenge back."""


class Accept(Request, frozen=True):
    id: str


class Join(Request, frozen=True):
    code: str


class Watch(Request, frozen=True):
    id: str


class Stand(Request, frozen=True):
    """Leave the table."""


class TableRequest(Request, frozen=True):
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


class Decline(TableRequest, frozen=True):
    """Turn down a draw."""


class Claim(TableRequest, frozen=True):
    """Take the win from an opponent who has stayed away."""


class Rematch(TableRequest, frozen=True):
    """Offer a rematch, or accept the one on offer."""


_LOBBY_REQUESTS = Enter | Exit | Challenge | Withdraw | Accept | Join | Watch | Stand
_REQUESTS = _LOBBY_REQUESTS | Move | Resign | Draw | Decline | Claim | Rematch


class ChallengeListing(Struct, frozen=True):
    id: str
    name: str
    game: str
    side: Player | None


class OwnChallenge(ChallengeListing, frozen=True):
    code: str | None


class TableListing(Struct, frozen=True):
    id: str
    game: str
    names: tuple[str, str]


class Overview(Struct, frozen=True):
    """The lobby as one visitor sees it."""

    claim_after: float = msgspec.field(default=0.0, name="wait")
    people: tuple[tuple[str, str], ...] = ()
    """Each name, with `lobby`, `playing`, `watching`, or nothing if they are elsewhere."""
    challenges: tuple[ChallengeListing, ...] = ()
    tables: tuple[TableListing, ...] = ()
    you: str = ""
    mine: OwnChallenge | None = None


class TableView(TableListing, frozen=True):
    """A whole game as one visitor sees it."""

    moves: tuple[str, ...]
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
    watchers: int


class News(Struct, frozen=True):
    """From the lobby to an app. What is unset is left out, and stays as it was."""

    overview: Overview | UnsetType = msgspec.field(default=UNSET, name="hall")
    table: TableView | UnsetType | None = UNSET
    playing: bool | UnsetType = UNSET
    refused: str | UnsetType = UNSET
    notice: str | UnsetType = UNSET


def encode(message: Request | News) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def decode_request(line: bytes) -> Request | None:
    """None for an object that is no request. Any other line raises `msgspec.DecodeError`."""
    fields = msgspec.json.decode(line, type=dict)
    try:
        request: Request = msgspec.convert(fields, _REQUESTS)
    except msgspec.ValidationError:
        return None
    return request


def decode_news(line: bytes) -> News:
    return msgspec.json.decode(line, type=News)
