"""A player that is not a person, as the app asks it for moves. `bots.bot_for` makes one."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from inarow import Match, Player, Thought


class Bot(ABC):
    """Every method may raise an `InarowError`; a `ForfeitError` loses the bot its game."""

    @abstractmethod
    async def think(
        self,
        match: Match,
        *,
        seed: int = 0,
        seconds: float | None = None,
        progress: Callable[[Thought], None] | None = None,
    ) -> Thought:
        """Its move in the match's last position, within `seconds` if they are given."""

    async def ponder(self, match: Match) -> None:  # noqa: B027
        """Use the opponent's time, until cancelled."""

    def game_over(self, match: Match, side: Player) -> None:  # noqa: B027
        """Hear that a game in which it played `side` has ended."""
