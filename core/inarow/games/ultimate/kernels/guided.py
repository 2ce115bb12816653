"""The kernels of the tree that the network guides. A node's `extra` is its prior, out of 255.

A simulation gives one leaf its children, and the network judges them all. Here a node's `total` is
its value, worked out afresh from its children whenever the search leaves it. Transposed positions
are not shared, since few leaves repeat.

The search stays below a node for a burst of simulations, in proportion to the node's visits, so it
seldom walks the top of the tree. Threads share a tree without locks. A burst counts as visits from
its start, which turns the others elsewhere; and a value that is lost in a race is worked out again.
"""

from typing import Any

import numba
import numpy as np
from numba import types

from inarow.games.ultimate.kernels.network import (
    VALUE,
    VIEWS,
    WEIGHTS,
    bring_view,
    empty_views,
    output,
    squash,
)
from inarow.games.ultimate.kernels.position import (
    INTEGERS,
    MAX_MOVES,
    WIDTH,
    Array,
    copy,
    list_moves,
    play,
    wins_in_one,
    worth,
)
from inarow.games.ultimate.kernels.simd import aligned
from inarow.games.ultimate.kernels.uct import neglected
from inarow.games.ultimate.rules import BIG, TURN, UNFINISHED
from inarow.search.compiler import inline, kernel
from inarow.search.intrinsics import compare_and_swap, fence, popcount, prefetch, short_loop
from inarow.search.tree import NODE, NODES, UNPROVEN, WIN, prove, sign

BLOCK = 256
"""A thread takes room for so many nodes at a time."""

WORK = np.dtype(
    [
        ("moves", np.int64, MAX_MOVES),
        ("priors", np.float32, MAX_MOVES),
        ("after", np.int64, WIDTH),
        ("free", np.int64),  # The thread's block runs from here
        ("end", np.int64),  # to here.
    ],
    align=True,
)
_NODE_BYTES, _FIRST_AT = NODE.itemsize, NODES.dtype.offset("first")


@inline
def release_block(nodes: Array, size: Array, work: Any) -> None:
    """Give back what is left of a block or, if another follows it, leave it blank."""
    if not compare_and_swap(size, 0, work.end, work.free):
        for index in range(work.free, work.end):
            short_loop()
            nodes[index].children = nodes[index].visits = 0
    work.free = work.end = 0


@inline
def _find_room(nodes: Array, size: Array, work: Any, leaf: int, count: int) -> bool:
    """Make `work.free` a place for `count` children, later than their leaf. False if full."""
    while work.free <= leaf or work.free + count > work.end:
        release_block(nodes, size, work)
        start = size[0]
        if start + BLOCK > len(nodes):
            return False
        if compare_and_swap(size, 0, start, start + BLOCK):
            work.free, work.end = start, start + BLOCK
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
def _prior_weight(fall: float) -> Any:
    """Like `exp(-4 * fall)`, but cheaper, and kinder to moves that look bad."""
    root = (np.float32(1) + fall) * (np.float32(1) + fall)
    return np.float32(1) / (root * root)


@inline
def _set_priors(nodes: Array, work: Any, count: int, best: float, softness: float) -> None:
    """Share 255 among the new children, by the network's first judgement of them."""
    whole, scale = np.float32(0), np.float32(0.25) / softness
    for number in range(count):
        short_loop()
        work.priors[number] = _prior_weight((best - nodes[work.free + number].total) * scale)
        whole += work.priors[number]
    share = np.float32(254) / whole
    for number in range(count):
        short_loop()
        nodes[work.free + number].extra = 1 + int(share * work.priors[number])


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


_LATENESS = (np.arange(MAX_MOVES + 1).clip(max=55) - 30) / 30
TUNING = np.array(
    [(0.9 * np.exp(1.5 * late), 0.63, 0.13 * np.exp(0.6 * late), 0.08) for late in _LATENESS],
    np.float32,
)
"""For each ply of a game: how far the search explores; the weight of the best child against the
mean of those tried; the fall in first judgement at which a move's prior is about e times smaller;
and a burst's share of the visits so far. Moves differ more as a game goes on."""
TRUST = 0.025
"""In choosing a move, e times the visits count for as much as this in its value."""

STEP = np.dtype(
    [
        ("position", np.int64, WIDTH),
        ("index", np.int64),
        ("until", np.int64),  # The count of simulations at which the node's burst ends.
    ],
    align=True,
)


def workspace() -> tuple[Array, Array, Array]:
    """What one thread needs to search with one network."""
    return empty_views(), aligned((MAX_MOVES + 1,), STEP), aligned((1,), WORK)


@inline
def plant(nodes: Array, size: Array) -> None:
    """Start a new tree, of a root alone."""
    root, size[0] = nodes[0], 1
    root["visits"] = root["first"] = root["children"] = 0
    root["proof"] = UNPROVEN


