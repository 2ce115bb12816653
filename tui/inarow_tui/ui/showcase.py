"""A position that shows what a game looks like, for menus and previews."""

import random
from contextlib import suppress

from inarow import Game, PluginError
from inarow.game import State

_MOVES = {
    "tictactoe": "5 1 7 3 2 8",
    "ultimate": "MM,TL TL,MM MM,TM TM,MM MM,TR TR,BL BL,BR BR,TR TR,TR TR,ML ML,TL TL,TL TL,TR "
    "TR,TL TL,MR MR,BL BL,MM BM,TL TL,BM BM,MR",
    "connect4": "4 4 4 4 4 3 5 3 3 3 5 5 2 6 6 2",
    "gomoku": "h8 i9 g9 i7 i8 g8 h7 j9 h9 h10 j8 k8 f10 e11 h6 h5",
}
_RANDOM_PLIES = 10


def showcase(game: Game) -> State:
    """A few moves in. Other games and sizes get random moves, the same each time."""
    state, chance = game.start(), random.Random(0)
    if game.spec in _MOVES:
        for word in _MOVES[game.spec].split():
            state = game.play(state, game.parse_move(word))
        return state
    with suppress(PluginError):  # A fault is reported when the game is played, and not in a menu.
        for _ in range(_RANDOM_PLIES):
            after = game.play(state, chance.choice(game.moves(state)))
            if game.outcome(after) is not None:
                break
            state = after
    return state
