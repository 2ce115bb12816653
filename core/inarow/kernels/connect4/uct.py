"""Monte Carlo tree search (UCT) that also proves wins, draws and losses, on a board of any size.

A node is a move and the position after it. Its `total` and `proof` are for the side that made the
move. A proof is 0 for a draw, WON less the plies to a win, or the negative of that for a loss.
`can_draw` says that one of its children is a proven draw.
"""

import math
from typing import Any

import numpy as np
from numba import from_dtype, types

from inarow.kernels.compiler import inline, kernel
from inarow.kernels.connect4.playout import (
    OPEN,
    POSITION_SETS,
    Sets,
    drop,
    play_out,
    sensible_columns,
    winning_columns,
)
from inarow.kernels.connect4.shape import Words
from inarow.kernels.machine import trailing_zeros

NODE = np.dtype(
    [
        ("visits", "i4"),
        ("total", "i4"),
        ("first", "i4"),
        ("children", "i1"),
        ("column", "i1"),
        ("proof", "i1"),
        ("can_draw", "i1"),
    ]
)
WON, UNPROVEN = 100, -128
SIZE, SEED, _PATH = range(3)
"""In `work`: the nodes in use, the state of the random numbers, and the path from the root."""
WORK_WORDS = _PATH + 83

_EXPLORATION = 1.0
_GROW_AT = 2
"""The visits after which a leaf gets its children."""
_SETS = types.int16[::1]


@inline
def _expand(tree: Any, work: Words, node: Any, columns: int, wins: int) -> None:
    node.first = work[SIZE]
    while columns:
        column = trailing_zeros(columns)
        columns &= columns - 1
        child = tree[np.uint64(work[SIZE])]
        child.visits = child.total = child.children = child.can_draw = 0
        child.column, child.proof = column, WON - 1 if wins >> column & 1 else UNPROVEN
        node.children += 1
        work[SIZE] += 1


@inline
def _prove(tree: Any, node: Any) -> None:
    """Take a proof from the children, if one wins or all are proven."""
    best, known = UNPROVEN, True
    for index in range(node.first, node.first + node.children):
        proof = int(np.int64(tree[np.uint64(index)].proof))
        best, known = max(best, proof), known and proof != UNPROVEN
    node.can_draw = best == 0
    if best > 0 or known:
        node.proof = np.sign(best) - best


@inline
def _explore(tree: Any, node: Any, weight: float) -> int:
    """The unproven child with the greatest upper confidence bound, or 0 if there is none."""
    spread = np.float32(weight * math.sqrt(math.log(node.visits + 1)))
    best, highest = 0, np.float32(-2)
    for index in range(node.first, node.first + node.children):
        child = tree[np.uint64(index)]
        visits = np.float32(child.visits) + np.float32(1e-6)
        bound = (np.float32(child.total) + spread * np.sqrt(visits)) / visits
        if (bound > highest) & (child.proof == UNPROVEN):
            best, highest = index, bound
    return best


@kernel(types.int64(from_dtype(NODE)[::1], types.int64[::1], *[_SETS] * 3, types.int64, types.bool))
def simulate(
    tree: Any, work: Words, start: Sets, sets: Sets, gaps: Sets, count: int, every_move: bool
) -> int:
    """Run `count` simulations from `start`, or fewer if all is proven. Return how many.

    With `every_move`, the root's moves share the work more evenly, and a win does not end it.
    """
    root = tree[0]
    if not root.children:
        _expand(tree, work, root, int(np.int64(start[OPEN])), winning_columns(start))
        _prove(tree, root)
    for done in range(count):
        index = _explore(tree, root, _EXPLORATION * (3 if every_move else 1))
        if not index or (root.proof != UNPROVEN and not every_move):
            return done
        for place in range(POSITION_SETS):
            sets[place] = start[place]
        depth = 0
        while True:
            depth += 1
            work[np.uint64(_PATH + depth)] = index
            node = tree[np.uint64(index)]
            drop(sets, gaps, int(np.int64(node.column)))
            if winning_columns(sets):
                node.proof = 2 - WON
            elif not sets[OPEN]:
                node.proof = 0
            elif not node.children and node.visits >= _GROW_AT and work[SIZE] + 9 < len(tree):
                _expand(tree, work, node, sensible_columns(sets), 0)
            if node.proof != UNPROVEN or not node.children:
                break
            index = _explore(tree, node, _EXPLORATION)
        proven = node.proof != UNPROVEN
        if proven:
            result = np.sign(np.int64(node.proof))
        else:
            result, work[SEED] = play_out(sets, gaps, work[SEED])
            result = -result
        losing = False
        while depth >= 0:
            node = tree[np.uint64(work[np.uint64(_PATH + depth)])]
            if losing and node.can_draw:  # The move was tried only to be proven.
                result = 0
            node.visits += 1
            node.total += result
            if proven and node.children:
                _prove(tree, node)
                proven = node.proof != UNPROVEN
            depth, result, losing = depth - 1, -result, node.total < 0
    return count
