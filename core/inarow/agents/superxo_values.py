"""The eight evaluations of SuperXO: a worth for each small grid, then a value for the nine.

To one side, a cell is worth 1 if its own, 0 if the opponent's and 1/2 if empty.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import fsum

from inarow.games.square import CELLS_OF, FULL, LINE_MASKS, LINES, count, has_line
from inarow.games.ultimate import BIG, Grids, marks

Worths = Sequence[float]
GridWorth = Callable[[int, int], float]
"""From a side's cells and its opponent's."""
BoardValue = Callable[[Worths, Worths, int], float]
"""From the grids' worths to a side and to its opponent, and the grids that nobody owns."""

_PARTNERS = [
    [tuple(other for other in line if other != place) for line in LINES if place in line]
    for place in range(9)
]
# Number 5 depends on where a line begins, and SuperXO walks the rising diagonal from below.
_DIRECTED_LINES = [(6, 4, 2) if line == (2, 4, 6) else line for line in LINES]


def _mean_reach(worths: Worths, places: int) -> float:
    """The reach of a place is its worth times the best product of two others in line with it."""
    reaches = [
        worths[place] * max([worths[a] * worths[b] for a, b in _PARTNERS[place]])
        for place in CELLS_OF[places]
    ]
    return fsum(reaches) / len(reaches) if reaches else 0.5


def _reach(own: Worths, other: Worths, unowned: int) -> float:
    return _mean_reach(own, FULL)


def _open_reach(own: Worths, other: Worths, unowned: int) -> float:
    return _mean_reach(own, unowned)


def _relative_reach(own: Worths, other: Worths, unowned: int) -> float:
    best = (max(own[a] * own[b] - other[a] * other[b] for a, b in pairs) for pairs in _PARTNERS)
    return fsum((own[n] - other[n]) * max(product, 0) for n, product in enumerate(best)) / 9


def _differences(own: Worths, other: Worths, unowned: int) -> float:
    return fsum(own[a] - own[b] - own[c] for a, b, c in _DIRECTED_LINES) / 8


def _products(own: Worths, other: Worths, unowned: int) -> float:
    return fsum(own[a] * own[b] * own[c] for a, b, c in LINES)


def _over_cells(value: BoardValue) -> GridWorth:
    def worth(own: int, other: int) -> float:
        cells = [(1 + (own >> n & 1) - (other >> n & 1)) / 2 for n in range(9)]
        return value(cells, [1 - cell for cell in cells], FULL & ~(own | other))

    return worth


def _owner(own: int, other: int) -> float:
    return (1 + has_line(own) - has_line(other)) / 2


def _owner_or_open_reach(own: int, other: int) -> float:
    owned = has_line(own) or has_line(other)
    return (_owner if owned else _over_cells(_open_reach))(own, other)


def _free_lines(own: int, other: int) -> float:
    return sum(1 << count(own & line) for line in LINE_MASKS if not other & line)


@lru_cache(maxsize=1 << 15)
def _worths(worth: GridWorth, grid: int) -> tuple[float, float]:
    x, o = marks(grid, 0), marks(grid, 1)
    return worth(x, o), worth(o, x)


@dataclass(frozen=True)
class Evaluation:
    words: str
    grid: GridWorth
    board: BoardValue
    one_sided: bool = False
    """Whether it values only the side to move."""

    def score(self, state: Grids, mover: int) -> float:
        """How good the position is for `mover`, whose turn it is in `state`."""
        worths = list(zip(*[_worths(self.grid, grid) for grid in state[:BIG]], strict=True))
        own, other = worths[mover], worths[1 - mover]
        unowned = FULL & ~(marks(state[BIG], 0) | marks(state[BIG], 1))
        against = 0 if self.one_sided else self.board(other, own, unowned)
        # Rounded, so that scores equal on paper are equal here.
        return round(self.board(own, other, unowned) - against, 14)


EVALUATIONS = {
    1: Evaluation("every cell's best line", _over_cells(_reach), _reach),
    100: Evaluation("won grids only", _owner, _reach),
    200: Evaluation("won grids, for the side to move", _owner, _reach, one_sided=True),
    3: Evaluation("best lines, less yours", _over_cells(_relative_reach), _relative_reach),
    5: Evaluation("differences along lines", _over_cells(_differences), _differences),
    6: Evaluation("open cells' best lines", _owner_or_open_reach, _open_reach),
    600: Evaluation("open grids' best lines", _owner, _open_reach),
    7: Evaluation("lines still free to win", _free_lines, _products),
}
