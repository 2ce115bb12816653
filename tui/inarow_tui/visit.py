"""What the app knows of a user who came over SSH."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from inarow import Match


class LobbyLink(Protocol):
    """As much of the lobby's client as the app and Home need."""

    playing: bool
    on_game: Callable[[], None]

    def refusal(self, match: Match | None = None) -> str:
        """Why engines and the coach are shut, for this position or for any. Empty if not."""

    def start(self) -> None: ...

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Visit:
    name: str
    guest: bool
    lobby: LobbyLink
