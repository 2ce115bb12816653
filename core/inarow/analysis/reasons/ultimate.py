"""Reasons in Super noughts and crosses. Each names something that the best move avoids."""

from inarow.analysis.reasons.general import winning_replies, wins_at_once
from inarow.games.square import PLACE_WORDS
from inarow.games.ultimate import Grids, Ultimate

_BY_WORTH = (4, 0, 2, 6, 8, 1, 3, 5, 7)
"""The grids, those on most lines first."""


def _takes(game: Ultimate, state: Grids, move: int) -> bool:
    return game.grid_owner(game.play(state, move), move // 9) is not None


def _on_offer(game: Ultimate, state: Grids) -> set[int]:
    """The grids that the side to move can take at once."""
    return {move // 9 for move in game.moves(state) if _takes(game, state, move)}


def explain(game: Ultimate, state: Grids, move: int, best: int) -> str:
    if wins_at_once(game, state, best) or winning_replies(game, state, move):
        return ""  # The general reason says it.
    played, better = game.play(state, move), game.play(state, best)
    if given := _on_offer(game, played) - _on_offer(game, better):
        grid = min(given, key=_BY_WORTH.index)
        return f"lets {game.sides[game.turn(played)]} take the {PLACE_WORDS[grid]} grid"
    if len(game.open_grids(played)) > 1 >= len(game.open_grids(better)):
        return "gives a free choice of grid"
    if _takes(game, state, best) and not _takes(game, state, move):
        return f"passes over taking the {PLACE_WORDS[best // 9]} grid"
    return ""
