"""Round-robin tournaments. `docs/arena.md` is the guide; `inarow.arena.runner` runs them."""

from inarow.arena.referee import Result, play_pairing
from inarow.arena.schedule import ArenaError, Pairing, count, pairings
from inarow.arena.standings import Row, Standings

__all__ = [
    "ArenaError",
    "Pairing",
    "Result",
    "Row",
    "Standings",
    "count",
    "pairings",
    "play_pairing",
]
