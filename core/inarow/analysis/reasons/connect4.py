"""Reasons in Connect Four."""

from inarow.analysis.reasons.general import winning_replies, wins_at_once
from inarow.games.connect4 import Connect4, Stones, playable, threats


def _forks(game: Connect4, state: Stones, move: int) -> bool:
    """Whether the move threatens four in two columns, and the opponent cannot win first."""
    other, taken, won = game.play(state, move)
    ready = playable(taken)
    own_fours, other_fours = threats(other ^ taken, taken), threats(other, taken)
    return not won and (own_fours & ready).bit_count() > 1 and not other_fours & ready


def explain(game: Connect4, state: Stones, move: int, best: int) -> str:
    if wins_at_once(game, state, best):
        return f"misses four in a row in column {best + 1}"
    if replies := winning_replies(game, state, move):
        return f"allows four in a row in column {replies[0] + 1}"
    after = game.play(state, move)
    for reply in game.moves(after):
        if _forks(game, after, reply):
            return f"allows a fork in column {reply + 1}"
    return f"misses a fork in column {best + 1}" if _forks(game, state, best) else ""
