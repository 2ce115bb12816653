"""Giving a leaf of the guided tree its children, while other threads do the same."""

from typing import Any

import numpy as np

from inarow.games.ultimate import TURN, UNFINISHED
from inarow.kernels.compiler import inline
from inarow.kernels.machine import short_loop
from inarow.kernels.ultimate.atomic import compare_and_swap, fence
from inarow.kernels.ultimate.network import (
    VALUE,
    bring_view,
    output,
    squash,
)
from inarow.kernels.ultimate.position import (
    MAX_MOVES,
    WIDTH,
    Array,
    copy,
    list_moves,
    play,
    wins_in_one,
)
from inarow.kernels.ultimate.proof import UNPROVEN, WIN, sign, worth
from inarow.kernels.ultimate.uct import NODE, NODES, prove

PLOT = 256
"""A thread takes room for so many nodes at a time."""

WORK = np.dtype(
    [
        ("moves", np.int64, MAX_MOVES),
        ("likings", np.float32, MAX_MOVES),
        ("after", np.int64, WIDTH),
        ("free", np.int64),  # The thread's plot runs from here
        ("end", np.int64),  # to here.
    ],
    align=True,
)
_NODE_BYTES, _FIRST_AT = NODE.itemsize, NODES.dtype.offset("first")


@inline
def leave_plot(nodes: Array, size: Array, work: Any) -> None:
    """Give back what is left of a plot or, if another follows it, leave it blank."""
    if not compare_and_swap(size, 0, work.end, work.free):
        for index in range(work.free, work.end):
            short_loop()
            nodes[index].children = nodes[index].visits = 0
    work.free = work.end = 0


@inline
def _find_room(nodes: Array, size: Array, work: Any, leaf: int, count: int) -> bool:
    """Make `work.free` a place for `count` children, later than their leaf. False if full."""
    while work.free <= leaf or work.free + count > work.end:
        leave_plot(nodes, size, work)
        start = size[0]
        if start + PLOT > len(nodes):
            return False
        if compare_and_swap(size, 0, start, start + PLOT):
            work.free, work.end = start, start + PLOT
    return True


@inline
def _judge_moves(
    nodes: Array,
    work: Any,
    count: int,
    position: Array,
    most_grids_win: bool,
    weights: Array,
    views: Array,
) -> Any:
    """Make a node of each move, proven two plies deep or else judged. Returns the best value."""
    side, after, best = position[TURN], work.after, np.float32(-1)
    view = views[1 - side]
    bring_view(weights, view, position, 1 - side, most_grids_win)
    for number in range(count):
        short_loop()
        child, move = nodes[work.free + number], work.moves[number]
        child.visits = child.first = child.children = 0
        child.move = move
        copy(position, after)
        ending = play(after, move, most_grids_win)
        if ending != UNFINISHED:
            child.proof = worth(ending, side) * (WIN - 1)
        elif wins_in_one(after, most_grids_win):
            child.proof = 2 - WIN
        else:
            child.proof = UNPROVEN
            child.total = output(weights, view, after, move // 9, most_grids_win, VALUE)
    for index in range(work.free, work.free + count):  # On their own, the divisions overlap.
        short_loop()
        child = nodes[index]
        child.total = -squash(child.total) if child.proof == UNPROVEN else sign(child.proof)
        best = max(best, child.total)
    return best


@inline
def _liking(fall: float) -> Any:
    """Like `exp(-4 * fall)`, but cheaper, and kinder to moves that look bad."""
    root = (np.float32(1) + fall) * (np.float32(1) + fall)
    return np.float32(1) / (root * root)


@inline
def _set_priors(nodes: Array, work: Any, count: int, best: float, softness: float) -> None:
    """Share 255 among the new children, by the network's first judgement of them."""
    whole, scale = np.float32(0), np.float32(0.25) / softness
    for number in range(count):
        short_loop()
        work.likings[number] = _liking((best - nodes[work.free + number].total) * scale)
        whole += work.likings[number]
    share = np.float32(254) / whole
    for number in range(count):
        short_loop()
        nodes[work.free + number].prior = 1 + int(share * work.likings[number])


@inline
def _adopt(nodes: Array, work: Any, leaf: int, count: int) -> None:
    """Give a leaf its new children, unless another thread was first."""
    if compare_and_swap(nodes, leaf * _NODE_BYTES + _FIRST_AT, 0, work.free):
        fence()
        nodes[leaf].children = count
        work.free += count
        prove(nodes, nodes[leaf])


@inline
def expand(
    nodes: Array,
    size: Array,
    leaf: int,
    position: Array,
    most_grids_win: bool,
    weights: Array,
    softness: float,
    views: Array,
    work: Any,
) -> bool:
    """False if the tree has no room."""
    count = list_moves(position, work.moves)
    if not _find_room(nodes, size, work, leaf, count):
        return False
    best = _judge_moves(nodes, work, count, position, most_grids_win, weights, views)
    _set_priors(nodes, work, count, best, softness)
    _adopt(nodes, work, leaf, count)
    return True
