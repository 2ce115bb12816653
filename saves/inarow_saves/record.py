"""A saved game: its rules, who sat where, and the moves."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import datetime

import inarow
from inarow import Ending, Outcome, Player, Referee, Termination, TimeControl
from inarow.game import DRAW, WINS

MAX_NAME_LENGTH = 40
PERSON = "human"
UNFINISHED = "*"
OUTCOMES = {str(outcome): outcome for outcome in (*WINS, DRAW)}
"""By the text of a result."""
RESULTS = (*OUTCOMES, UNFINISHED)
MAX_MOVE_SECONDS = 999_999_999

Annotations = tuple[tuple[int, str, str], ...]
"""The ply, move and comment of each node of a `GameTree`, in the order of its `walk`."""

_UNSAFE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # a colour or cursor sequence, whole
    r"|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # a title or link sequence, whole
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f]"  # controls, but for the white space among them
    r"|[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"  # changes of writing direction
    r"|[\u200b\ufeff\ud800-\udfff]"  # invisible spaces, and bytes that were not UTF-8
)


# For a game from elsewhere, or from an older store: inarow's own sentences, then PGN's words.
_PHRASES = {
    Termination.FORFEIT: r"\S+ forfeits: .*|rules infraction",
    Termination.RESIGNATION: r".* resigned\.?|resignation",
    Termination.TIME: r".* wins on time\.?|time forfeit",
    Termination.DESERTION: r".* left the game\.?",
    Termination.AGREEMENT: r"agreed by both players\.?",
    Termination.ABANDONMENT: r"(the game was not played out.*|abandoned by both players)\.?",
    Termination.MOVE_LIMIT: r"no result after [\d,]+ moves",
}
_DETAIL = re.compile(r"\S+ forfeits: (.*)|no result after ([\d,]+) moves", re.DOTALL)


def read_termination(text: str) -> Termination | None:
    """The value that the words stand for, or None if they are not known."""
    if not (text := text.strip()):
        return Termination.RULES
    for termination, phrase in _PHRASES.items():
        if re.fullmatch(phrase, text, re.IGNORECASE | re.DOTALL):
            return termination
    return None


def read_detail(text: str) -> str:
    """The part of the words that is an `Ending`'s `detail`."""
    found = _DETAIL.fullmatch(text)
    return (found[1] or found[2] or "") if found else ""


def clean_text(text: str) -> str:
    """`text` without anything that could steer a terminal. Tabs and new lines stay."""
    if text.isascii() and text.isprintable():
        return text
    return re.sub(r"[\v\f\r]", " ", _UNSAFE.sub("", text))


def clean_name(text: str) -> str:
    """`text` as one short line that cannot steer a terminal. Brackets stay: it is not markup."""
    return " ".join(clean_text(text).split())[:MAX_NAME_LENGTH].rstrip()


def fold(text: str) -> str:
    """One spelling for all names that differ only in case or in Unicode's form."""
    folded = unicodedata.normalize("NFKD", text).casefold()
    # Turkish pairs its dotted and dotless i differently, so all four count as one.
    folded = folded.replace("i\u0307", "i").replace("\u0131", "i")
    return unicodedata.normalize("NFKC", folded)


@dataclass(frozen=True)
class Seat:
    """One side of a game. `player` is an agent's spec, or `human`."""

    name: str
    player: str = PERSON

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name))


def _seconds(value: object) -> float:
    if not isinstance(value, int | float) or not 0 <= value <= MAX_MOVE_SECONDS:
        raise inarow.NotationError("a move's time is a number of seconds, 0 or more")
    return round(float(value), 3)


def _read_control(tag: str) -> TimeControl | None:
    try:
        return TimeControl.from_tag(tag)
    except inarow.NotationError:
        return None


def _now() -> str:
    return datetime.now().isoformat(timespec="seconds")


