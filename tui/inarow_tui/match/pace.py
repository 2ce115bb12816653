"""How fast the bots' moves come, so that a person can follow them."""

from dataclasses import dataclass

PAUSES = (3.0, 1.5, 0.7, 0.3, 0.1, 0.0)
"""The least seconds between moves when two agents play, from the slowest speed to the fastest."""


@dataclass
class Pace:
    reply_pause: float = 0.0
    """The least seconds before an agent answers a person, so that both moves are seen."""
    speed: int = 2
    paused: bool = False

    @property
    def between_moves(self) -> float:
        return PAUSES[self.speed]

    @property
    def between_rounds(self) -> float:
        return 3 * self.between_moves

    def change_speed(self, by: int) -> None:
        self.speed = min(len(PAUSES) - 1, max(0, self.speed + by))
