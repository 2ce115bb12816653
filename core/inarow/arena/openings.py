"""Where a tournament's games begin."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import cycle, repeat
from random import Random
from typing import cast

from inarow.agent import Budget, Limits
from inarow.errors import ArenaError, InarowError
from inarow.game import Game, Player, State, colour_of
from inarow.match import Match, images
from inarow.registry import load_agent
from inarow.search.alphabeta import Solver
from inarow.wording import quoted

PLIES, SMALL_PLIES = 4, 2
ATTEMPTS = 40
REMEMBERED = 1024
DECIDED_LIMITS = Limits(depth=4, nodes=300)
SOLVED_PLIES = 8
SOLVED_CELLS = 42
"""On a larger board, proving one opening can take minutes."""
BALANCE_LIMITS = Limits(depth=8, nodes=3000)
NEAR_EVEN = 0.08
"""Of a score's value: from 46 to 54% of the points."""
MAX_MISSES = 300
"""Tries in a row that find no new balanced opening. After that, there is taken to be none."""
KINDS = ("none", "random", "balanced")


def book(game: Game, kind: str | Sequence[str], random: Random) -> Iterator[Match]:
    """Openings without end: of one of the `KINDS`, or the given positions in turn."""
    if not isinstance(kind, str):
        if not kind:
            raise ArenaError("the list of openings is empty")
        return cycle([_checked(game, position) for position in kind])
    if kind not in KINDS:
        raise ArenaError(f"openings are {', '.join(KINDS)} or a list, not {quoted(kind)}")
    if kind == "none":
        return repeat(Match(game))
    found = openings(game, random) if kind == "random" else cycle(balanced(game, random))
    return (Match(game, " ".join(words)) for words in found)


def _checked(game: Game, position: str) -> Match:
    try:
        match = Match(game, position)
    except InarowError as error:
        raise ArenaError(f"the opening {quoted(position)}: {error}") from None
    if match.outcome:
        raise ArenaError(f"the opening {quoted(position)} is a finished game")
    return match


def openings(game: Game, random: Random) -> Iterator[tuple[str, ...]]:
    """Random openings without end, undecided if possible, and then not used lately.

    A small game is judged exactly, and any other by a short search.
    """
    judge = load_agent("solver" if game.small else "alphabeta", game, 0)
    recent: deque[tuple[str, ...]] = deque(maxlen=REMEMBERED)

    @lru_cache(REMEMBERED)
    def decided(state: State) -> bool:
        score = judge.think(state, None if game.small else DECIDED_LIMITS).score
        return score is not None and (score.is_win or score.is_loss)

    while True:
        tries = []
        for _ in range(ATTEMPTS):
            opening, state = _random_opening(game, random, SMALL_PLIES if game.small else PLIES)
            tries.append((decided(state), opening in recent, opening))
            if not any(tries[-1][:2]):
                break
        _, repeated, opening = min(tries, key=lambda attempt: attempt[:2])
        if repeated:  # The supply has run out, so go through it again.
            recent.clear()
        recent.append(opening)
        yield opening


def balanced(game: Game, random: Random) -> Iterator[tuple[str, ...]]:
    """Even openings, none a repeat or a mirror image of another, until no more can be found."""
    plies = SMALL_PLIES if game.small else SOLVED_PLIES if _is_provable(game) else PLIES
    is_even = _judge_of_balance(game)
    tried: set[frozenset[State]] = set()
    misses, found = 0, False
    while misses < MAX_MISSES:
        opening, state = _random_opening(game, random, plies)
        misses += 1
        if (shape := images(Match(game, " ".join(opening)))) not in tried:
            tried.add(shape)
            if is_even(state):
                misses, found = 0, True
                yield opening
    if not found:
        raise ArenaError(f"no balanced opening was found for {game.spec}; use random ones")


def _judge_of_balance(game: Game) -> Callable[[State], bool]:
    """A proven draw where the game is solved, and elsewhere an estimate that is near even."""
    solver = cast(Solver, load_agent("solver", game, 0))
    # The solver of a solved game gives proofs or nothing, never an estimate.
    guesser = load_agent("alphabeta", game, 0) if game.solved else solver

    def is_drawn(state: State) -> bool:
        scores = solver.exact(state, Budget(Limits()), every_move=False)
        return any(score.value == 0 for score in scores.values())

    def is_near_even(state: State) -> bool:
        score = guesser.think(state, BALANCE_LIMITS).score
        return score is None or abs(score.value) <= NEAR_EVEN

    return is_drawn if _is_provable(game) else is_near_even


def _is_provable(game: Game) -> bool:
    return game.small or (game.solved and game.cells <= SOLVED_CELLS)


def _random_opening(game: Game, random: Random, plies: int) -> tuple[tuple[str, ...], State]:
    """Random moves, stopping short of one that would end the game, and of a choice of colours."""
    state, words = game.start(), []
    for _ in range(plies):
        if _colours_can_be_chosen(game, state):
            break
        move = random.choice(game.moves(state))
        after = game.play(state, move)
        if game.outcome(after) is not None:
            break
        state = after
        words.append(game.format_move(move))
    return tuple(words), state


def _colours_can_be_chosen(game: Game, state: State) -> bool:
    """The choice is the players' own: it tests their judgement of the opening."""
    if colour_of(game, state, Player.FIRST) is not None:
        return False
    later = (game.play(state, move) for move in game.moves(state))
    return any(colour_of(game, after, Player.FIRST) is not None for after in later)
