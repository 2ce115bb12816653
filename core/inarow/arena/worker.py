"""Making a tournament's players, and playing one game between them against the clock."""

import math
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from inarow.agent import Agent, Stop
from inarow.arena.executor import Executor, is_set, run_jobs
from inarow.arena.schedule import STOPPED, Pairing, Result
from inarow.bots import OutsideAgent, load_bot
from inarow.bots.codingame import CodinGame
from inarow.bots.outside import LATE_MARGIN
from inarow.bots.program import LateError, StartError
from inarow.errors import ArenaError, InarowError
from inarow.game import PLAYERS, WINS, Game, Move, Player, State
from inarow.match import Match
from inarow.referee import Ending, Referee, Termination
from inarow.registry import load_agent, load_game, resolve_agent
from inarow.spec import is_program, keeps_own_board
from inarow.wording import one_line

Load: TypeAlias = Callable[[str, Game, int], Agent]

MAX_MOVES = 1000
"""A game that lasts so long is drawn."""
AIM = 0.9
"""The share of a move's time that inarow's own agents plan to use."""
WARM_UP_SECONDS = 1.0
"""How late their first move may be, in which a search may set up its tables."""


def load_entrant(spec: str, game: Game, seed: int) -> Agent:
    """A level, an agent or an outside program."""
    return load_bot(spec, game, seed) if is_program(spec) else load_agent(spec, game, seed)


def check_players(
    game: Game, players: Iterable[str], venue: Executor | None = None, stop: Stop | None = None
) -> None:
    """Raise an `InarowError` with the cause if a player cannot be started, here or on `venue`."""
    trials = []
    for spec in dict.fromkeys(players):
        if is_program(spec):
            load_bot(spec, game)
            trials.append(partial(_try_starting, game.spec, spec))
        else:
            resolve_agent(spec, game)
    causes = run_jobs(trials, venue, stop) if venue else (trial(stop) for trial in trials)
    if cause := next(filter(None, causes), None):
        raise ArenaError(cause)


def _try_starting(game: str, spec: str, stop: Stop | None) -> str:
    try:
        load_bot(spec, load_game(game)).check_start(stop)
    except StartError as error:
        return f"{one_line(spec, 80)} cannot start: {error}"
    return ""


@dataclass(frozen=True)
class Turn:
    """What came of asking for a move: the move, or else a `fault`, such as being `late`.

    `starting` says that the `seconds` are an outside program's start-up and first answer.
    """

    move: Move
    seconds: float
    starting: bool
    fault: str = ""
    late: bool = False


@dataclass(frozen=True)
class _StopAt:
    stop: Stop | None
    deadline: float

    def is_set(self) -> bool:
        return is_set(self.stop) or time.perf_counter() >= self.deadline


def take_turn(
    agent: Agent, state: State, stop: Stop | None, first: bool, limit: float, aim: float = math.inf
) -> Turn:
    """Ask for a move within `limit` seconds, of which the agent should use at most `aim`."""
    limits, timed = agent.limits, limit < math.inf
    outside = isinstance(agent, OutsideAgent)
    starting = isinstance(agent, OutsideAgent) and not agent.started
    began = time.perf_counter()
    if timed and isinstance(agent, OutsideAgent):
        agent.timeout, limits = limit, replace(limits, time=min(aim, limit))
    elif timed:
        limits = replace(limits, time=min(limits.time or math.inf, aim, AIM * limit))
        stop = _StopAt(stop, began + limit)  # This ends a search that ignores its limits.
    try:
        move = agent.think(state, limits, stop=stop).move
    except (Exception, SystemExit) as error:
        seconds = time.perf_counter() - began
        return Turn(None, seconds, starting, reason(error), timed and isinstance(error, LateError))
    seconds = time.perf_counter() - began
    if not outside and seconds > limit + (WARM_UP_SECONDS if first else LATE_MARGIN):
        return Turn(None, seconds, starting, "ran out of time", late=True)
    return Turn(move, seconds, starting)


def close_quietly(agent: Agent) -> None:
    with suppress(Exception):  # Its work is over, and the result stands.
        agent.close()


def reason(error: BaseException) -> str:
    text = str(error) if isinstance(error, InarowError) else f"{type(error).__name__}: {error}"
    return one_line(text) or type(error).__name__


