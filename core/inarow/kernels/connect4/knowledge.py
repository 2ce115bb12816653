"""What can be told about a position without searching it."""

from inarow.games.connect4 import (
    BOARD,
    BOTTOM,
    COLUMN,
    HEIGHT,
    ODD_ROWS,
    STRIDE,
    has_four,
    playable,
    threats,
)
from inarow.kernels.compiler import inline
from inarow.kernels.connect4.table import UNBOUNDED
from inarow.kernels.machine import popcount, trailing_zeros

for _rule in (has_four, playable, threats):
    inline(_rule)

EVEN_ROWS = ODD_ROWS << 1
_SPARE_ROW = BOTTOM << HEIGHT
_CENTRALITY = 0x0123210


@inline
def safe_cells(taken: int, against: int) -> int:
    """The moves after which the opponent, whose threats are `against`, cannot win at once."""
    cells = playable(taken)
    forced = cells & against
    if forced:
        cells = 0 if forced & forced - 1 else forced
    return cells & ~(against >> 1)


@inline
def _lines(room: int, step: int) -> int:
    starts = room & room >> step
    starts &= starts >> 2 * step
    starts |= starts << step
    return starts | starts << 2 * step


@inline
def live_cells(blockers: int) -> int:
    """The cells of every line of four that is free of `blockers`."""
    room = BOARD ^ blockers
    return int(_lines(room, 1) | _lines(room, 6) | _lines(room, 7) | _lines(room, 8))


@inline
def _up_to(cells: int) -> int:
    """Each column as far as the lowest of `cells` in it, inclusive; all of it if there is none."""
    cells |= _SPARE_ROW
    return (cells - BOTTOM ^ cells) & BOARD


@inline
def _shut_out(own: int, free: int, upper: int, fronts: int) -> bool:
    """Whether the mover gets no four when the opponent takes all the `upper` cells of `free`.

    The opponent answers each stone by playing on top of it. An upper cell that is playable now has
    no cell below to pair with, so those pair with each other, and the mover gets one of each pair.
    """
    singles = upper & fronts
    reach = own | free & ~upper
    others = singles & singles - 1
    if others & others - 1:
        return not has_four(reach | singles)
    return not (has_four(reach | others) | has_four(reach | singles ^ others))


@inline
def follow_up_ceiling(own: int, taken: int, against: int) -> int:
    """The most that the mover can score if the opponent just answers in the same column.

    That gives the opponent the even rows (Allis's claimeven), and play in a column ends at their
    first threat there. The first player, to answer so, needs one column that ends on an odd row.
    """
    empty, fronts = BOARD ^ taken, playable(taken)
    waiting = against & ~fronts
    free = empty & _up_to(waiting & EVEN_ROWS)
    if not popcount(taken) & 1:
        if not _shut_out(own, free, free & EVEN_ROWS, fronts):
            return UNBOUNDED
        if waiting & EVEN_ROWS:
            return int(-(popcount(waiting & EVEN_ROWS & free) + popcount(empty ^ free) // 2))
        return -1 if has_four(own ^ taken | empty & EVEN_ROWS & ~fronts) else 0
    odd = waiting & ODD_ROWS
    while odd:
        cell = odd & -odd
        odd ^= cell
        column = COLUMN << trailing_zeros(cell) // STRIDE * STRIDE
        region = free & ~column | empty & column & 2 * cell - 1
        if _shut_out(own, region, region & (EVEN_ROWS ^ column), fronts):
            return int(-(1 + popcount(empty ^ region) // 2))
    return UNBOUNDED


@inline
def promise(cell: int, taken: int, made: int, against: int, replies: int, blocked: int) -> int:
    """How early to try a move, which leaves the stones `taken` and the mover's threats `made`.

    It takes `blocked` cells out of the opponent's lines. The weights are tuned on node counts.
    """
    good = ODD_ROWS if popcount(taken) & 1 else EVEN_ROWS
    useful = made & ~(against << 1)
    column, row = divmod(trailing_zeros(cell), STRIDE)
    score: int = (
        10 * popcount(made)
        + 28 * popcount(useful)
        + 4 * popcount(useful & good)
        + (16 if made & made >> 1 else 0)
        - (12 if made & playable(taken) else 0)
        - 3 * popcount(replies)
        + blocked
        + 10 * (_CENTRALITY >> 4 * column & 3)
        + 2 * row
        + (2 if cell & good else 0)
        + min(row, HEIGHT - 1 - row)
    )
    return score