@dataclass(frozen=True)
class Record:
    """One game, finished or not. `id` and `revision` are the store's to set.

    `date` is an ISO date, with or without a time, or empty if it is not known. `start` and
    `control` also put their tags, `Position` and `TimeControl`, among the `tags`.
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
    _: KW_ONLY
    start: str = ""
    """The board that the moves begin from, as one word. Empty for the usual start."""
    control: TimeControl | None = field(default=None, compare=False)  # Its tag is compared.
    times: tuple[float, ...] = ()
    """The seconds that each move took, to the millisecond, as far as they are known."""
    used: float = 0.0
    """The seconds spent on the move in hand."""
    ended_by: Termination | None = None
    """None if the game is unfinished, or if its `Termination` tag has words that are not known."""
    assisted: bool = False
    """Whether undo, hints or scores were used."""
    owner: Player | None = field(default=None, compare=False)
    """The side of the person whose store this is. Both players' copies of a game are equal."""
    rated: bool = False
    annotations: Annotations = field(default=(), compare=False, repr=False)
    """Side lines and comments, on their way to or from text. A store keeps them apart."""
    detail: str | None = field(default=None, compare=False, repr=False)
    """That of the `ending`. Like `ended_by`, it is read from the tag only if it is left out."""
    former: "Record | None" = field(default=None, compare=False, repr=False)
    """How release 0.2 read the same text, if otherwise, so that an import knows its stored copy."""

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
        if not isinstance(self.start, str) or len(self.start.split()) > 1:
            raise inarow.NotationError("a record's start is a board in one word, or empty")
        if self.times or self.used:
            self._set("times", tuple(map(_seconds, self.times[: len(self.moves)])))
            self._set("used", _seconds(self.used))
        if self.owner is not None:
            self._set("owner", Player(self.owner))
        if not self.finished:
            self._set("ended_by", None)
        elif self.ended_by in (None, Termination.RULES):
            self._set("ended_by", read_termination(self.termination))
        else:
            self._set("ended_by", Termination(self.ended_by))
        if self.detail is None:
            self._set("detail", read_detail(self.termination) if self.ended_by else "")
        if self.start and self._tag("Position") != self.start:
            self._set("tags", self._tags_with("Position", self.start))
        if self.control and self.control != _read_control(self._tag("TimeControl")):
            self._set("tags", self._tags_with("TimeControl", self.control.tag))

    @property
    def seats(self) -> tuple[Seat, Seat]:
        """Both sides, indexed by `inarow.Player`."""
        return self.first, self.second

    @property
    def finished(self) -> bool:
        return self.result != UNFINISHED

    @property
    def outcome(self) -> Outcome | None:
        return OUTCOMES.get(self.result)

    @property
    def winner(self) -> Player | None:
        return self.outcome.winner if self.outcome else None

    @property
    def termination(self) -> str:
        """Why a game ended that the rules did not end, such as a resignation; else empty."""
        return clean_text(self._tag("Termination"))

    @property
    def ending(self) -> Ending | None:
        """The result and its cause, as a referee has them. None if the game is unfinished."""
        if (outcome := self.outcome) is None:
            return None
        return Ending(outcome, self.ended_by or Termination.RULES, self.detail or "")

    def ended(self, result: str, termination: str = "") -> "Record":
        """This game with its result, and the reason if the moves do not give it."""
        tags = self._tags_with("Termination", termination)
        return replace(self, result=result, tags=tags, ended_by=None, detail=None)

    def match(self) -> inarow.Match:
        """The game played through, with every move checked."""
        match = inarow.Match(inarow.load_game(self.game), self.start)
        if match.moves:
            raise inarow.BoardError("a record's start is a board, not moves")
        for move in self.moves:
            match.play(move)
        return match

    def referee(self, now: float = 0.0) -> Referee:
        """A referee that takes the game up where it stands, its clock running from `now`."""
        match, ending = self.match(), self.ending
        return Referee(
            match, self.control, now=now, times=self.times, used=self.used, ending=ending
        )

    def following(self, referee: Referee, now: float = 0.0) -> "Record":
        """This game with the referee's moves, times and ending."""
        ending = referee.ending
        moves, used = referee.match.notation, referee.used(now)
        record = replace(self, moves=moves, times=referee.times, used=used)
        if ending == self.ending:
            return record
        if ending is None:
            return record.ended(UNFINISHED)
        words = ending.describe((self.first.name, self.second.name), referee.match.game.sides)
        return replace(
            record,
            result=str(ending.outcome),
            tags=self._tags_with("Termination", words),
            ended_by=ending.termination,
            detail=ending.detail,
        )

    def _tag(self, name: str) -> str:
        return next((v for k, v in self.tags.items() if k.lower() == name.lower()), "")

    def _tags_with(self, name: str, value: str) -> dict[str, str]:
        tags = {key: text for key, text in self.tags.items() if key.lower() != name.lower()}
        return tags | {name: value} if value else tags

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)
