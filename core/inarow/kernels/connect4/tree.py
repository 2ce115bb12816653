"""A Monte Carlo tree for one position, grown by the kernel and read as a `Thought`."""

from typing import Any

import numpy as np

from inarow.agent import Budget, Thought
from inarow.games.connect4 import Connect4, Stones
from inarow.kernels.connect4.playout import gaps_for, position_of
from inarow.kernels.connect4.uct import NODE, SEED, SIZE, UNPROVEN, WON, WORK_WORDS, simulate
from inarow.score import Score

MAX_NODES = 750_000
"""Of 16 bytes each. A full tree stops growing, and its counts go on improving."""
MAX_SIMS = 2_000_000_000
"""What a node's count can hold."""
_SLICE = 512


def _score(node: Any) -> Score:
    proof = int(node["proof"])
    if proof == UNPROVEN:
        # The extra visit, a draw, keeps a few lucky playouts from looking certain.
        return Score(int(node["total"]) / (int(node["visits"]) + 1))
    if not proof:
        return Score.draw()
    return Score.win(WON - proof) if proof > 0 else Score.loss(WON + proof)


def _favourite(children: Any) -> Any:
    """The child to play: the most visited, unless a proof says otherwise."""
    best = max(children, key=_score)
    alive = [child for child in children if not _score(child).is_loss]
    if _score(best).proven or not alive:
        return best
    return max(alive, key=lambda child: (child["visits"], child["total"]))


def search_tree(
    game: Connect4, state: Stones, budget: Budget, seed: int, every_move: bool = False
) -> Thought:
    """Simulate until the budget is spent or all is proven. A simulation counts as one node."""
    tree, work = np.empty(MAX_NODES, NODE), np.zeros(WORK_WORDS, np.int64)
    tree[0] = (0, 0, 0, 0, 0, UNPROVEN, 0)
    work[SIZE], work[SEED] = 1, seed
    start, gaps = position_of(game, state), gaps_for(game.connect)
    sets = start.copy()
    limit = min(budget.limits.nodes or MAX_SIMS, MAX_SIMS)
    # The first slice ignores the budget, and shows which moves lose at once.
    sims, count = 0, game.width
    while True:
        done = simulate(tree, work, start, sets, gaps, count, every_move)
        sims += done
        if done < count or sims >= limit or budget.spent(sims):
            return _thought(game, state, tree, sims)
        if budget.report_due:
            budget.report(_thought(game, state, tree, sims))
        count = min(_SLICE, limit - sims)


def _thought(game: Connect4, state: Stones, tree: Any, sims: int) -> Thought:
    def children(node: Any) -> Any:
        return tree[node["first"] : node["first"] + node["children"]]

    # A proven line runs to the end of the game, though the tree stops short of the winning move.
    node, line = tree[0], []
    while node["children"]:
        node = _favourite(children(node))
        line.append(int(node["column"]))
        state = game.play(state, line[-1])
    line += [move for move in game.moves(state) if game.play(state, move)[2]][:1]
    scores = {int(child["column"]): _score(child) for child in children(tree[0])}
    visits = {int(child["column"]): int(child["visits"]) for child in children(tree[0])}
    return Thought(line[0], scores, tuple(line), len(line), sims, visits=visits)
