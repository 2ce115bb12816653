"""Grading a player against the solver: how often does its move keep the best result?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import cast

from inarow.agent import Agent, Budget, Limits, Stop
from inarow.arena.executor import Executor, is_set, run_jobs
from inarow.arena.worker import Load, close_quietly, load_entrant, reason, take_turn
from inarow.errors import ArenaError, InarowError
from inarow.game import Game, Move, State
from inarow.match import Match
from inarow.registry import load_agent, load_game
from inarow.score import Score
from inarow.search.alphabeta import Solver
from inarow.spec import keeps_own_board

STAGES = ("opening", "middle", "ending")
"""Each is a third of the board's cells."""
BATCH = 15
"""Positions for one job, and so for one start of an outside program."""
MAX_TRIES = 2000
_FEWEST_STONES = 2


@dataclass(frozen=True)
class Answer:
    """One position's test. After a `fault`, the `move` is empty and its `score` is None."""

    number: int
    stage: str
    position: str
    move: str
    score: Score | None
    best: str
    best_score: Score
    fault: str = ""

    @property
    def loss(self) -> float:
        """0 if the result is kept, 1 for a step down, and 2 from a win to a loss."""
        return self.best_score.value - (-1 if self.score is None else self.score.value)

    @property
    def depth(self) -> int:
        """The plies of the wins that it overlooked. The fewer, the plainer the mistake."""
        return self.best_score.plies + (self.score.plies if self.score else 0)


def check_gradable(game: Game, player: str) -> None:
    if not (game.solved and game.cells):
        raise ArenaError(f"grading needs a game that the solver knows, and {game.spec} is not one")
    if keeps_own_board(player):
        raise ArenaError("a CodinGame bot cannot be handed a position, so it cannot be graded")


def grade(
    game: Game,
    player: str,
    positions: int,
    executor: Executor,
    *,
    seed: int = 0,
    move_time: float | None = None,
    load: Load = load_entrant,
    stop: Stop | None = None,
) -> Iterator[Answer]:
    """The answers as they come. A position depends only on the seed and its number."""
    check_gradable(game, player)
    batches = (range(n, min(n + BATCH, positions)) for n in range(0, positions, BATCH))
    jobs = (partial(_test, game.spec, player, seed, move_time, load, batch) for batch in batches)
    for answers in run_jobs(jobs, executor, stop):
        yield from answers


def _test(
    spec: str,
    player: str,
    seed: int,
    move_time: float | None,
    load: Load,
    numbers: range,
    stop: Stop | None,
) -> list[Answer]:
    game = load_game(spec)
    answers: list[Answer] = []
    solver = cast(Solver, load_agent("solver", game))
    agent = load(player, game, seed + numbers.start)
    try:
        for number in numbers:
            stage = number % len(STAGES)
            match, scores = _find_position(solver, stage, Random(f"{seed} {number}"), stop)
            move, fault = _ask(agent, match, not answers, move_time, stop)
            if is_set(stop):
                break
            best = max(scores, key=scores.__getitem__)
            answer = Answer(
                number,
                STAGES[stage],
                match.position,
                move="" if fault else game.format_move(move),
                score=None if fault else scores[move],
                best=game.format_move(best),
                best_score=scores[best],
                fault=fault,
            )
            answers.append(answer)
    finally:
        close_quietly(agent)
    return answers


def _ask(
    agent: Agent, match: Match, first: bool, move_time: float | None, stop: Stop | None
) -> tuple[Move, str]:
    """The agent's legal move, or else what it did wrong."""
    agent.follow(match)
    turn = take_turn(agent, match.state, stop, first, move_time or float("inf"))
    if turn.fault:
        return None, turn.fault
    try:
        return match.copy().play(turn.move), ""
    except InarowError as error:
        return None, reason(error)


def _find_position(
    solver: Solver, stage: int, random: Random, stop: Stop | None
) -> tuple[Match, dict[Move, Score]]:
    """A position of this stage in which some move throws the result away, and every score."""
    game = solver.game
    third = game.cells // len(STAGES)
    for _ in range(MAX_TRIES):
        stones = random.randrange(max(_FEWEST_STONES, stage * third), (stage + 1) * third)
        if (match := _play_carefully(game, stones, random)) is None:
            continue
        scores = solver.exact(match.state, Budget(Limits(), stop), every_move=True)
        if is_set(stop) or len({score.value for score in scores.values()}) > 1:
            return match, scores
    raise ArenaError(f"{game.spec} has too few positions in the {STAGES[stage]} to grade by")


def _play_carefully(game: Game, plies: int, random: Random) -> Match | None:
    """Random moves that neither end the game nor let the opponent end it. None if they run out."""

    def goes_on(state: State) -> bool:
        after = (game.play(state, move) for move in game.moves(state))
        return game.outcome(state) is None and not any(map(game.outcome, after))

    match = Match(game)
    for _ in range(plies):
        moves = list(game.moves(match.state))
        random.shuffle(moves)
        move = next((move for move in moves if goes_on(game.play(match.state, move))), None)
        if move is None:
            return None
        match.play(move)
    return match
