"""The six levels. Each plays as its `Rung` says: the game's own, or a general one."""

import math
from dataclasses import replace

from inarow.agent import TIME_OPTION, Agent, Budget, Thought
from inarow.agents.alphabeta import AlphaBeta
from inarow.game import Game, Move, State, has_evaluation
from inarow.registry import load_agent
from inarow.rung import Rung

WITH_EVALUATION = {
    "beginner": Rung("alphabeta:depth=2", temperature=0.3, lapse=0.7),
    "easy": Rung("alphabeta:depth=2", temperature=0.08, lapse=0.1),
    "medium": Rung("alphabeta:depth=4,nodes=6000", temperature=0.03),
    "hard": Rung("alphabeta:nodes=15000", temperature=0.01),
    "expert": Rung("alphabeta:nodes=50000", temperature=0.004),
    "master": Rung("alphabeta:time=1.4"),
}
# Playouts stand in for an evaluation. Their length is unknown, so a clock backs up the count.
WITHOUT_EVALUATION = {
    "beginner": Rung("alphabeta:depth=2", lapse=0.7),
    "easy": Rung("alphabeta:depth=2", lapse=0.1),
    "medium": Rung("mcts:sims=200,time=1.4"),
    "hard": Rung("mcts:sims=800,time=1.4"),
    "expert": Rung("mcts:sims=2500,time=1.4"),
    "master": Rung("mcts:time=1.4"),
}


def plausible(thought: Thought, temperature: float) -> dict[Move, float]:
    """A weight for each move that a level might play. It acts on any win or loss that it saw."""
    best = thought.score
    if best is None or not temperature or best.is_win or best.is_loss:
        return {thought.move: 1.0}
    values = {move: score.value for move, score in thought.scores.items() if not score.is_loss}
    top = max(values.values())
    return {move: math.exp((value - top) / temperature) for move, value in values.items()}


class Level(Agent):
    """A level whose name is its class's, in lower case."""

    options = (TIME_OPTION,)

    def __init__(self, game: Game, seed: int | None = None, time: float | None = None) -> None:
        super().__init__(game, seed)
        general = WITH_EVALUATION if has_evaluation(game) else WITHOUT_EVALUATION
        self.rung = {**general, **game.ladder}[type(self).__name__.lower()]
        self._engine = load_agent(self.rung.agent, game, self.random.getrandbits(64))
        self._glance = AlphaBeta(game, self.random.getrandbits(64), depth=1)
        self.limits = replace(self._engine.limits, time=time or self._engine.limits.time)

    def search(self, state: State, budget: Budget) -> Thought:
        engine = self._glance if self.random.random() < self.rung.lapse else self._engine
        # A caller's limits can change the clock, but never lift a level above its rung.
        limits = budget.limits.within(engine.limits.nodes, engine.limits.depth)
        budget.limits = replace(limits, time=limits.time or self.limits.time)
        thought = engine.search(state, budget)
        weights = plausible(thought, self.rung.temperature)
        (move,) = self.random.choices(list(weights), list(weights.values()))
        return thought if move == thought.move else replace(thought, move=move, line=())


class Beginner(Level):
    summary = "Knows the rules, and often misses your threats."


class Easy(Level):
    summary = "Takes a win, and usually blocks yours."


class Medium(Level):
    summary = "Always blocks, but can be outplanned."


class Hard(Level):
    summary = "Plans ahead and punishes loose moves."


class Expert(Level):
    summary = "Looks deep and seldom slips."


class Master(Level):
    summary = "Full strength: always its best move."
