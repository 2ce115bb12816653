"""Monte Carlo tree search (UCT) that also proves wins, draws and losses, on a board of any size.

A node's `extra` says whether one of its children is a proven draw.

The largest boards pass 64 bits, so a position is kept by lines. Each row and diagonal is a set of
columns, and each column a set of rows. A table gives the gaps in any such set: the places where one
more stone makes a line. So a move updates four sets, and the columns in which either side could win
at once are always known.
"""

import math
import sys
from dataclasses import replace
from functools import cache, reduce
from typing import Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from inarow.agent import Budget, Thought
from inarow.game import PLAYERS
from inarow.games.connect4 import Connect4
from inarow.games.connect4.rules import Stones
from inarow.search.compiler import inline, kernel
from inarow.search.intrinsics import popcount, trailing_zeros
from inarow.search.tree import NODES, UNPROVEN, WIN, Tree, prove

Sets = NDArray[np.int16]
Words = NDArray[np.int64]

_MOST = 9
# Within a block, where each kind of line begins. There is room for a row above the board.
_ROW, _RISING, _FALLING, _COLUMN, _BLOCK = 0, 10, 28, 46, 56
# A block for each side's stones, then one for the playable cells, whose columns hold row numbers.
_PLAYABLE = 2 * _BLOCK
_LEVEL = _PLAYABLE + _COLUMN
OPEN, _WINS = 3 * _BLOCK, 3 * _BLOCK + 1
"""The columns that are not full; and, for each side, those in which it would win."""
_SIDE, _HEIGHT = _WINS + 2, _WINS + 3
POSITION_SETS = _HEIGHT + 1

_NTH = np.array(
    [([c for c in range(_MOST) if mask >> c & 1] + [0] * 16)[:16] for mask in range(1 << _MOST)],
    np.int16,
).ravel()
"""At `16 * columns + n`, the nth of a set of columns."""


@cache
def gaps_for(connect: int) -> Sets:
    """For each set of places along a line, those at which a stone would make a run of `connect`."""
    sets, gaps = np.arange(1 << _MOST), np.zeros(1 << _MOST, np.int16)
    for start in range(_MOST - connect + 1):
        lacking = (1 << connect) - 1 << start & ~sets
        gaps |= np.where(lacking & lacking - 1, 0, lacking).astype(np.int16)
    return gaps


def position_of(game: Connect4, state: Stones) -> Sets:
    sets, gaps = np.zeros(POSITION_SETS, np.int16), gaps_for(game.connect)
    sets[_SIDE], sets[_HEIGHT] = game.turn(state), game.geometry.height
    for side in PLAYERS:
        for column, row in game.geometry.places_in(game.stones(state, side)):
            sets[_BLOCK * side + _COLUMN + column] |= 1 << row
            for line in _lines(column, row):
                sets[_BLOCK * side + line] |= 1 << column
    for column in range(game.width):
        sets[_LEVEL + column] = row = game.filled(state, column)
        if row < game.height:
            sets[OPEN] |= 1 << column
            for line in _lines(column, row):
                sets[_PLAYABLE + line] |= 1 << column
            for side in PLAYERS:
                sets[_WINS + side] |= _wins_at(sets, gaps, side, column, row)
    return sets


@inline
def _get(sets: Sets, index: int) -> int:
    """An unsigned index spares the test for a negative one."""
    return np.int64(sets[np.uint64(index)])  # type: ignore[return-value]


@inline
def _set(sets: Sets, index: int, value: int) -> None:
    sets[np.uint64(index)] = value


@inline
def _lines(column: int, row: int) -> tuple[int, int, int]:
    return _ROW + row, _RISING + _MOST - 1 + row - column, _FALLING + row + column


@inline
def _wins_at(sets: Sets, gaps: Sets, side: int, column: int, row: int) -> int:
    """The column's bit if `side` would win on this cell, and else 0."""
    block = _BLOCK * side
    across, rising, falling = _lines(column, row)
    return 1 << column & (
        _get(gaps, _get(sets, block + across))
        | _get(gaps, _get(sets, block + rising))
        | _get(gaps, _get(sets, block + falling))
        | _get(gaps, _get(sets, block + _COLUMN + column)) >> row << column
    )


@inline
def drop(sets: Sets, gaps: Sets, column: int) -> None:
    """Play in an open column, whether or not that wins."""
    side, row, bit = _get(sets, _SIDE), _get(sets, _LEVEL + column), 1 << column
    block, wins = _BLOCK * side, _get(sets, _WINS + side)
    room = bit if row + 1 < _get(sets, _HEIGHT) else 0
    _set(sets, block + _COLUMN + column, _get(sets, block + _COLUMN + column) | 1 << row)
    for line in _lines(column, row):
        stones, playable = _get(sets, block + line) | bit, _get(sets, _PLAYABLE + line) ^ bit
        _set(sets, block + line, stones)
        _set(sets, _PLAYABLE + line, playable)
        # The line of the same kind through the cell above is the next one.
        _set(sets, _PLAYABLE + line + 1, _get(sets, _PLAYABLE + line + 1) | room)
        wins |= _get(gaps, stones) & playable
    other = 1 - side
    other_wins = _get(sets, _WINS + other) & ~bit
    _set(sets, _WINS + side, wins & ~bit | room & _wins_at(sets, gaps, side, column, row + 1))
    _set(sets, _WINS + other, other_wins | room & _wins_at(sets, gaps, other, column, row + 1))
    _set(sets, OPEN, _get(sets, OPEN) ^ bit | room)
    _set(sets, _LEVEL + column, row + 1)
    _set(sets, _SIDE, other)


