"""The cells that would complete a line, for a board to show."""

from dataclasses import dataclass

from inarow.agents.tactics import winning_moves
from inarow.analysis.big_board import as_ultimate, taking_cells
from inarow.analysis.motifs.general import cells_of
from inarow.analysis.position import Position
from inarow.game import PLAYERS, Game, Player, State


@dataclass(frozen=True)
class Threat:
    cell: str
    side: Player
    odd: bool | None
    """With gravity, whether its row is odd, counting from 1 at the bottom."""
    playable: bool
    """Whether the side to move can fill the cell now."""


def threats(game: Game, state: State) -> list[Threat]:
    """Both sides' threats; a cell may be one for each.

    In Ultimate tic-tac-toe they are the cells that take a grid. A plug-in's rules tell only
    those of the side to move.
    """
    legal = game.moves(state)
    if not legal:
        return []
    if position := Position.of(game, state):
        return [
            Threat(
                position.name(cell),
                side,
                position.is_odd(cell) if position.gravity else None,
                cell in position.playable,
            )
            for side in PLAYERS
            for cell in position.threats[side]
        ]
    if grids := as_ultimate(game):
        return [
            Threat(game.format_move(move), side, None, move in legal)
            for side in PLAYERS
            for move in taking_cells(grids, state, side)
        ]
    cells = (cell for move in winning_moves(game, state) for cell in cells_of(game, state, move))
    return [Threat(cell, game.turn(state), None, True) for cell in dict.fromkeys(cells)]
