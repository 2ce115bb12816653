"""Tournaments. `docs/reference/arena.md` is the guide; `inarow.arena.runner` runs them."""

from inarow.arena.schedule import Pairing, Result, pairings
from inarow.arena.schedule import count as count
from inarow.arena.standings import Difference, Duel, Row, Sprt, Standings
from inarow.arena.worker import check_players, play_pairing
from inarow.bots import load_bot
from inarow.errors import ArenaError

# The names imported with `as` are for inarow's own use, and may change.
__all__ = [
    "ArenaError",
    "Difference",
    "Duel",
    "Pairing",
    "Result",
    "Row",
    "Sprt",
    "Standings",
    "check_players",
    "load_bot",
    "pairings",
    "play_pairing",
]