@inline
def winning_columns(sets: Sets) -> int:
    return _get(sets, _WINS + _get(sets, _SIDE))


@inline
def sensible_columns(sets: Sets) -> int:
    """Those that block the opponent's win, or else all that are open."""
    threatened = _get(sets, _WINS + 1 - _get(sets, _SIDE))
    return threatened if threatened else _get(sets, OPEN)


@inline
def _next_random(seed: int) -> int:
    """Knuth's 64-bit congruential generator. Only the high bits are good."""
    return seed * 6364136223846793005 + 1442695040888963407


@inline
def play_out(sets: Sets, gaps: Sets, seed: int) -> tuple[int, int]:
    """The result for the side to move, from -1 to 1, and the next seed.

    Moves are random, but a side wins if it can, and blocks. It plays under a threat only when it
    must, and then under its own before the opponent's. Keeping its own is worth about 230 Elo at
    9x7, since a playout then ends in zugzwang as a real game does.
    """
    result, columns, spare = 1, sensible_columns(sets), -1
    while columns and not winning_columns(sets):
        seed = _next_random(seed)
        nth = (seed >> 40 & 0xFFFFFF) * popcount(columns) >> 24
        column = _get(_NTH, 16 * columns + nth)
        above, side = _get(sets, _LEVEL + column) + 1, _get(sets, _SIDE)
        columns ^= 1 << column
        if above < _get(sets, _HEIGHT):
            feeds = _wins_at(sets, gaps, 1 - side, column, above)
            if feeds or _wins_at(sets, gaps, side, column, above):
                spare = spare if feeds else column
                if columns:
                    continue
                column = column if spare < 0 else spare
        drop(sets, gaps, column)
        result, columns, spare = -result, sensible_columns(sets), -1
    return result if columns else 0, seed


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
        child.visits = child.total = child.children = child.extra = 0
        child.move, child.proof = column, WIN - 1 if wins >> column & 1 else UNPROVEN
        node.children += 1
        work[SIZE] += 1


@inline
def _explore(tree: Any, node: Any, weight: float) -> int:
    """The unproven child with the greatest upper confidence bound, or 0 if there is none."""
    spread = np.float32(weight * math.sqrt(math.log(node.visits + 1)))
    best, highest = 0, np.float32(-2)
    for index in range(node.first, node.first + node.children):
        child = tree[np.uint64(index)]
        visits = np.float32(child.visits) + np.float32(1e-6)
        bound = (child.total + spread * np.sqrt(visits)) / visits
        if (bound > highest) & (child.proof == UNPROVEN):
            best, highest = index, bound
    return best


@kernel(types.int64(NODES, types.int64[::1], *[_SETS] * 3, types.int64, types.bool))
def simulate(
    tree: Any, work: Words, start: Sets, sets: Sets, gaps: Sets, count: int, every_move: bool
) -> int:
    """Run `count` simulations from `start`, or fewer if all is proven. Return how many.

    With `every_move`, the root's moves share the work more evenly, and a win does not end it.
    """
    root = tree[0]
    if not root.children:
        _expand(tree, work, root, int(np.int64(start[OPEN])), winning_columns(start))
        root.extra = prove(tree, root) == 0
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
            drop(sets, gaps, int(np.int64(node.move)))
            if winning_columns(sets):
                node.proof = 2 - WIN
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
            if losing and node.extra:  # The move was tried only to be proven.
                result = 0
            node.visits += 1
            node.total += np.float32(result)
            if proven and node.children:
                node.extra = prove(tree, node) == 0
                proven = node.proof != UNPROVEN
            depth, result, losing = depth - 1, -result, node.total < 0
    return count


MAX_NODES = 750_000
"""Of 16 bytes each. A full tree stops growing, and its counts go on improving."""
_SLICE = 512


def search_tree(
    game: Connect4, state: Stones, budget: Budget, seed: int, every_move: bool = False
) -> Thought:
    """Simulate until the budget is spent or all is proven. A simulation counts as one node."""
    tree, work = Tree(MAX_NODES), np.zeros(WORK_WORDS, np.int64)
    tree.nodes[0] = (0, 0, 0, 0, 0, UNPROVEN, 0)
    work[SIZE], work[SEED] = 1, seed
    start, gaps = position_of(game, state), gaps_for(game.connect)
    sets = start.copy()
    limit = budget.limits.nodes or sys.maxsize
    # The first slice ignores the budget, and shows which moves lose at once.
    sims, count = 0, game.width
    while True:
        done = simulate(tree.nodes, work, start, sets, gaps, count, every_move)
        sims, tree.size = sims + done, int(work[SIZE])
        if done < count or sims >= limit or budget.spent(sims):
            return _with_winning_move(game, state, tree.thought(sims))
        if budget.report_due:
            budget.report(_with_winning_move(game, state, tree.thought(sims)))
        tree.keep_counts_small()
        count = min(_SLICE, limit - sims)


def _with_winning_move(game: Connect4, state: Stones, thought: Thought) -> Thought:
    """A proven line runs to the end of the game, though the tree stops short of its last move."""
    end = reduce(game.play, thought.line, state)
    wins = [move for move in game.moves(end) if game.play(end, move)[2]]
    line = (*thought.line, *wins[:1])
    return replace(thought, line=line, depth=len(line))
