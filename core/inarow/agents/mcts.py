"""Monte Carlo tree search (UCT) that also proves wins, draws and losses."""

from __future__ import annotations

import math

from inarow.agent import TIME_OPTION, Agent, Budget, Limits, Thought
from inarow.game import Game, Move, Outcome, Player, State
from inarow.score import Score
from inarow.spec import Option

DEFAULT_SIMS = 2000
MAX_TREE = 60_000
"""Nodes. A full tree stops growing, and its counts go on improving."""
MAX_PLAYOUT = 400
"""Plies. A playout that gets this far is judged by the evaluation."""
_EXPLORATION = 1.4


def _ending(outcome: Outcome, side: Player) -> Score:
    """The score of the move by which `side` ended the game."""
    if outcome.winner is None:
        return Score.draw()
    return Score.win(1) if outcome.winner == side else Score.loss(1)


class _Node:
    """A move and the position after it. `total` and `proof` are for `mover`, who made it."""

    __slots__ = ("children", "move", "mover", "proof", "state", "total", "visits")

    def __init__(self, move: Move, mover: Player, state: State, outcome: Outcome | None) -> None:
        self.move, self.mover, self.state = move, mover, state
        self.proof = None if outcome is None else _ending(outcome, mover)
        self.children: tuple[_Node, ...] = ()
        self.visits = 0
        self.total = 0.0

    @property
    def score(self) -> Score:
        # The extra visit, a draw, keeps a few lucky playouts from looking certain.
        return self.proof or Score(self.total / (self.visits + 1))

    def prove(self) -> None:
        """Take a proof from the children, if one wins or all are proven."""
        proofs = [child.proof for child in self.children if child.proof]
        if proofs and ((best := max(proofs)).is_win or len(proofs) == len(self.children)):
            best = best if self.children[0].mover == self.mover else -best
            self.proof = Score(best.value, True, best.plies + 1) if best.value else best

    def explore(self) -> _Node:
        """The child with the greatest upper confidence bound, among those not proven lost."""
        spread = _EXPLORATION * math.sqrt(math.log(self.visits + 1))
        best, highest = self.children[0], -math.inf
        for child in self.children:
            if child.proof and child.proof.is_loss:
                continue
            if not child.visits:
                return child
            bound = child.total / child.visits + spread / math.sqrt(child.visits)
            if bound > highest:
                best, highest = child, bound
        return best

    def favourite(self) -> _Node:
        """The child to play: the most visited, unless a proof says otherwise."""
        best = max(self.children, key=lambda child: child.score)
        alive = [child for child in self.children if not child.score.is_loss]
        if best.proof or not alive:
            return best
        return max(alive, key=lambda child: (child.visits, child.total))


class Mcts(Agent):
    summary = "Plays out random games and follows the best."
    options = (
        Option("sims", int, DEFAULT_SIMS, "Playouts", low=1, steps=(100, 500, 2000, 5000, 20_000)),
        TIME_OPTION,
    )

    def __init__(
        self,
        game: Game,
        seed: int | None = None,
        sims: int | None = None,
        time: float | None = None,
    ) -> None:
        super().__init__(game, seed)
        self.limits = Limits(time, DEFAULT_SIMS if sims is None and time is None else sims)

    def search(self, state: State, budget: Budget) -> Thought:
        """A simulation counts as one node. Depth does not bound this search."""
        if budget.limits.time is None and budget.limits.nodes is None:
            budget.limits = self.limits
        root = _Node(None, self.game.turn(state), state, None)
        size = self._expand(root)
        while not root.proof and not budget.spent(root.visits):
            size += self._simulate(root, grow=size < MAX_TREE)
            if budget.report_due:
                budget.report(self._thought(root))
        return self._thought(root)

    def _expand(self, node: _Node) -> int:
        game, side = self.game, self.game.turn(node.state)
        moves = list(game.moves(node.state))
        self.random.shuffle(moves)
        states = ((move, game.play(node.state, move)) for move in moves)
        node.children = tuple(_Node(m, side, state, game.outcome(state)) for m, state in states)
        node.prove()
        return len(moves)

    def _simulate(self, root: _Node, grow: bool) -> int:
        """Descend, play out and count the result. Returns the number of nodes added."""
        node, path = root, [root]
        while node.children and not node.proof:
            node = node.explore()
            path.append(node)
        added = self._expand(node) if grow and node.visits and not node.proof else 0
        if node.proof:
            lead = -node.proof.value if node.mover else node.proof.value
        else:
            lead = self._playout(node.state)
        proven = False
        for node in reversed(path):
            node.visits += 1
            node.total += -lead if node.mover else lead
            if proven:
                node.prove()
            proven = node.proof is not None
        return added

    def _playout(self, state: State) -> float:
        """The first player's result, from -1 to 1, after random moves."""
        game, random = self.game, self.random.random
        for _ in range(MAX_PLAYOUT):
            if not (moves := game.moves(state)):
                break
            state = game.play(state, moves[int(random() * len(moves))])
        if (outcome := game.outcome(state)) is None:
            return Score.estimate(game.evaluate(state) / game.evaluation_scale).value
        return _ending(outcome, Player.FIRST).value

    def _thought(self, root: _Node) -> Thought:
        node, line = root, []
        while node.children:
            node = node.favourite()
            line.append(node.move)
        scores = {child.move: child.score for child in root.children}
        visits = {child.move: child.visits for child in root.children}
        return Thought(line[0], scores, tuple(line), len(line), root.visits, visits=visits)
