"""The kernels of the Monte Carlo tree, which also proves wins, draws and losses.

A node is a move, and its `total` and `proof` are for the side that made it. Node 0 is the root.
A node's children lie side by side, and always later in the array than the node itself.
"""

import math
from typing import Any

import numba
import numpy as np
from numba import types

from inarow.games.ultimate import TURN, UNFINISHED
from inarow.kernels.compiler import inline, kernel
from inarow.kernels.machine import popcount, short_loop, trailing_zeros
from inarow.kernels.ultimate.playout import below, playout
from inarow.kernels.ultimate.position import (
    INTEGERS,
    MAX_MOVES,
    Array,
    copy,
    list_moves,
    play,
    wins_in_one,
)
from inarow.kernels.ultimate.proof import UNPROVEN, WIN, later, sign, worth

NODE = np.dtype(
    [
        ("total", np.float32),
        ("visits", np.int32),
        ("first", np.int32),
        ("children", np.int8),
        ("move", np.int8),
        ("proof", np.int8),
        ("prior", np.uint8),  # Only the guided tree has a use for it.
    ],
    align=True,
)
SCRATCH = (4, MAX_MOVES + 1)
"""The shape of the working space: a position, one after it, a list of moves and a path."""

NODES = numba.from_dtype(NODE)[::1]
_ROWS = types.int64[:, ::1]
_DICE = types.uint64[::1]
_EXPLORATION = 0.8
_EXPAND_AFTER = 3
"""Playouts from a leaf before it gets children, which cost time and fill the tree."""


@inline
def prove(nodes: Array, node: Any) -> None:
    """Take a proof from the children, if one wins or all are proven."""
    best, complete = UNPROVEN, True
    for index in range(node.first, node.first + node.children):
        short_loop()
        best = max(best, nodes[index].proof)
        complete &= nodes[index].proof != UNPROVEN
    if complete or best > 0:
        node.proof = -later(best, 1)


@kernel(types.int64(NODES, types.int64, types.int64, INTEGERS, types.boolean, _DICE, _ROWS))
def expand(
    nodes: Array,
    size: int,
    index: int,
    position: Array,
    most_grids_win: bool,
    dice: Array,
    scratch: Array,
) -> int:
    """Give a leaf its children in random order, proven two plies deep. Returns the new size."""
    after, moves, node = scratch[1], scratch[2], nodes[index]
    count = list_moves(position, moves)
    for left in range(count, 0, -1):
        pick = below(left, dice)
        move, moves[pick] = moves[pick], moves[left - 1]
        child = nodes[size + count - left]
        child.total = child.visits = child.first = child.children = 0
        child.move = move
        copy(position, after)
        ending = play(after, move, most_grids_win)
        if ending != UNFINISHED:
            child.proof = worth(ending, position[TURN]) * (WIN - 1)
        else:
            child.proof = 2 - WIN if wins_in_one(after, most_grids_win) else UNPROVEN
    node.first, node.children, node.proof = size, count, UNPROVEN
    prove(nodes, node)
    return size + count


@inline
def _explore(nodes: Array, node: Any, draws: bool) -> int:
    """The unproven child with the greatest upper confidence bound, or a draw if that is better."""
    spread = np.float32(_EXPLORATION * math.sqrt(math.log(np.float32(node.visits + 1))))
    best, highest = 0, np.float32(-2)
    for index in range(node.first, node.first + node.children):
        child = nodes[index]
        if child.proof == UNPROVEN:
            if not child.visits:
                return index
            visits = np.float32(child.visits)
            bound = (child.total + spread * np.sqrt(visits)) / visits
        else:
            bound = np.float32(0 if draws and not child.proof else -2)
        if bound > highest:
            best, highest = index, bound
    return best


@inline
def neglected(nodes: Array) -> int:
    """An unproven move at the root that lacks its even share of half the visits, or 0."""
    root = nodes[0]
    share = root.visits // (2 * root.children)
    for index in range(root.first, root.first + root.children):
        if nodes[index].proof == UNPROVEN and nodes[index].visits < share:
            return index
    return 0


@inline
def _survey(nodes: Array) -> int:
    """An unproven move at the root, or 0."""
    return neglected(nodes) or _explore(nodes, nodes[0], False)


@kernel(
    types.UniTuple(types.int64, 2)(
        NODES, types.int64, INTEGERS, types.boolean, _DICE, _ROWS, types.int64, types.boolean
    )
)
def simulate(
    nodes: Array,
    size: int,
    start: Array,
    most_grids_win: bool,
    dice: Array,
    scratch: Array,
    sims: int,
    every_move: bool,
) -> tuple[int, int]:
    """Run simulations until the root, or else its every move, is proven, but at most `sims`.

    The root must have children. Returns the new size and the number run.
    """
    position, path = scratch[0], scratch[3]
    path[0] = 0
    for done in range(sims):
        if every_move:
            index = _survey(nodes)
        else:
            index = _explore(nodes, nodes[0], True) if nodes[0].proof == UNPROVEN else 0
        if not index:
            return size, done
        copy(start, position)
        depth = 0
        while True:
            depth += 1
            path[depth], node = index, nodes[index]
            play(position, int(np.int64(node.move)), most_grids_win)
            room = size + MAX_MOVES <= len(nodes)
            ripe = not node.children and node.visits >= _EXPAND_AFTER
            if ripe and room and node.proof == UNPROVEN:
                size = expand(nodes, size, index, position, most_grids_win, dice, scratch)
            if node.proof != UNPROVEN or not node.children:
                break
            index = _explore(nodes, node, True)
        proven = node.proof != UNPROVEN
        value = np.float32(sign(node.proof) if proven else -playout(position, most_grids_win, dice))
        for step in range(depth, -1, -1):
            node = nodes[path[step]]
            node.visits += 1
            node.total += value
            value = -value
            if proven and step < depth:
                prove(nodes, node)
                proven = node.proof != UNPROVEN
    return size, sims


def room_for_marks(size: int) -> Array:
    """For `keep_subtree`: a bit for each node, and for each 64 how many are kept before them."""
    return np.empty((size // 64 + 1, 2), np.int64)


@inline
def _mark(marks: Array, first: int, count: int) -> None:
    while count:
        some = min(count, 32, 64 - (first & 63))
        marks[first >> 6, 0] |= (1 << some) - 1 << (first & 63)
        first, count = first + some, count - some


@kernel(types.int64(NODES, types.int64, types.int64, _ROWS))
def keep_subtree(nodes: Array, size: int, root: int, marks: Array) -> int:
    """Make `root` node 0 and slide its descendants down. Returns the new size.

    Both passes read the nodes in order, since following the links would miss the cache each time.
    """
    words, kept = size // 64 + 1, 0
    for word in range(words):
        marks[word, 0] = 0
    _mark(marks, root, 1)
    for word in range(words):
        seen = 0
        while marks[word, 0] != seen:  # A node may mark its children in the same word.
            rest, seen = marks[word, 0] & ~seen, marks[word, 0]
            while rest:
                node = nodes[64 * word + trailing_zeros(rest)]
                _mark(marks, node.first, node.children)
                rest &= rest - 1
        marks[word, 1] = kept
        kept += popcount(seen)
    kept = 0
    for word in range(words):
        rest = marks[word, 0]
        while rest:
            index = 64 * word + trailing_zeros(rest)
            first = nodes[index].first
            before = marks[first >> 6, 0] & ~(-1 << (first & 63))
            nodes[kept] = nodes[index]
            nodes[kept].first = marks[first >> 6, 1] + popcount(before)
            kept, rest = kept + 1, rest & rest - 1
    return kept
