"""The jobs that an engine performs: thinking, pondering and training."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from random import Random
from threading import Event
from time import monotonic

from inarow import Agent, Budget, Game, InarowError, Limits, Match, Player, load_agent, load_game
from inarow.bots import load_bot
from inarow.coach.analyst import Reviewer, analyst
from inarow.engine.messages import Chosen, Job, Ponder, Result, Think, Train, Trained
from inarow.engine.warmup import Warmup
from inarow.games.tictactoe import TicTacToe
from inarow.learning import Brain, BrainError, Rewards, beatable, partner_move, train
from inarow.packing import PackedThought, pack_thought
from inarow.search import compiled
from inarow.search.tactics import timed_move
from inarow.spec import is_program, split_spec

PONDER_SECONDS = 20.0
"""Pondering stops after this, so that an unattended game does not keep a core busy."""
STAND_IN_SECONDS = 0.3
"""Under a deadline, this much is kept for a Python search, in case the kernels come too late."""
_MIN_SECONDS = 0.001


@dataclass(frozen=True)
class _StopAt:
    """A stop signal that also comes by itself. It ends searches that ignore their time limit."""

    stop: Event
    deadline: float | None

    def is_set(self) -> bool:
        return self.stop.is_set() or (self.deadline is not None and monotonic() >= self.deadline)


@dataclass(frozen=True)
class Context:
    stop: Event
    report: Callable[[PackedThought], None]
    warmup: Warmup
    programs: Sequence[str]

    def prepare(self, game: Game, player: str, until: float | None = None) -> bool:
        """Wait for the kernels that `player` needs, if any. False if `until` came first."""
        package = compiled.package_for(game, player)
        ready = not package or self.warmup.wait_for(package, _StopAt(self.stop, until))
        if self.stop.is_set():
            raise InarowError("stopped")
        return ready


def perform(context: Context, job: Job) -> Result:
    match job:
        case Think():
            return _think(context, job)
        case Train():
            return train_batch(job, context.stop)
        case Ponder():
            _ponder(context, job)
            return None


_game = lru_cache(maxsize=16)(load_game)


@lru_cache(maxsize=3)
def _agent(game: str, player: str | None, side: int) -> Agent:
    """Agents outlive a request, so that their tables and trees serve the next move."""
    if player is None:
        return analyst(_game(game))
    if is_program(player):
        return _program(game, player, side)
    return load_agent(player, _game(game))


@cache
def _program(game: str, player: str, side: int) -> Agent:
    """Never dropped for another agent, since a program may keep its own board."""
    return load_bot(player, _game(game))


def _think(context: Context, job: Think) -> Chosen:
    match = Match(_game(job.game), job.position)
    if is_program(job.player or "") and job.player not in context.programs:
        raise InarowError("a program plays only if inarow play names it")
    until = None
    if job.deadline is not None:
        until = job.deadline - min(STAND_IN_SECONDS, (job.deadline - monotonic()) * 3 / 4)
    stop = _StopAt(context.stop, job.deadline)
    if not context.prepare(match.game, job.player or "analyst", until):
        thought = timed_move(match.game, match.state, STAND_IN_SECONDS, seed=job.seed, stop=stop)
        return Chosen(pack_thought(match.game, thought))
    agent: Agent
    if job.review:
        agent = Reviewer(match.game, job.deep)
    else:
        agent = _agent(job.game, job.player, 0 if job.player is None else match.turn)
    _allow_threads(agent, job.player or "", job.threads)
    agent.follow(match)
    agent.random.seed(job.seed)
    thought = agent.think(
        match.state,
        _tightened(agent.limits, job),
        stop=stop,
        progress=lambda so_far: context.report(pack_thought(match.game, so_far)),
    )
    return Chosen(pack_thought(match.game, thought))


def _allow_threads(agent: Agent, player: str, threads: int) -> None:
    if "threads" not in split_spec(player)[1].lower():
        agent.threads = threads


def _tightened(limits: Limits, job: Think) -> Limits:
    left = None if job.deadline is None else max(_MIN_SECONDS, job.deadline - monotonic())
    bounds = [seconds for seconds in (limits.time, job.max_seconds, left) if seconds is not None]
    return replace(limits, time=min(bounds, default=None))


def _ponder(context: Context, job: Ponder) -> None:
    match = Match(_game(job.game), job.position)
    context.prepare(match.game, job.player)
    budget = Budget(Limits(time=PONDER_SECONDS), context.stop)
    agent = _agent(job.game, job.player, match.turn.other)
    _allow_threads(agent, job.player, 1)
    agent.ponder(match.state, budget)


MAX_BATCH_GAMES = 100_000


def train_batch(job: Train, stop: Event) -> Trained:
    if not 0 < job.games <= MAX_BATCH_GAMES:
        raise BrainError(f"a batch is from 1 to {MAX_BATCH_GAMES:,} games")
    learners, began = Brain.unpack(job.brain), monotonic()
    training = train(learners, job.games, job.against, Rewards(*job.rewards), job.seed, stop)
    seconds = monotonic() - began
    sides = [Player.FIRST] if job.against == "self" else Player
    return Trained(
        brain=learners.pack(),
        count=[sum(counts) for counts in zip(*map(training.results, sides), strict=True)],
        risks=tuple(beatable(learners, side) for side in Player),
        sample=_sample(learners, job.against, Random(job.seed)),
        seconds=seconds,
    )


def _sample(brain: Brain, against: str, rng: Random) -> str:
    """A game such as those just played, to show. It teaches nothing."""
    match, learner = Match(TicTacToe()), rng.choice(list(Player))
    while not match.outcome:
        player = "self" if match.turn == learner else against
        match.play(partner_move(player, brain, match.state, rng))
    return match.position
