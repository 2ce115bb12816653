"""What can be told about a position without searching it."""

import numpy as np

from inarow.kernels.compiler import inline
from inarow.kernels.connect4.shape import COLUMN_OF, WORTH_OF, Shape, Words, has_line
from inarow.kernels.connect4.table import UNBOUNDED
from inarow.kernels.machine import popcount, trailing_zeros


@inline
def safe_cells(playable: int, against: int) -> int:
    """The moves after which the opponent, whose threats are `against`, cannot win at once."""
    forced = playable & against
    if forced:
        playable = 0 if forced & forced - 1 else forced
    return playable & ~(against >> 1)


@inline
def _shut_out(shape: Shape, own: int, free: int, answers: int, playable: int) -> bool:
    """Whether the mover gets no line when the opponent takes all the `answers` among `free`.

    The opponent answers each stone by playing on top of it. An answer that is playable now has no
    cell below to pair with, so those pair with each other, and the mover gets one of each pair.
    """
    singles = answers & playable
    reach = own | free & ~answers
    others = singles & singles - 1
    if others & others - 1:
        return not has_line(shape, reach | singles)
    return not (has_line(shape, reach | others) | has_line(shape, reach | singles ^ others))


@inline
def follow_up_ceiling(words: Words, shape: Shape, own: int, taken: int, against: int) -> int:
    """The most that the mover can score if the opponent just answers in the same column.

    That gives the opponent the upper rows (Allis's claimeven), and play in a column ends at their
    first threat there. If an odd number of cells is empty, one column must end on a lower row.
    """
    board, upper = shape.board, shape.upper
    empty, playable = board ^ taken, (taken + shape.bottom) & board
    waiting = against & ~playable
    ends = waiting & upper | shape.bottom << shape.height
    free = empty & (ends - shape.bottom ^ ends)
    if not popcount(empty) & 1:
        if not _shut_out(shape, own, free, free & upper, playable):
            return UNBOUNDED
        if waiting & upper:
            return int(-(popcount(waiting & upper & free) + (popcount(empty ^ free) >> 1)))
        return -1 if has_line(shape, own ^ taken | empty & upper & ~playable) else 0
    lower = waiting & ~upper
    while lower:
        column = words[np.uint64(COLUMN_OF + trailing_zeros(lower))]
        region = free & ~column | empty & column & (lower ^ lower - 1)
        if _shut_out(shape, own, region, region & (upper ^ column), playable):
            return int(-(1 + (popcount(empty ^ region) >> 1)))
        lower &= lower - 1
    return UNBOUNDED


@inline
def promise(
    words: Words, cell: int, playable: int, good_rows: int, made: int, against: int, replies: int
) -> int:
    """How early to try a move that leaves the mover the threats `made`. Tuned on node counts."""
    useful = made & ~(against << 1)
    score: int = (
        10 * popcount(made)
        + 28 * popcount(useful)
        + 4 * popcount(useful & good_rows)
        + (16 if made & made >> 1 else 0)
        - (12 if made & playable else 0)
        - 3 * popcount(replies)
        + (2 if cell & good_rows else 0)
        + words[np.uint64(WORTH_OF + trailing_zeros(cell))]
    )
    return score
