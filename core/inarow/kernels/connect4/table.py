"""The transposition table: proven bounds on scores, shared by every search in the process.

A stone that can join no line of four only fills a cell, whoever owns it. So a position is known by
its filled cells and each side's live stones. Both words of that key are kept whole, and no entry
can be mistaken for another. A bucket is four entries in one cache line:

    word 0:  ceiling (7 bits) | floor (7 bits) | all stones + the mover's live ones + BOTTOM (49)
    word 1:           log2 of the nodes it cost | the other side's live stones (49)
"""

import mmap
import threading
from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from inarow.games.connect4 import STRIDE, WIDTH
from inarow.kernels.compiler import inline
from inarow.kernels.machine import popcount

Words = NDArray[np.int64]

UNBOUNDED = 32
LOCK = threading.Lock()
"""Held while a kernel runs, since an entry is not written in one step."""

_BUCKET_BITS = 20
_BUCKET = 8
_BYTES = 8 * _BUCKET << _BUCKET_BITS
_HUGE_PAGE = 2 << 20
_KEY_BITS = STRIDE * WIDTH
_KEY = (1 << _KEY_BITS) - 1


@cache
def shared_table() -> Words:
    """The table. Huge pages spare most probes a miss in the address cache."""
    # Shared mappings get no huge pages, and would be shared with forked children too.
    pages = mmap.mmap(-1, _BYTES + _HUGE_PAGE, access=mmap.ACCESS_COPY)
    if advice := getattr(mmap, "MADV_HUGEPAGE", None):
        with suppress(OSError):
            pages.madvise(advice)
    words = np.frombuffer(pages, np.int64)
    start = -words.ctypes.data % _HUGE_PAGE // 8
    return words[start : start + _BYTES // 8]


def clear_table() -> None:
    with LOCK:
        shared_table().fill(0)


@inline
def bucket_of(key: int, rest: int) -> int:
    mixed = (key + rest * 0x2545F4914F6CDD1D) * 0x5851F42D4C957F2D
    mixed = (mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D
    return (mixed >> 64 - _BUCKET_BITS & (1 << _BUCKET_BITS) - 1) * _BUCKET


@inline
def probe(table: Words, bucket: int, key: int, rest: int) -> tuple[int, int]:
    """The least and the most that the position is known to score."""
    bounds = 2 * UNBOUNDED << 7
    for way in range(0, _BUCKET, 2):
        word = table[np.uint64(bucket + way)]
        if (word ^ key | table[np.uint64(bucket + way + 1)] ^ rest) & _KEY == 0:
            bounds = word >> _KEY_BITS
    return (bounds & 127) - UNBOUNDED, (bounds >> 7) - UNBOUNDED


@inline
def store(
    table: Words, bucket: int, key: int, rest: int, floor: int, ceiling: int, nodes: int
) -> None:
    """Keep bounds in the position's own entry, or else in place of the cheapest."""
    for shift in (1, 2, 4, 8, 16):
        nodes |= nodes >> shift
    cost = popcount(nodes)
    place, least = bucket, 64
    for entry in range(bucket, bucket + _BUCKET, 2):
        second = table[np.uint64(entry + 1)]
        if (table[np.uint64(entry)] ^ key | second ^ rest) & _KEY == 0:
            place, least = entry, 0
            cost = max(cost, second >> _KEY_BITS)
            break
        if second >> _KEY_BITS < least:
            place, least = entry, second >> _KEY_BITS
    if least > cost:
        # Entries fade as they crowd out others, so that old games cannot clog the table.
        for entry in range(bucket, bucket + _BUCKET, 2):
            table[np.uint64(entry + 1)] -= 1 << _KEY_BITS
    table[np.uint64(place)] = key | (floor + UNBOUNDED | ceiling + UNBOUNDED << 7) << _KEY_BITS
    table[np.uint64(place + 1)] = rest | cost << _KEY_BITS
