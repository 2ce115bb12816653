"""Reasons that need no more than the five methods of a game."""

from inarow.game import Game, Move, State
from inarow.score import Score


def wins_at_once(game: Game, state: State, move: Move) -> bool:
    outcome = game.outcome(game.play(state, move))
    return outcome is not None and outcome.winner == game.turn(state)


def winning_replies(game: Game, state: State, move: Move) -> list[Move]:
    """The opponent's wins in one after `move`; none if the same side moves again."""
    after = game.play(state, move)
    replies = game.moves(after)
    if not replies or game.turn(after) == game.turn(state):
        return []
    return [reply for reply in replies if wins_at_once(game, after, reply)]


def on_the_board(game: Game, state: State, move: Move, best: Move) -> str:
    if wins_at_once(game, state, best):
        return f"misses a win at once with {game.format_move(best)}"
    if replies := winning_replies(game, state, move):
        opponent = game.sides[game.turn(state).other]
        return f"lets {opponent} win at once with {game.format_move(replies[0])}"
    return ""


def by_the_scores(score: Score, best: Score) -> str:
    if best.proven and score.proven:
        return f"turns a {best} into a {score}"
    if score.proven:
        return f"leads to a forced {score}"
    if best.proven:
        return f"passes over a {'sure draw' if not best.value else best}"
    return f"lowers the expected score from {best} to {score}"
