"""Which board draws which game."""

from pkgutil import resolve_name

from inarow.game import Game
from inarow_tui.boards.base import Board
from inarow_tui.terminal.look import Look

_SQUARE = "inarow_tui.boards.tictactoe:TicTacToeBoard"
_BOARDS = {
    "inarow.games.tictactoe.TicTacToe": _SQUARE,
    "inarow.games.ultimate.Ultimate": "inarow_tui.boards.ultimate:UltimateBoard",
    "inarow.games.connect4.Connect4": "inarow_tui.boards.connect4:Connect4Board",
}
"""Classes go by name, so that only the game in play and its board are imported."""
_LIST = "inarow_tui.boards.listed:ListBoard"
_LETTERED = "inarow_tui.boards.tictactoe:LetteredBoard"
_GRID = "inarow_tui.boards.gridded:GridBoard"


def board_for(game: Game, look: Look) -> Board:
    """A board for this game's class, or for the nearest of its bases, or else a general one."""
    for kind in type(game).__mro__:
        if path := _BOARDS.get(f"{kind.__module__}.{kind.__qualname__}"):
            if path == _SQUARE and not getattr(game, "standard", True):
                path = _LETTERED
            board: type[Board] = resolve_name(path)
            return board(game, look)
    general: type[Board] = resolve_name(_LIST if type(game).grid is Game.grid else _GRID)
    return general(game, look)
