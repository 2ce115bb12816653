"""The mirror images and turns of a position, which are as good as the position itself."""

from functools import lru_cache, reduce

from inarow.game import Move, State, has_shipped_rules
from inarow.match import Match

_Rows = tuple[tuple[Move, ...], ...]


def images(match: Match) -> frozenset[State]:
    """The last position and its images. A plug-in, or a match from a board, has only the first."""
    game = match.game
    if match.start or not has_shipped_rules(game) or (grid := game.grid(game.start())) is None:
        return frozenset([match.state])
    rows = tuple(tuple(cell.move for cell in row if cell) for row in grid.rows)
    lines = (map(image.__getitem__, match.moves) for image in _symmetries(rows))
    return frozenset(reduce(game.play, line, game.start()) for line in lines)


@lru_cache(maxsize=16)
def _symmetries(rows: _Rows) -> list[dict[Move, Move]]:
    """For each way of turning a board onto itself, what becomes of the move of each cell."""
    found = []
    for board in rows, tuple(zip(*rows, strict=True)):
        for upright in (board, board[::-1]) if len(board) == len(rows) else ():
            for image in upright, tuple(row[::-1] for row in upright):
                pairs = set(zip(sum(rows, ()), sum(image, ()), strict=True))
                # With gravity a move is a whole column, which no quarter turn leaves as one.
                if len(pairs) == len(moves := dict(pairs)):
                    found.append(moves)
    return found
