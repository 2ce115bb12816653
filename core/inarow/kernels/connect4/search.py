"""The null-window search: does the side to move score at least a target?

The search keeps its own stack, so it can pause after any number of nodes and go on from there.
The stack has a frame for each number of stones, and a frame holds a record for each move to try.
"""

import numpy as np
from numba import types

from inarow.games.connect4 import BOTTOM, CELLS, WIDTH, threats
from inarow.kernels.compiler import inline, kernel
from inarow.kernels.connect4.book import ABSENT, BOOK_STONES, Book, book_score
from inarow.kernels.connect4.knowledge import follow_up_ceiling, live_cells, promise, safe_cells
from inarow.kernels.connect4.table import UNBOUNDED, Words, bucket_of, probe, store
from inarow.kernels.machine import popcount, prefetch, trailing_zeros

PAUSED = 100
_OPEN = 101
_HINT = 8
"""The promise that a move gains by having passed another target, or loses by having failed."""

# A record is a position. "Own" is its side to move, and a bucket of -1 keeps it out of the table.
_OWN, _TAKEN, _SAFE, _THREATS, _OWN_LIVE, _LIVE = range(6)
_BUCKET, _FLOOR, _CEILING, _PROMISE = range(6, 10)
_RECORD = 10
# A frame is the records of the moves, then the state of the loop over them.
_NODE, _TARGET, _BEST, _UNTRIED, _BEGAN = range(WIDTH * _RECORD, WIDTH * _RECORD + 5)
_FRAME = _BEGAN + 1
# After the frames come the root's record and the state of the whole search.
_ROOT = _FRAME * (CELLS + 1)
_DEPTH, NODES = _ROOT + _RECORD, _ROOT + _RECORD + 1
STACK_WORDS = NODES + 1

_WORDS = types.int64[::1]
_BOOK = types.Array(types.uint8, 1, "C", readonly=True)


@inline
def _get(stack: Words, index: int) -> int:
    """An unsigned index spares the test for a negative one."""
    return stack[np.uint64(index)]  # type: ignore[no-any-return]


@inline
def _set(stack: Words, index: int, value: int) -> None:
    stack[np.uint64(index)] = value


@inline
def _key(stack: Words, record: int) -> tuple[int, int]:
    own, taken = _get(stack, record + _OWN), _get(stack, record + _TAKEN)
    return (
        (own & _get(stack, record + _OWN_LIVE)) + taken + BOTTOM,
        (own ^ taken) & _get(stack, record + _LIVE),
    )


