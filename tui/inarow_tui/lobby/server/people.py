"""Who is connected, and how much each may send and leave unread."""

import asyncio
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, count

from rich.cells import set_cell_size

from inarow import InarowError
from inarow_saves import clean_name
from inarow_tui.engine.wire import Message, encode
from inarow_tui.lobby.server.rate_limit import Allowance
from inarow_tui.lobby.server.visitor import Visitor

MOST_UNREAD = 1 << 18
_NAME_LENGTH = 32
_NAMESAKE_CELLS = 8  # With its number, a name then fits the narrowest column whole.


class RefusedError(InarowError):
    """A request that the lobby turns down. Its text is a sentence for the visitor."""


@dataclass(eq=False)
class Person:
    """A visitor, however many times they are connected."""

    visitor: Visitor
    name: str
    messages: Allowance = field(default_factory=lambda: Allowance(60, 20))
    guesses: Allowance = field(default_factory=lambda: Allowance(5, 1 / 12))
    games: Allowance = field(default_factory=lambda: Allowance(10, 1 / 6))


class Link:
    """One connection of a person's."""

    def __init__(self, person: Person, writer: asyncio.StreamWriter) -> None:
        self.person = person
        self.in_lobby = False
        self.table_id: str | None = None
        self._writer = writer
        self._told: Message = {"playing": False, "table": None}

    @property
    def id(self) -> str:
        return self.person.visitor.id

    def send(self, message: Message) -> None:
        if not self._writer.is_closing():
            self._writer.write(encode(message))
            if self._writer.transport.get_write_buffer_size() > MOST_UNREAD:
                self.drop()

    def update(self, **topics: object) -> None:
        """Send those of the topics that have changed."""
        news = {key: value for key, value in topics.items() if self._told.get(key) != value}
        if news:
            self._told |= news
            self.send(news)

    def drop(self) -> None:
        self._writer.transport.abort()


def _as_read(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in ("Cf", "Mn", "Zs"))


def distinct_name(wanted: str, taken: Iterable[str]) -> str:
    """`Ada`, or `Ada (2)` if there is an Ada already."""
    name = clean_name(clean_name(wanted)[:_NAME_LENGTH]) or "Visitor"
    used = set(map(_as_read, taken))
    short = set_cell_size(name, _NAMESAKE_CELLS).rstrip()
    names = chain([name], (f"{short} ({number})" for number in count(2)))
    return next(name for name in names if _as_read(name) not in used)
