"""The kernels of the tree that the network guides. It has the nodes and the proofs of `uct`.

A simulation gives one leaf its children, and the network judges them all. Here a node's `total` is
its value, worked out afresh from its children whenever a simulation passes through it.
"""

from typing import Any

import numpy as np
from numba import types

from inarow.games.ultimate import TURN, UNFINISHED
from inarow.kernels.compiler import inline, kernel
from inarow.kernels.ultimate.network import (
    INTEGER_ROWS,
    SHORT_ROWS,
    VALUE,
    bring_view,
    output,
    squash,
)
from inarow.kernels.ultimate.position import (
    INTEGERS,
    Array,
    copy,
    list_moves,
    play,
    wins_in_one,
)
from inarow.kernels.ultimate.proof import UNPROVEN, WIN, sign, worth
from inarow.kernels.ultimate.uct import NODES, neglected, prove

TUNING = np.array([0.65, 0.7, 0.15], np.float32)
"""How far the search explores; the weight of the best child against the mean of those tried; and
the fall in first judgement at which a move's prior is about e times smaller."""

GRADES = 4096

_SEARCH = (
    *(NODES, types.int64, INTEGERS, types.boolean, INTEGER_ROWS),
    *(SHORT_ROWS, SHORT_ROWS, INTEGER_ROWS, types.float32[::1]),
)


@inline
def _revalue(nodes: Array, node: Any, greed: float) -> None:
    best, mean, tried = np.float32(-1), np.float32(0), np.float32(0)
    for index in range(node.first, node.first + node.children):
        child = nodes[index]
        best = max(best, child.total)
        if child.proof >= 0 or child.proof == UNPROVEN:
            weight = np.float32(child.visits)
            mean += weight * child.total
            tried += weight
    node.total = -(greed * best + (np.float32(1) - greed) * mean / tried) if tried else -best


@inline
def _expand(
    nodes: Array,
    size: int,
    node: Any,
    position: Array,
    most_grids_win: bool,
    scratch: Array,
    weights: Array,
    sums: Array,
    bits: Array,
) -> int:
    """Give a leaf its children, proven two plies deep or else judged. Returns the new size."""
    after, moves = scratch[1], scratch[2]
    count = list_moves(position, moves)
    bring_view(weights, sums, bits, position, 1 - position[TURN], most_grids_win)
    for number in range(count):
        child, move = nodes[size + number], moves[number]
        child.visits = child.first = child.children = 0
        child.move = move
        copy(position, after)
        ending = play(after, move, most_grids_win)
        if ending != UNFINISHED:
            child.proof = worth(ending, position[TURN]) * (WIN - 1)
            child.total = sign(child.proof)
        elif wins_in_one(after, most_grids_win):
            child.proof, child.total = 2 - WIN, -1
        else:
            child.proof = UNPROVEN
            child.total = -squash(
                output(weights, sums, bits, after, move // 9, most_grids_win, VALUE)
            )
    node.first, node.children, node.proof = size, count, UNPROVEN
    return size + count


@inline
def _liking(fall: float) -> Any:
    """Like `exp(-4 * fall)`, but cheaper, and kinder to moves that look bad."""
    root = (np.float32(1) + fall) * (np.float32(1) + fall)
    return np.float32(1) / (root * root)


@inline
def _set_priors(nodes: Array, node: Any, softness: float) -> None:
    """Share 255 among the children, by the network's first judgement of them."""
    best, whole, scale = np.float32(-1), np.float32(0), np.float32(0.25) / softness
    for index in range(node.first, node.first + node.children):
        best = max(best, nodes[index].total)
    for index in range(node.first, node.first + node.children):
        whole += _liking((best - nodes[index].total) * scale)
    share = np.float32(254) / whole
    for index in range(node.first, node.first + node.children):
        nodes[index].prior = 1 + int(share * _liking((best - nodes[index].total) * scale))


@inline
def _explore(nodes: Array, node: Any, exploration: float, draws: bool) -> int:
    """The unproven child with the greatest upper bound, or a draw if that is better."""
    spread = exploration / np.float32(255) * np.sqrt(np.float32(node.visits))
    best, highest = 0, np.float32(-2)
    for index in range(node.first, node.first + node.children):
        child = nodes[index]
        if child.proof == UNPROVEN:
            bound = child.total + spread * np.float32(child.prior) / np.float32(child.visits + 1)
        else:
            bound = np.float32(0 if draws and not child.proof else -2)
        if bound > highest:
            best, highest = index, bound
    return best


@kernel(types.UniTuple(types.int64, 2)(*_SEARCH, types.int64, types.boolean))
def simulate(
    nodes: Array,
    size: int,
    start: Array,
    most_grids_win: bool,
    scratch: Array,
    weights: Array,
    sums: Array,
    bits: Array,
    tuning: Array,
    sims: int,
    every_move: bool,
) -> tuple[int, int]:
    """Run simulations until the root, or else its every move, is proven, but at most `sims`.

    A `size` of 0 starts a new tree. There must be room for `sims` more sets of children.
    Returns the new size and the number run.
    """
    position, path, exploration, greed = scratch[0], scratch[3], tuning[0], tuning[1]
    path[0] = 0
    if not size:
        root, size = nodes[0], 1
        root.visits = root.children = 0
        root.proof = UNPROVEN
    for done in range(sims):
        copy(start, position)
        depth, node = 0, nodes[0]
        while node.children and (node.proof == UNPROVEN or (every_move and not depth)):
            if every_move and not depth:
                index = neglected(nodes) or _explore(nodes, node, exploration, False)
            else:
                index = _explore(nodes, node, exploration, True)
            if not index:
                break
            depth += 1
            path[depth], node = index, nodes[index]
            play(position, node.move, most_grids_win)
        if node.children and not depth:
            return size, done
        if node.proof == UNPROVEN:
            size = _expand(
                nodes, size, node, position, most_grids_win, scratch, weights, sums, bits
            )
            _set_priors(nodes, node, tuning[2])
        proving = True
        for step in range(depth, -1, -1):
            node = nodes[path[step]]
            node.visits += 1
            if proving and node.children:
                prove(nodes, node)
            proving = node.proof != UNPROVEN
            if proving:
                node.total = sign(node.proof)
            else:
                _revalue(nodes, node, greed)
    return size, sims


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
            nodes[index].children = 0