@inline
def _expand(stack: Words, table: Words, book: Book, stones: int) -> int:
    """List a node's moves. Return a bound if one settles the node without a search, else _OPEN."""
    frame = _FRAME * stones
    node, target = _get(stack, frame + _NODE), _get(stack, frame + _TARGET)
    own, taken = _get(stack, node + _OWN), _get(stack, node + _TAKEN)
    cells, live = _get(stack, node + _SAFE), _get(stack, node + _OWN_LIVE)
    other = own ^ taken

    # Nobody wins with their next stone.
    worst = -(max(CELLS - 2 - stones, 0) // 2)
    if worst >= target:
        return worst
    soonest = (CELLS - 1 - stones) // 2 if live else 0
    if soonest < target:
        return soonest

    end = frame
    while cells:
        cell = cells & -cells
        cells ^= cell
        after = taken | cell
        made = threats(own | cell, after)
        replies = safe_cells(after, made)
        if not replies:
            return soonest
        if made or target <= 1:
            floor = -follow_up_ceiling(other, after, made)
            if floor >= target:
                return int(floor)
        against = _get(stack, node + _THREATS) & ~cell
        other_live = live_cells(own | cell)
        _set(stack, end + _OWN, other)
        _set(stack, end + _TAKEN, after)
        _set(stack, end + _SAFE, replies)
        _set(stack, end + _THREATS, made)
        _set(stack, end + _OWN_LIVE, other_live)
        _set(stack, end + _LIVE, live)
        bucket = -1
        if replies & replies - 1:
            key, rest = _key(stack, end)
            bucket = bucket_of(key, rest)
            prefetch(table, bucket)
        _set(stack, end + _BUCKET, bucket)
        blocked = popcount(_get(stack, node + _LIVE) ^ other_live)
        _set(stack, end + _PROMISE, promise(cell, after, made, against, replies, blocked))
        end += _RECORD
    if max(soonest - 1, 0) < target:
        return max(soonest - 1, 0)

    best, untried = worst, 0
    for move in range((end - frame) // _RECORD):
        child = frame + move * _RECORD
        floor, ceiling = -UNBOUNDED, UNBOUNDED
        if _get(stack, child + _BUCKET) >= 0:
            key, rest = _key(stack, child)
            floor, ceiling = probe(table, _get(stack, child + _BUCKET), key, rest)
        if stones + 1 == BOOK_STONES and len(book):
            score = book_score(book, other, _get(stack, child + _TAKEN))
            if score != ABSENT:
                floor = ceiling = score
        if -ceiling >= target:
            return -ceiling
        if -floor < target:
            best = max(best, -floor)
        else:
            _set(stack, child + _FLOOR, floor)
            _set(stack, child + _CEILING, ceiling)
            hint = (_HINT if ceiling < UNBOUNDED else 0) - (_HINT if floor > -UNBOUNDED else 0)
            _set(stack, child + _PROMISE, _get(stack, child + _PROMISE) + hint)
            untried |= 1 << move
    _set(stack, frame + _BEST, best)
    _set(stack, frame + _UNTRIED, untried)
    return _OPEN if untried else best


@inline
def _take_move(stack: Words, frame: int) -> int:
    """Strike the most promising move off the frame's list, and return its record."""
    left = untried = _get(stack, frame + _UNTRIED)
    top = -1 << 62
    while left:
        move = trailing_zeros(left)
        left &= left - 1
        top = max(top, _get(stack, frame + move * _RECORD + _PROMISE) << 3 | move)
    _set(stack, frame + _UNTRIED, untried ^ 1 << (top & 7))
    return frame + (top & 7) * _RECORD


@kernel(types.void(_WORDS, types.int64, types.int64, types.int64))
def begin(stack: Words, own: int, taken: int, target: int) -> None:
    """Set a question. The mover must have no win in one, and a move that does not lose at once."""
    stones = popcount(taken)
    against = threats(own ^ taken, taken)
    stack[_ROOT + _OWN] = own
    stack[_ROOT + _TAKEN] = taken
    stack[_ROOT + _SAFE] = safe_cells(taken, against)
    stack[_ROOT + _THREATS] = against
    stack[_ROOT + _OWN_LIVE] = live_cells(own ^ taken)
    stack[_ROOT + _LIVE] = live_cells(own)
    key, rest = _key(stack, _ROOT)
    stack[_ROOT + _BUCKET] = bucket_of(key, rest)
    stack[_FRAME * stones + _NODE] = _ROOT
    stack[_FRAME * stones + _TARGET] = target
    stack[_DEPTH] = stones


@kernel(types.int64(_WORDS, _WORDS, _BOOK, types.int64))
def advance(stack: Words, table: Words, book: Book, allowance: int) -> int:
    """Search on, for at most `allowance` nodes. Return PAUSED, or a bound on the score.

    A bound that reaches the target is a floor; one below it is a ceiling.
    """
    root, stones, nodes = popcount(stack[_ROOT + _TAKEN]), stack[_DEPTH], stack[NODES]
    if stones == root:
        key, rest = _key(stack, _ROOT)
        floor, ceiling = probe(table, stack[_ROOT + _BUCKET], key, rest)
        if root == BOOK_STONES:
            score = book_score(book, stack[_ROOT + _OWN], stack[_ROOT + _TAKEN])
            if score != ABSENT:
                return int(score)
        if floor >= stack[_FRAME * root + _TARGET]:
            return int(floor)
        if ceiling < stack[_FRAME * root + _TARGET]:
            return int(ceiling)
        stack[_ROOT + _FLOOR], stack[_ROOT + _CEILING] = floor, ceiling
    for _ in range(allowance):
        frame = _FRAME * stones
        _set(stack, frame + _BEGAN, nodes)
        nodes += 1
        bound = _expand(stack, table, book, stones)
        while bound != _OPEN:
            node = _get(stack, frame + _NODE)
            bucket = _get(stack, node + _BUCKET)
            if bucket >= 0:
                floor, ceiling = _get(stack, node + _FLOOR), _get(stack, node + _CEILING)
                if bound >= _get(stack, frame + _TARGET):
                    floor = bound
                else:
                    ceiling = bound
                key, rest = _key(stack, node)
                store(table, bucket, key, rest, floor, ceiling, nodes - _get(stack, frame + _BEGAN))
            if stones == root:
                stack[NODES] = nodes
                return int(bound)
            stones -= 1
            frame -= _FRAME
            bound = max(-bound, _get(stack, frame + _BEST))
            if bound < _get(stack, frame + _TARGET) and _get(stack, frame + _UNTRIED):
                _set(stack, frame + _BEST, bound)
                bound = _OPEN
        _set(stack, frame + _FRAME + _NODE, _take_move(stack, frame))
        _set(stack, frame + _FRAME + _TARGET, 1 - _get(stack, frame + _TARGET))
        stones += 1
    stack[_DEPTH], stack[NODES] = stones, nodes
    return PAUSED