@inline
def _revalue(nodes: Array, node: Any, greed: float) -> None:
    best, mean, tried = np.float32(-1), np.float32(0), np.float32(0)
    for index in range(node.first, node.first + node.children):
        short_loop()
        child = nodes[index]
        best = max(best, child.total)
        if child.proof >= 0 or child.proof == UNPROVEN:
            weight = np.float32(child.visits)
            mean += weight * child.total
            tried += weight
    node.total = -(greed * best + (np.float32(1) - greed) * mean / tried) if tried else -best


@inline
def _explore(nodes: Array, node: Any, exploration: float, draws: bool) -> int:
    """The unproven child with the greatest upper bound, or a draw if that is better."""
    spread = exploration / np.float32(255) * np.sqrt(np.float32(node.visits))
    best, highest = 0, np.float32(-2)
    for index in range(node.first, node.first + node.children):
        short_loop()
        child = nodes[index]
        if child.proof == UNPROVEN:
            bound = child.total + spread * np.float32(child.extra) / np.float32(child.visits + 1)
        else:
            bound = np.float32(0 if draws and not child.proof else -2)
        if bound > highest:
            best, highest = index, bound
    return best


@inline
def _choose(nodes: Array, node: Any, exploration: float, survey: bool) -> int:
    """The child to search next, or 0 if there is none. A `survey` is of the root's every move."""
    if not node.children or (node.proof != UNPROVEN and not survey):
        return 0
    fence()
    index = (neglected(nodes) if survey else 0) or _explore(nodes, node, exploration, not survey)
    if not index:
        prove(nodes, node)  # Two threads may each have missed the other's last proof.
    return index


@kernel(
    types.Tuple((types.int64, types.boolean))(
        *(NODES, types.int32[::1], INTEGERS, types.boolean, WEIGHTS, types.float32[:, ::1]),
        *(VIEWS, numba.from_dtype(STEP)[::1], numba.from_dtype(WORK)[::1]),
        *(types.int64, types.boolean),
    )
)
def simulate(
    nodes: Array,
    size: Array,
    start: Array,
    most_grids_win: bool,
    weights: Array,
    tuning: Array,
    views: Array,
    path: Array,
    works: Array,
    sims: int,
    every_move: bool,
) -> tuple[int, bool]:
    """Run simulations until the root, or else its every move, is proven, but at most `sims`.

    Returns the number run, and whether it ran out of room. `size[0]` counts the tree's nodes.
    `views`, `path` and `works` are the thread's own `workspace`.
    """
    work, ply, depth, done, full = works[0], 0, 0, 0, False
    for grid in range(BIG):
        ply += popcount(start[grid])
    step, node = path[0], nodes[0]
    copy(start, step.position)
    step.index = step.until = 0
    while True:  # Each round goes down to a child of `node`, or else leaves it.
        index, (exploration, greed, softness, burst) = 0, tuning[ply + depth]
        if done < min(step.until, sims):
            if node.children:
                index = _choose(nodes, node, exploration, every_move and not depth)
                if not index and not depth:
                    sims = done
            elif node.proof == UNPROVEN:
                leaf, position = step.index, step.position
                if expand(
                    nodes, size, leaf, position, most_grids_win, weights, softness, views, work
                ):
                    done += 1
                else:
                    sims, full = done, True
        if index:
            node = nodes[index]
            if node.proof != UNPROVEN:  # A draw, which is better than the rest look.
                node.visits += 1
                node = nodes[step.index]
                prove(nodes, node)
                done += 1
                continue
            prefetch(nodes, node.first)
            prefetch(nodes, node.first + 4)
            depth += 1
            above, step = step, path[depth]
            copy(above.position, step.position)
            play(step.position, int(np.int64(node.move)), most_grids_win)
            step.index, step.until = index, min(above.until, done + 1 + int(burst * node.visits))
            node.visits += step.until - done
            continue
        node.visits = max(0, node.visits - (step.until - done))  # The burst may have ended early.
        if node.proof != UNPROVEN:
            node.total = sign(node.proof)
        elif node.children:
            fence()
            _revalue(nodes, node, greed)
        if depth:
            depth -= 1
            proven, step = node.proof != UNPROVEN, path[depth]
            node = nodes[step.index]
            if proven:
                prove(nodes, node)
        elif done < sims:  # The root's next burst.
            step.until = done + 1 + int(burst * node.visits)
            node.visits += step.until - done
        else:
            release_block(nodes, size, work)
            return done, full


GRADES = 4096


@inline
def _grade(visits: int) -> int:
    """Small counts of visits are told apart exactly, and large ones roughly."""
    return min(visits, 256 + (visits >> 8), GRADES - 1)


@kernel(types.void(NODES, types.int64, types.int64, INTEGERS))
def prune(nodes: Array, size: int, most: int, children_by_visits: Array) -> None:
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
