"""Reasons in tic-tac-toe."""

from inarow.analysis.reasons.general import winning_replies, wins_at_once
from inarow.games.square import PLACE_WORDS, has_line
from inarow.games.tictactoe import Marks, TicTacToe


def _forks(game: TicTacToe, state: Marks, move: int) -> bool:
    """Whether the move threatens three in two cells, and the opponent cannot win first."""
    after = game.play(state, move)
    own = after[game.turn(state)]
    threats = sum(has_line(own | 1 << cell) for cell in game.moves(after))
    return threats > 1 and not winning_replies(game, state, move)


def explain(game: TicTacToe, state: Marks, move: int, best: int) -> str:
    if wins_at_once(game, state, best):
        return f"misses three in a row in the {PLACE_WORDS[best]} cell"
    if replies := winning_replies(game, state, move):
        return f"allows three in a row in the {PLACE_WORDS[replies[0]]} cell"
    after = game.play(state, move)
    for reply in game.moves(after):
        if _forks(game, after, reply):
            return f"allows a fork in the {PLACE_WORDS[reply]} cell"
    return f"misses a fork in the {PLACE_WORDS[best]} cell" if _forks(game, state, best) else ""
