"""A move found in the app's own process, when the clock allows no more waiting for an engine."""

from dataclasses import replace

from inarow import Game, Score, Thought
from inarow.agents.alphabeta import AlphaBeta
from inarow.game import Move, State

NODES = 1500
"""Enough to see two moves of each side in Connect Four, in about 10 ms."""
SECONDS = 0.05
"""For a slow game or a busy machine. Keys wait meanwhile, and the move's own time is over."""


def quick_move(game: Game, state: State, so_far: Thought | None, seed: int) -> Thought:
    """A win in one; else `so_far`, or a shallow search's choice, that allows no loss in one."""
    side = game.turn(state)
    refutation: Move | None = None

    def winner(state: State, move: Move) -> int | None:
        outcome = game.outcome(game.play(state, move))
        return outcome.winner if outcome else None

    def is_safe(move: Move) -> bool:
        nonlocal refutation
        after = game.play(state, move)
        if outcome := game.outcome(after):
            return outcome.winner != side.other
        if game.turn(after) == side:
            return True
        # What beat the last move most likely beats this one, which matters on a large board.
        for reply in sorted(game.moves(after), key=lambda reply: reply != refutation):
            if winner(after, reply) == side.other:
                refutation = reply
                return False
        return True

    if wins := [move for move in game.moves(state) if winner(state, move) == side]:
        if so_far and so_far.move in wins:
            return so_far
        return Thought(wins[0], {wins[0]: Score.win(1)}, (wins[0],), depth=1)
    if so_far and is_safe(so_far.move):
        return so_far
    thought = AlphaBeta(game, seed, time=SECONDS, nodes=NODES).think(state)
    ranked = sorted(thought.scores, key=thought.scores.__getitem__, reverse=True)
    move = next(filter(is_safe, ranked), thought.move)
    return thought if move == thought.move else replace(thought, move=move, line=(move,))
