"""A Monte Carlo tree that is kept from move to move, in bounded memory."""

from collections.abc import Iterator

import numpy as np

from inarow.agent import Thought
from inarow.game import Move
from inarow.games.ultimate import Grids, Ultimate
from inarow.kernels.ultimate import uct
from inarow.kernels.ultimate.proof import UNPROVEN, as_score
from inarow.score import Score

CAPACITY = 2_500_000
"""Nodes, of 16 bytes. A full tree stops growing, and its counts go on improving."""
_MAX_VISITS = 1 << 23
"""A total is a 32-bit float, which stops counting at twice this."""


class Tree:
    def __init__(self, game: Ultimate, capacity: int = CAPACITY) -> None:
        self.game = game
        self.nodes = np.empty(capacity, uct.NODE)  # A page costs nothing until it is written.
        self.size = 0
        self._state: Grids = game.start()
        self._position = np.array(self._state, np.int64)
        self._dice = np.zeros(1, np.uint64)
        self._scratch = np.zeros(uct.SCRATCH, np.int64)

    def move_to(self, state: Grids, seed: int) -> None:
        """Make `state` the root, keeping what is known if it is within two plies of the last."""
        found = next((index for index, near in self._nearby() if near == state), None)
        self._state, self._position, self._dice[0] = state, np.array(state, np.int64), seed
        if found is None or not self._children(found):
            self._plant()
        elif found:
            self._keep(found)

    def grow(self, sims: int, every_move: bool) -> int:
        """Run `sims` simulations, or fewer if nothing is left to prove. Returns the number run."""
        if self.nodes["visits"][0] > _MAX_VISITS:
            used = self.nodes[: self.size]
            used["visits"] += 1
            used["visits"] >>= 1
            used["total"] /= 2
        self.size, done = uct.simulate(
            self.nodes, self.size, self._position, self.game.most_grids_win, self._dice,
            self._scratch, sims, every_move,
        )  # fmt: skip
        return done

    def thought(self, nodes: int, first: Move = None) -> Thought:
        """What the tree says of its root. The move is its favourite, unless `first` is given."""
        options = {self._move(index): index for index in self._children(0)}
        path = [self._favourite(0) if first is None else options[first]]
        while self._children(path[-1]):
            path.append(self._favourite(path[-1]))
        line = tuple(map(self._move, path))
        scores = {move: self._score(options[move]) for move in sorted(options)}
        visits = {move: int(self.nodes["visits"][options[move]]) for move in scores}
        return Thought(line[0], scores, line, len(line), nodes, visits=visits)

    def _plant(self) -> None:
        """Start a new tree: the root and its children."""
        self.nodes[0] = 0
        self.size = uct.expand(
            self.nodes, 1, 0, self._position, self.game.most_grids_win, self._dice, self._scratch
        )

    def _keep(self, root: int) -> None:
        self.size = uct.keep_subtree(self.nodes, self.size, root, uct.room_for_marks(self.size))

    def _nearby(self) -> Iterator[tuple[int, Grids]]:
        if self.size:
            yield 0, self._state
            for child in self._children(0):
                after = self.game.play(self._state, self._move(child))
                yield child, after
                for reply in self._children(child):
                    yield reply, self.game.play(after, self._move(reply))

    def _children(self, index: int) -> range:
        count = int(self.nodes["children"][index])  # A helping thread writes this last.
        first = int(self.nodes["first"][index])
        return range(first, first + count)

    def _move(self, index: int) -> int:
        return int(self.nodes["move"][index])

    def _score(self, index: int) -> Score:
        total, visits, _, _, _, proof, _ = self.nodes[index].item()
        # The extra visit, a draw, keeps a few lucky playouts from looking certain.
        return Score(total / (visits + 1)) if proof == UNPROVEN else as_score(proof)

    def _favourite(self, parent: int) -> int:
        """The child to play: the most trusted of the unproven, unless a proven one is better."""
        children, proofs = self._children(parent), self.nodes["proof"]
        best = max(children, key=proofs.__getitem__)
        unproven = [index for index in children if proofs[index] == UNPROVEN]
        if not unproven:
            return best
        trusted = max(unproven, key=self._trust)
        return max(best, trusted, key=self._score) if proofs[best] >= 0 else trusted

    def _trust(self, index: int) -> float:
        return float(self.nodes["visits"][index])
