"""Each thread's own small table, for positions near the end of the game.

Those are most of a search, are cheap to work out again, and are met again soon or never. So they
are kept where the processor's cache can hold them all, and each just replaces the last. As in the
shared table, the digest's top bits choose the entry, and the rest are kept:

    word 0:  the key
    word 1:  digest (50 bits) | 2 unused | ceiling (6 bits) | floor (6 bits)
"""

import numpy as np

from inarow.kernels.compiler import inline
from inarow.kernels.connect4.shape import Words
from inarow.kernels.connect4.table import UNBOUNDED

LATE = 19
"""The most empty cells in a position that is kept here."""
_BITS = 14
SCRATCH_WORDS = 2 << _BITS


@inline
def entry_of(digest: int) -> int:
    return (digest >> 64 - _BITS & (1 << _BITS) - 1) * 2


@inline
def recall(scratch: Words, key: int, digest: int) -> tuple[int, int]:
    """The least and the most that the position is known to score."""
    entry = entry_of(digest)
    bounds = scratch[np.uint64(entry + 1)] ^ digest << _BITS
    if scratch[np.uint64(entry)] ^ key | bounds >> _BITS:
        bounds = 0
    return (bounds & 63) - UNBOUNDED, UNBOUNDED - (bounds >> 6)


@inline
def note(scratch: Words, key: int, digest: int, floor: int, ceiling: int) -> None:
    known_floor, known_ceiling = recall(scratch, key, digest)
    bounds = max(floor, known_floor) + UNBOUNDED | UNBOUNDED - min(ceiling, known_ceiling) << 6
    scratch[np.uint64(entry_of(digest))] = key
    scratch[np.uint64(entry_of(digest) + 1)] = digest << _BITS | bounds
