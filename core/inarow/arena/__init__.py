"""Tournaments. `docs/arena.md` is the guide; `inarow.arena.runner` runs them."""

from inarow.agents.external import load_bot
from inarow.arena.duel import Difference, Duel, Sprt
from inarow.arena.errors import ArenaError
from inarow.arena.players import check_players
from inarow.arena.result import Result
from inarow.arena.schedule import Pairing, pairings
from inarow.arena.schedule import count as count
from inarow.arena.standings import Row, Standings
from inarow.arena.worker import play_pairing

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
