"""A saved game: its rules, who sat where, and the moves."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

import inarow

MAX_NAME_LENGTH = 40
PERSON = "human"
UNFINISHED = "*"
RESULTS = ("1-0", "0-1", "1/2-1/2", UNFINISHED)

_UNSAFE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # a colour or cursor sequence, whole
    r"|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # a title or link sequence, whole
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f]"  # controls, but for the white space among them
    r"|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"  # changes of writing direction
    r"|[\u200b\ufeff\ud800-\udfff]"  # invisible spaces, and bytes that were not UTF-8
)


def clean_text(text: str) -> str:
    """`text` without anything that could steer a terminal. Tabs and new lines stay."""
    return re.sub(r"[\v\f\r]", " ", _UNSAFE.sub("", text))


def clean_name(text: str) -> str:
    """`text` as one short line that cannot steer a terminal. Brackets stay: it is not markup."""
    return " ".join(clean_text(text).split())[:MAX_NAME_LENGTH].rstrip()


@dataclass(frozen=True)
class Seat:
    """One side of a game. `player` is an agent's spec, or `human`."""

    name: str
    player: str = PERSON

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name))


def _now() -> str:
    return datetime.now().isoformat(timespec="seconds")


@dataclass(frozen=True)
class Record:
    """One game, finished or not. `id` and `revision` are the store's to set.

    `date` is an ISO date, with or without a time, or empty if it is not known.
    """

    game: str
    first: Seat
    second: Seat
    moves: tuple[str, ...] = ()
    result: str = UNFINISHED
    date: str = field(default_factory=_now)
    tags: Mapping[str, str] = field(default_factory=dict, hash=False)
    id: int | None = None
    revision: int = 0

    def __post_init__(self) -> None:
        if self.result not in RESULTS:
            raise inarow.NotationError(f"a result is one of {', '.join(RESULTS)}")
        # The store would write such a game, and then not be able to read it.
        if not all(isinstance(text, str) for text in (*self.moves, *self.tags.values())):
            raise inarow.NotationError("a record's moves and tags are text, such as '4'")
        try:
            if self.date:
                datetime.fromisoformat(self.date)
        except (TypeError, ValueError):
            raise inarow.NotationError("a date is text such as '2024-03-25', or empty") from None

    @property
    def seats(self) -> tuple[Seat, Seat]:
        """Both sides, indexed by `inarow.Player`."""
        return self.first, self.second

    @property
    def finished(self) -> bool:
        return self.result != UNFINISHED

    @property
    def termination(self) -> str:
        """Why a game ended that the rules did not end, such as a resignation; else empty."""
        return next((clean_text(v) for k, v in self.tags.items() if k.lower() == "termination"), "")

    def ended(self, result: str, termination: str = "") -> "Record":
        """This game with its result, and the reason if the moves do not give it."""
        tags = {key: value for key, value in self.tags.items() if key.lower() != "termination"}
        if termination:
            tags["Termination"] = termination
        return replace(self, result=result, tags=tags)

    def match(self) -> inarow.Match:
        """The game played through, with every move checked."""
        match = inarow.Match(inarow.load_game(self.game))
        for move in self.moves:
            match.play(move)
        return match
