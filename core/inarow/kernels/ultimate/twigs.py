"""Making room in a full guided tree."""

from numba import types

from inarow.kernels.compiler import inline, kernel
from inarow.kernels.ultimate.position import (
    INTEGERS,
    Array,
)
from inarow.kernels.ultimate.uct import NODES

GRADES = 4096


@inline
def _grade(visits: int) -> int:
    """Small counts of visits are told apart exactly, and large ones roughly."""
    return min(visits, 256 + (visits >> 8), GRADES - 1)


@kernel(types.void(NODES, types.int64, types.int64, INTEGERS))
def cut_twigs(nodes: Array, size: int, most: int, children_by_visits: Array) -> None:
    """Make leaves of the least visited nodes, so that at most `most` lie below the root's moves.

    A leaf keeps its value, and may grow again. `children_by_visits` is `GRADES` zeros to work in.
    """
    top = GRADES - 1
    for index in range(1, size):
        children_by_visits[_grade(nodes[index].visits)] += nodes[index].children
    kept = 0
    while top >= 0 and kept + children_by_visits[top] <= most:
        kept += children_by_visits[top]
        top -= 1
    for index in range(1, size):
        if _grade(nodes[index].visits) <= top:
            nodes[index].first = nodes[index].children = 0
