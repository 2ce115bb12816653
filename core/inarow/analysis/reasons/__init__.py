"""Why a bad move is bad, in words that are checked on the board.

The shipped games keep theirs here, since any edit in `inarow.games` recompiles the kernels.
"""

from collections.abc import Callable
from typing import Any

from inarow.analysis.reasons import connect4, general, tictactoe, ultimate
from inarow.game import Game, Move, State
from inarow.games.connect4 import Connect4
from inarow.games.tictactoe import TicTacToe
from inarow.games.ultimate import Ultimate
from inarow.score import Score

# By exact type: a subclass may have changed the rules.
_SHIPPED: dict[type[Game], Callable[[Any, State, Move, Move], str]] = {
    Connect4: connect4.explain,
    TicTacToe: tictactoe.explain,
    Ultimate: ultimate.explain,
}


def reason_for(
    game: Game, state: State, move: Move, score: Score, best: Move, best_score: Score
) -> str:
    """The game's own reason if it sees one, and else one that holds in any game."""
    shipped = _SHIPPED if getattr(game, "standard", True) else {}
    explain = shipped.get(type(game), type(game).explain)
    return (
        explain(game, state, move, best)
        or general.on_the_board(game, state, move, best)
        or general.by_the_scores(score, best_score)
    )
