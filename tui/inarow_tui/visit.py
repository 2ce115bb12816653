"""What the app knows of a user who came to a server."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from inarow import Match

DailyStep = Literal["open", "miss", "hint", "solved"]
Verb = Literal["join", "link"]
"""What a code does: it joins a game or a tournament, or links a key to an account."""


class LobbyLink(Protocol):
    """As much of the lobby's client as other features need."""

    playing: bool
    on_game: Callable[[], None]

    def crowded(self) -> bool:
        """Whether so many are here that animated moves would hold up everyone's keys."""

    def refusal(self, match: Match | None = None) -> str:
        """Why engines and the coach are shut, for this position or for any. Empty if not."""

    def report_daily(self, game: str, day: str, step: DailyStep, moves: Sequence[str] = ()) -> None:
        """For the leaderboard. `day` is an ISO date, and `moves` are both sides' once solved."""

    def start(self) -> None: ...

    async def close(self) -> None: ...


@dataclass
class Entrances:
    """How others reach the server."""

    ssh: str = "HOST"
    """What follows `ssh`, such as `-p 2222 example.org`."""
    web: str = ""
    """The page's address, if there is one."""
    needs_listed_key: bool = False
    """Whether `ssh` admits only the keys of a file, whatever code they bring."""

    def url(self, verb: Verb, code: str) -> str:
        return self.web and f"{self.web}/{verb}/{code}"

    def command(self, verb: Verb, code: str) -> str:
        return f"ssh {'-t ' if verb == 'join' else ''}{self.ssh} {verb} {code}"


@dataclass
class Visit:
    name: str
    guest: bool
    lobby: LobbyLink
    entrances: Entrances = field(default_factory=Entrances)
    in_browser: bool = False
