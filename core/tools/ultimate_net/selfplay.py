"""Games between networks, in compiled loops: to make training data, and to compare two."""

from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from inarow.games.square import FULL
from inarow.games.ultimate import OPEN, TURN, UNFINISHED
from inarow.kernels.ultimate.guided import TUNING, simulate
from inarow.kernels.ultimate.network import empty_views
from inarow.kernels.ultimate.position import MAX_MOVES, WIDTH, Array, list_moves, play
from inarow.kernels.ultimate.proof import UNPROVEN, worth
from inarow.kernels.ultimate.uct import NODE, SCRATCH

THREADS = 2
SAMPLE = np.dtype(
    [
        ("position", np.int32, WIDTH),
        ("value", np.float32),  # The label, for the side to move.
        ("searched", np.float32),  # What the search made of the position.
        ("result", np.int8),  # For the side to move, or SPOILT.
        ("most_grids_win", np.bool_),
    ],
    align=True,
)
SPOILT = 2
"""In place of a result that a random move may have changed."""

_CARRY = 0.85
"""The weight in a label of what came later in the game, against the position's own search."""
_MOST_OPENING_PLIES = 8
_SLIP = 0.06
"""In every other pair of games, the chance of a random move. A search meets such positions too."""

Searcher = tuple[Array, Array, Array, Array, Array, Array, int]


def searcher(weights: Array, sims: int, tuning: Array = TUNING) -> Searcher:
    nodes, scratch = np.empty(MAX_MOVES * (sims + 1), NODE), np.zeros(SCRATCH, np.int64)
    return (nodes, scratch, weights, *empty_views(weights), tuning, sims)


@numba.njit(nogil=True)
def _think(player: Searcher, position: Array, most_grids_win: bool) -> tuple[int, float, bool]:
    """The move, the position's value, and whether that is proven."""
    nodes, scratch, weights, sums, bits, tuning, sims = player
    simulate(nodes, 0, position, most_grids_win, scratch, weights, sums, bits, tuning, sims, False)
    root, move, highest = nodes[0], 0, -1e9
    for child in nodes[root.first : root.first + root.children]:
        trust = np.log(child.visits + 1 if child.proof == UNPROVEN else sims)
        merit = child.total + 0.05 * trust + (0 if child.proof == UNPROVEN else child.proof)
        if merit > highest:
            move, highest = child.move, merit
    return move, -root.total, root.proof != UNPROVEN


@numba.njit(nogil=True)
def _any_move(position: Array, moves: Array) -> int:
    return int(moves[np.random.randint(list_moves(position, moves))])


@numba.njit(nogil=True)
def _play_for_samples(player: Searcher, games: int, seed: int, samples: Array) -> int:
    np.random.seed(seed)
    position, moves = np.zeros(WIDTH, np.int64), np.zeros(MAX_MOVES, np.int64)
    at_random, exact = np.zeros(MAX_MOVES, np.bool_), np.zeros(MAX_MOVES, np.bool_)
    count = 0
    for game in range(games):
        most_grids_win, slip = game % 2 == 1, _SLIP * (game // 2 % 2)
        opening, ending, plies = np.random.randint(2, _MOST_OPENING_PLIES + 1), UNFINISHED, 0
        position[:] = 0
        position[OPEN] = FULL
        while ending == UNFINISHED:
            sample = samples[count + plies]
            move, sample.searched, exact[plies] = _think(player, position, most_grids_win)
            sample.position[:], sample.most_grids_win = position, most_grids_win
            at_random[plies] = plies < opening or np.random.random() < slip
            move = _any_move(position, moves) if at_random[plies] else move
            ending = play(position, move, most_grids_win)
            plies += 1
        label, spoilt = 0.0, False
        for ply in range(plies - 1, -1, -1):
            sample, spoilt = samples[count + ply], spoilt or at_random[ply]
            carry = 0 if exact[ply] or at_random[ply] or ply == plies - 1 else _CARRY
            label = (1 - carry) * sample.searched - carry * label
            sample.value = label
            if exact[ply]:
                sample.result = round(sample.searched)
            else:
                sample.result = SPOILT if spoilt else worth(ending, sample.position[TURN])
        count += plies
    return count


@numba.njit(nogil=True)
def _play_pairs(ours: Searcher, theirs: Searcher, seed: int, results: Array) -> None:
    position, moves = np.zeros(WIDTH, np.int64), np.zeros(MAX_MOVES, np.int64)
    for game in range(len(results)):
        np.random.seed(seed + game // 2)
        side, most_grids_win, ending = game % 2, game // 2 % 2 == 1, UNFINISHED
        position[:] = 0
        position[OPEN] = FULL
        for _ in range(4):
            play(position, _any_move(position, moves), most_grids_win)
        while ending == UNFINISHED:
            move = _think(ours if position[TURN] == side else theirs, position, most_grids_win)[0]
            ending = play(position, move, most_grids_win)
        results[game] = (1 + worth(ending, side)) / 2


def self_play(weights: Array, games: int, sims: int, seed: int) -> Array:
    """A sample for every position of these games, half of them under each tie-break rule."""

    def share(thread: int) -> Array:
        samples = np.zeros(games // THREADS * MAX_MOVES, SAMPLE)
        player = searcher(weights, sims)
        return samples[
            : _play_for_samples(player, games // THREADS, seed * THREADS + thread, samples)
        ]

    with ThreadPoolExecutor(THREADS) as threads:
        return np.concatenate(list(threads.map(share, range(THREADS))))


def duel(ours: tuple[Array, int, Array], theirs: tuple[Array, int, Array], games: int) -> float:
    """Our share of the points over paired openings. A player is the arguments of `searcher`."""
    results = np.zeros((THREADS, games // THREADS))

    def share(thread: int) -> None:
        _play_pairs(searcher(*ours), searcher(*theirs), thread * games, results[thread])

    with ThreadPoolExecutor(THREADS) as threads:
        list(threads.map(share, range(THREADS)))
    return float(results.mean())
