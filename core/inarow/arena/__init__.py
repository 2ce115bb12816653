"""Round-robin tournaments. `docs/arena.md` is the guide; `inarow.arena.runner` runs them."""

from inarow.arena.schedule import ArenaError, Pairing, pairings
from inarow.arena.schedule import count as count
from inarow.arena.standings import Row, Standings
from inarow.arena.worker import Result, play_pairing

# The names imported with `as` are for inarow's own use, and may change.
__all__ = [
    "ArenaError",
    "Pairing",
    "Result",
    "Row",
    "Standings",
    "pairings",
    "play_pairing",
]