def play_pairing(pairing: Pairing, load: Load = load_entrant, stop: Stop | None = None) -> Result:
    """Play the game with fresh agents, so that earlier games cannot affect it."""
    game = _ArenaGame(pairing, stop)
    with ExitStack() as stack:
        game.load_players(load, stack)
        game.play()
    return game.result()


class _ArenaGame:
    """One game under way. The referee's time passes only while a player thinks."""

    def __init__(self, pairing: Pairing, stop: Stop | None) -> None:
        self._pairing, self._stop = pairing, stop
        match = Match(load_game(pairing.game), pairing.start)
        for word in pairing.opening:
            match.play(word)
        self._book: list[Move] = []
        """Opening moves yet to play, where a bot cannot be handed a position."""
        if any(map(keeps_own_board, pairing.players)):
            self._book, match = list(match.moves), match.cut(0)
        # The opening's moves take just the time that they gain, so the clocks start full.
        clock, movers = pairing.clock, map(match.game.turn, match.states[:-1])
        times = [clock.of(side).increment for side in movers] if clock else []
        self._referee = Referee(match, clock, times=times, max_moves=MAX_MOVES)
        self._now = 0.0
        self._agents: list[Agent] = []
        self._seconds: tuple[list[float], list[float]] = ([], [])
        self._startup = [0.0, 0.0]

    @property
    def _playing(self) -> bool:
        return not (self._referee.ending or is_set(self._stop))

    def load_players(self, load: Load, stack: ExitStack) -> None:
        match, pairing = self._referee.match, self._pairing
        for side in PLAYERS:
            try:
                agent = load(pairing.players[side], match.game, 2 * pairing.seed + side)
            except (Exception, SystemExit) as error:
                if self._playing:
                    self._referee.forfeit(side, reason(error))
                return
            stack.callback(close_quietly, agent)
            agent.follow(match)
            self._agents.append(agent)

    def play(self) -> None:
        match = self._referee.match
        while self._playing:
            agent = self._agents[match.turn]
            planned = self._book.pop(0) if self._book else None
            if isinstance(agent, CodinGame):
                agent.offer = planned
            elif planned is not None:
                self._referee.play(planned, self._now)
                continue
            first = not self._seconds[match.turn]
            turn = take_turn(agent, match.state, self._stop, first, *self._time_for_move())
            if not is_set(self._stop):  # A search that was cut short must not decide a game.
                self._judge(match.turn, turn)
            if turn.move != planned:
                self._book.clear()

    def _time_for_move(self) -> tuple[float, float]:
        """The most that the side to move may take, and what it should aim for."""
        referee = self._referee
        remaining = referee.remaining(referee.match.turn, self._now)
        limit = min(self._pairing.move_time or math.inf, remaining)
        return limit, referee.think_time(self._now) or math.inf

    def _judge(self, side: Player, turn: Turn) -> None:
        referee = self._referee
        if turn.starting:
            self._startup[side] = turn.seconds
        else:
            self._seconds[side].append(turn.seconds)
            self._now += turn.seconds
        if turn.late:  # Declared as of the turn's start, so that the fault is kept with the flag.
            referee.declare(Ending(WINS[side.other], Termination.TIME, turn.fault))
        elif turn.fault:
            referee.forfeit(side, turn.fault)
        else:
            try:
                referee.play(turn.move, self._now)
            except Exception as error:
                if not referee.ending:  # Or else its clock has run out.
                    referee.forfeit(side, reason(error), self._now)

    def result(self) -> Result:
        match, ending = self._referee.match, self._referee.ending
        first, second = self._seconds
        sides, logs = match.game.sides, ["", ""]
        for side, agent in enumerate(self._agents):
            if isinstance(agent, OutsideAgent):
                logs[side] = agent.log.decode(errors="replace")
        return Result(
            self._pairing,
            match.notation,
            str(ending.outcome) if ending else STOPPED,
            seconds=(math.fsum(first), math.fsum(second)),
            turns=(len(first), len(second)),
            termination=ending.describe(sides, sides) if ending else "stopped",
            ended_by=ending.termination if ending else None,
            fault=_fault(ending),
            slowest=(max(first, default=0.0), max(second, default=0.0)),
            startup=(self._startup[0], self._startup[1]),
            times=self._referee.times,
            logs=(logs[0], logs[1]),
        )


def _fault(ending: Ending | None) -> str:
    if ending and ending.termination in (Termination.FORFEIT, Termination.TIME):
        return ending.detail or "ran out of time"
    return ""
