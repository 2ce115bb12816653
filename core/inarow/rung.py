"""One level of the ladder, as data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rung:
    """How a level plays: it searches with `agent`, then picks among the plausible moves.

    A move that scores `temperature` below the best is e times less likely; at 0 the search's own
    choice stands. `lapse` is the share of turns on which the opponent's reply is overlooked.
    """

    agent: str
    temperature: float = 0.0
    lapse: float = 0.0
    foresight: int = 0
    """In a solved game: the plies within which the level knows of every forced win and loss."""
    compiled: bool = False
    """Whether the rung needs the game's kernels, and without them gives way to the general one."""
    nodes: int | None = None
    """A count of positions that takes the place of the agent's own limits."""
