"""The six levels, and their ratings. Each plays by a `Rung`: the game's own, or a general one."""

import math
from dataclasses import replace
from typing import ClassVar, cast

from inarow.agent import THREADS_OPTION, TIME_OPTION, Agent, Budget, Limits, Thought, Wanted
from inarow.game import Game, Move, State, has_evaluation, is_exhaustible, own_rung
from inarow.kit import Rung
from inarow.rating import PROVISIONAL_DEVIATION, Rating
from inarow.registry import LEVELS, kits_of, load_agent, shipped_kits
from inarow.score import Score
from inarow.search import compiled
from inarow.search.alphabeta import MAX_DEPTH, AlphaBeta, Solver
from inarow.search.tactics import checked
from inarow.spec import split_spec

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
PERFECT = Rung(f"alphabeta:depth={MAX_DEPTH}")


def general_rung(game: Game, level: str) -> Rung:
    if level == "master" and is_exhaustible(game):
        return PERFECT
    return (WITH_EVALUATION if has_evaluation(game) else WITHOUT_EVALUATION)[level]


def plausible(thought: Thought, temperature: float) -> dict[Move, float]:
    """A weight for each move that a level might play. It acts on any win or loss that it saw."""
    best = thought.score
    if best is None or not temperature or best.is_win or best.is_loss:
        return {thought.move: 1.0}
    values = {move: score.value for move, score in thought.scores.items() if not score.is_loss}
    top = max(values.values())
    return {move: math.exp((value - top) / temperature) for move, value in values.items()}


def foreseen(thought: Thought, exact: dict[Move, Score], plies: int) -> Thought:
    """The thought, corrected by those exact wins and losses that come within `plies`."""
    scores = {**thought.scores, **{m: s for m, s in exact.items() if 0 < s.plies <= plies}}
    move = max([thought.move, *scores], key=scores.__getitem__)
    line = thought.line if move == thought.move else ()
    return replace(thought, move=move, scores=scores, line=line)


class Level(Agent):
    """A level whose name is its class's, in lower case."""

    options = (TIME_OPTION, THREADS_OPTION)
    always_blocks: ClassVar[bool] = True

    def __init__(
        self, game: Game, seed: int | None = None, time: float | None = None, threads: int = 1
    ) -> None:
        super().__init__(game, seed)
        level = type(self).__name__.lower()
        self.rung = own_rung(game, level) or general_rung(game, level)
        if self.rung.compiled and not compiled.usable(game):
            self.rung = general_rung(game, level)
        self._engine = load_agent(self.rung.agent, game)
        self.threads = threads
        if self.rung.nodes:
            self._engine.limits = Limits(nodes=self.rung.nodes)
        glance = compiled.compiled_agent(game, "glance") if self.rung.lapse else None
        self._glance = glance(game) if glance else AlphaBeta(game, depth=1)
        # All draw on one generator, so that seeding it again decides the level's next move.
        self._engine.random = self._glance.random = self.random
        self._solver = cast(Solver, load_agent("solver", game)) if self.rung.foresight else None
        self.limits = replace(self._engine.limits, time=time or self._engine.limits.time)

    def search(self, state: State, budget: Budget) -> Thought:
        engine = self._glance if self.random.random() < self.rung.lapse else self._engine
        # A caller's limits can change the clock, but never lift a level above its rung.
        limits = budget.limits.within(engine.limits.nodes, engine.limits.depth)
        budget.limits = replace(limits, time=limits.time or self.limits.time)
        chooses = self.rung.temperature or self.rung.foresight or self.game.small
        budget.wanted = Wanted.CANDIDATES if chooses else Wanted.BEST_MOVE
        engine.threads = self.threads
        thought = engine.search(state, budget)
        if self._solver:
            exact = self._solver.exact(state, Budget(Limits(), budget.stop), every_move=True)
            thought = foreseen(thought, exact, self.rung.foresight)
        weights = plausible(thought, self.rung.temperature)
        (move,) = self.random.choices(list(weights), list(weights.values()))
        if move != thought.move:
            thought = replace(thought, move=move, line=())
        return checked(self.game, state, thought, self.always_blocks and engine is self._engine)


class Beginner(Level):
    summary = "Knows the rules, and often misses your threats."
    always_blocks = False


class Easy(Level):
    summary = "Takes a win, and usually blocks yours."
    always_blocks = False


class Medium(Level):
    summary = "Always blocks, but can be outplanned."


class Hard(Level):
    summary = "Plans ahead and punishes loose moves."


class Expert(Level):
    summary = "Looks deep and seldom slips."


class Master(Level):
    summary = "Full strength: always its best move."

    def ponder(self, state: State, budget: Budget) -> None:
        self._engine.threads = self.threads
        self._engine.ponder(state, budget)


FIRST_LEVEL = "easy"
_LEAST_FIRST_DEVIATION = 250


def level_ratings(game: str) -> dict[str, int]:
    """The fixed points of a person's rating, by level. A game that is not rated has none."""
    kit = kits_of(split_spec(game)[0]).get(game)
    return dict(zip(LEVELS, kit.level_ratings, strict=True)) if kit and kit.level_ratings else {}


def rated_specs() -> list[str]:
    """The games in which a person has a rating."""
    return [spec for spec, kit in shipped_kits().items() if kit.level_ratings]


def first_rating(game: str) -> Rating:
    """What is assumed of a person who has not played yet. The doubt spans the levels."""
    levels = level_ratings(game)
    span = max(levels.values()) - min(levels.values())
    return Rating(levels[FIRST_LEVEL], max(span / 3, _LEAST_FIRST_DEVIATION))


def level_rating(game: str, level: str) -> Rating:
    return Rating(level_ratings(game)[level], 0)


def expected_score(game: str, level: str, rating: Rating) -> float:
    """The share of the points that a person of this rating takes off the level."""
    return 1 / (1 + 10 ** ((level_ratings(game)[level] - rating.value) / 400))


def nearest_level(game: str, rating: Rating) -> str:
    """The level that gives a person of this rating the most even game."""
    levels = level_ratings(game)
    return min(levels, key=lambda level: abs(levels[level] - rating.value))


def level_on_offer(game: str, before: Rating, rating: Rating) -> str:
    """The level to play next. After a gain it leans upwards, as far as the rating is in doubt.

    Otherwise a strong newcomer would go on beating a level that no longer tells anything.
    """
    lean = min(rating.deviation, PROVISIONAL_DEVIATION) if rating.value > before.value else 0
    return nearest_level(game, replace(rating, value=rating.value + lean))
