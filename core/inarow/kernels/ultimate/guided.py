"""The kernels of the tree that the network guides. It has the nodes and the proofs of `uct`.

A simulation gives one leaf its children, and the network judges them all. Here a node's `total` is
its value, worked out afresh from its children whenever the search leaves it.

The search stays below a node for a burst of simulations, in proportion to the node's visits, so it
seldom walks the top of the tree. Threads share a tree without locks. A burst counts as visits from
its start, which turns the others elsewhere; and a value that is lost in a race is worked out again.
"""

from typing import Any

import numba
import numpy as np
from numba import types

from inarow.games.ultimate import BIG
from inarow.kernels.compiler import inline, kernel
from inarow.kernels.machine import popcount, prefetch, short_loop
from inarow.kernels.ultimate.atomic import fence
from inarow.kernels.ultimate.expansion import WORK, expand, leave_plot
from inarow.kernels.ultimate.lanes import aligned
from inarow.kernels.ultimate.network import (
    VIEWS,
    WEIGHTS,
    empty_views,
)
from inarow.kernels.ultimate.position import (
    INTEGERS,
    MAX_MOVES,
    WIDTH,
    Array,
    copy,
    play,
)
from inarow.kernels.ultimate.proof import UNPROVEN, sign
from inarow.kernels.ultimate.uct import NODES, neglected, prove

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
            bound = child.total + spread * np.float32(child.prior) / np.float32(child.visits + 1)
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
            leave_plot(nodes, size, work)
            return done, full
