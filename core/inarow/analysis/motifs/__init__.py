"""Naming what a move does, in sentences that are checked on the board.

The shipped games keep theirs here, since any edit in `inarow.games` recompiles the kernels.
"""

from collections.abc import Sequence

from inarow.analysis.big_board import as_ultimate
from inarow.analysis.choice import Choice
from inarow.analysis.motifs import general, rows, ultimate
from inarow.analysis.position import Position
from inarow.analysis.remark import Motif, Remark
from inarow.game import Game, Move, State


def criticise(choice: Choice) -> Remark:
    """What is wrong with a move that is worse than the best."""
    if game := as_ultimate(choice.game):
        return ultimate.criticise(choice, game)
    position = Position.of(choice.game, choice.state)
    return (position and rows.criticise(choice, position)) or general.criticise(choice)


def praise(choice: Choice) -> Remark:
    """How a move wins that is proven to."""
    if game := as_ultimate(choice.game):
        return ultimate.praise(choice, game)
    position = Position.of(choice.game, choice.state)
    return (position and rows.praise(choice, position)) or general.praise(choice)


def warn(choice: Choice) -> Remark:
    """How a move loses that is proven to, with no word of a better one."""
    position = Position.of(choice.game, choice.state)
    return (position and rows.warn(choice, position)) or general.warn(choice)


def line_motifs(game: Game, state: State, line: Sequence[Move]) -> list[Motif]:
    """The motifs of a line that ends in a win against the best defence. There may be none."""
    if grids := as_ultimate(game):
        return ultimate.motifs_of(grids, state, line)
    if position := Position.of(game, state):
        return rows.motifs_of(position, line)
    return general.motifs_of(game, state, line)
