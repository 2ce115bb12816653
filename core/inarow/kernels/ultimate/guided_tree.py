"""The tree that the network guides."""

from dataclasses import replace

import numpy as np

from inarow.agent import Thought
from inarow.game import Move
from inarow.games.ultimate import Grids, Ultimate
from inarow.kernels.ultimate import calibration, guided, network, uct
from inarow.kernels.ultimate.position import MAX_MOVES
from inarow.kernels.ultimate.proof import UNPROVEN, as_score
from inarow.kernels.ultimate.tree import Tree
from inarow.score import Score

CAPACITY = 2_100_000
"""Over 32 MiB, so that glibc gives a dropped tree's memory back."""
_KEPT_SHARE = 0.3
"""The most of a full tree that is left once its twigs are cut. Moving that cannot be stopped."""


class GuidedTree(Tree):
    """A full tree sheds its least visited nodes, and grows on."""

    def __init__(self, game: Ultimate, capacity: int = CAPACITY) -> None:
        super().__init__(game, capacity)
        self._weights = network.shipped_weights()
        self._views = network.empty_views(self._weights)

    def estimate(self, state: Grids) -> Score:
        """What the network alone makes of an unfinished game, for the side to move."""
        value, draws = self._outputs(state)
        return Score(value, draws=min(draws, 1 - abs(value)))

    def grow(self, sims: int, every_move: bool) -> int:
        done, most = 0, max(1, len(self.nodes) // (4 * MAX_MOVES))
        while batch := min(most, sims - done):
            if self.size + batch * MAX_MOVES > len(self.nodes):
                self._shed()
            self.size, run = guided.simulate(
                self.nodes, self.size, self._position, self.game.most_grids_win, self._scratch,
                self._weights, *self._views, guided.TUNING, batch, every_move,
            )  # fmt: skip
            done += run
            if run < batch:
                break
        return done

    def thought(self, nodes: int, first: Move = None) -> Thought:
        thought = super().thought(nodes, first)
        scores = {move: self._with_draws(move, score) for move, score in thought.scores.items()}
        return replace(thought, scores=scores)

    def _with_draws(self, move: int, score: Score) -> Score:
        if score.proven:
            return score
        _, guess = self._outputs(self.game.play(self._state, move))
        draws = calibration.chance_of_draw(score.value, guess, self.game.most_grids_win)
        return replace(score, draws=draws)

    def _outputs(self, state: Grids) -> tuple[float, float]:
        position = np.array(state, np.int64)
        return network.estimate(self._weights, *self._views, position, self.game.most_grids_win)

    def _shed(self) -> None:
        most = int(_KEPT_SHARE * len(self.nodes))
        guided.cut_twigs(self.nodes, self.size, most, np.zeros(guided.GRADES, np.int64))
        self.size = uct.keep_subtree(self.nodes, self.size, 0)

    def _plant(self) -> None:
        self.size = 0
        self.grow(1, every_move=False)

    def _score(self, index: int) -> Score:
        value, _, _, _, _, proof, _ = self.nodes[index].item()
        if proof != UNPROVEN:
            return as_score(proof)
        return Score(calibration.expected(value, self.game.most_grids_win))
