"""Games between networks, in compiled loops: to make training data, and to compare two."""

from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from inarow.games.square import FULL
from inarow.games.ultimate import OPEN, TURN, UNFINISHED
from inarow.kernels.ultimate.guided import TUNING, simulate
from inarow.kernels.ultimate.network import aligned, empty_views
from inarow.kernels.ultimate.position import MAX_MOVES, WIDTH, Array, list_moves, play
from inarow.kernels.ultimate.proof import UNPROVEN, worth
from inarow.kernels.ultimate.uct import NODE, SCRATCH, keep_subtree

THREADS = 2
PLY = np.dtype(
    [
        ("value", np.int16),  # What the search made of the position, in `VALUE_ONE`ths.
        ("move", np.int8),
        ("best", np.int8),  # The search's own choice.
        ("proven", np.bool_),
        ("at_random", np.bool_),
        ("most_grids_win", np.bool_),
    ],
    align=True,
)
"""Games are kept as one run of plies. The rules tell where each ends."""
VALUE_ONE = 30_000

_MIN_OPENING_PLIES, _MAX_OPENING_PLIES = 1, 7
_SLIP = 0.05
"""In every other pair of games, the chance of a random move. A search meets such positions too."""
_NOISY_PLIES, _NOISE = 16, 0.12
"""The search has no chance in it, so early on each move's merit gains up to this much."""

Searcher = tuple[Array, Array, Array, Array, Array, Array, int]


def searcher(weights: Array, sims: int, tuning: Array = TUNING) -> Searcher:
    own = aligned(weights.shape)
    own[:] = weights
    nodes, scratch = np.empty(MAX_MOVES * (2 * sims + 2), NODE), np.zeros(SCRATCH, np.int64)
    return (nodes, scratch, own, *empty_views(own), tuning, sims)


@numba.njit(nogil=True)
def start(position: Array) -> None:
    position[:] = 0
    position[OPEN] = FULL


@numba.njit(nogil=True)
def _search(player: Searcher, size: int, position: Array, most_grids_win: bool) -> int:
    """Grow a tree of `size` nodes until its root has the player's visits. Returns its new size."""
    nodes, scratch, weights, sums, bits, tuning, sims = player
    wanted = max(sims - nodes[0].visits, sims // 4) if size else sims
    if size + wanted * MAX_MOVES >= len(nodes):
        size, wanted = 0, sims
    size, _ = simulate(
        nodes, size, position, most_grids_win, scratch, weights, sums, bits, tuning, wanted, False
    )
    return size


@numba.njit(nogil=True)
def _choose(nodes: Array, noise: float) -> int:
    """The node of the move to play."""
    root, best, highest = nodes[0], 0, -1e9
    for index in range(root.first, root.first + root.children):
        child = nodes[index]
        if child.proof == UNPROVEN:
            merit = child.total + 0.05 * np.log(child.visits + 1)
        else:
            merit = child.total + 0.05 * np.log(root.visits) + child.proof
        if noise:
            merit += noise * np.random.random()
        if merit > highest:
            best, highest = index, merit
    return best


@numba.njit(nogil=True)
def _play_games(player: Searcher, games: int, seed: int, plies: Array) -> int:
    np.random.seed(seed)
    nodes, position, count = player[0], np.zeros(WIDTH, np.int64), 0
    for game in range(games):
        most_grids_win, slip = game % 2 == 1, _SLIP * (game // 2 % 2)
        opening = np.random.randint(_MIN_OPENING_PLIES, _MAX_OPENING_PLIES + 1)
        ending, played, size = UNFINISHED, 0, 0
        start(position)
        while ending == UNFINISHED:
            size = _search(player, size, position, most_grids_win)
            ply, root = plies[count + played], nodes[0]
            ply.value, ply.proven = round(-root.total * VALUE_ONE), root.proof != UNPROVEN
            ply.best, ply.most_grids_win = nodes[_choose(nodes, 0.0)].move, most_grids_win
            ply.at_random = played < opening or np.random.random() < slip
            if ply.at_random:
                chosen = root.first + np.random.randint(root.children)
            else:
                chosen = _choose(nodes, _NOISE if played < _NOISY_PLIES else 0.0)
            ply.move = nodes[chosen].move
            ending = play(position, ply.move, most_grids_win)
            size = keep_subtree(nodes, size, chosen) if nodes[chosen].children else 0
            played += 1
        count += played
    return count


@numba.njit(nogil=True)
def _play_pairs(ours: Searcher, theirs: Searcher, seed: int, rule: bool, results: Array) -> None:
    position, moves = np.zeros(WIDTH, np.int64), np.zeros(MAX_MOVES, np.int64)
    for game in range(len(results)):
        np.random.seed(seed + game // 2)
        side, ending = game % 2, UNFINISHED
        start(position)
        for _ in range(4):
            play(position, moves[np.random.randint(list_moves(position, moves))], rule)
        while ending == UNFINISHED:
            player = ours if position[TURN] == side else theirs
            _search(player, 0, position, rule)
            ending = play(position, player[0][_choose(player[0], 0.0)].move, rule)
        results[game] = (1 + worth(ending, side)) / 2


def self_play(weights: Array, games: int, sims: int, seed: int) -> Array:
    """The plies of these games, half of them under each tie-break rule."""
    plies = np.zeros(games * MAX_MOVES, PLY)
    return plies[: _play_games(searcher(weights, sims), games, seed, plies)].copy()


def duel(
    ours: tuple[Array, int, Array], theirs: tuple[Array, int, Array], games: int, seed: int = 0
) -> tuple[float, float]:
    """Our share of the points under each rule, over paired openings.

    A player is the arguments of `searcher`.
    """

    def score(most_grids_win: bool) -> float:
        results = np.zeros(games // 2)
        _play_pairs(searcher(*ours), searcher(*theirs), seed, most_grids_win, results)
        return float(results.mean())

    with ThreadPoolExecutor(THREADS) as threads:
        usual, boards = threads.map(score, (False, True))
    return usual, boards
