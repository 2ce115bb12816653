"""Short random openings that leave both sides a game to play."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from inarow.agent import Limits
from inarow.game import Game, State
from inarow.registry import load_agent

PLIES, SMALL_PLIES = 4, 2
ATTEMPTS = 40
REMEMBERED = 1024
GLANCE = Limits(depth=4, nodes=300)


def openings(game: Game, random: Random) -> Iterator[tuple[str, ...]]:
    """Openings without end. Of the tries for each, the best is undecided, and then is new.

    A small game is judged exactly, and any other by a short search.
    """
    judge = load_agent("solver" if game.small else "alphabeta", game, 0)
    recent: deque[tuple[str, ...]] = deque(maxlen=REMEMBERED)

    @lru_cache(REMEMBERED)
    def decided(state: State) -> bool:
        score = judge.think(state, None if game.small else GLANCE).score
        return score is not None and (score.is_win or score.is_loss)

    while True:
        tries = []
        for _ in range(ATTEMPTS):
            opening, state = _wander(game, random)
            tries.append((decided(state), opening in recent, opening))
            if not any(tries[-1][:2]):
                break
        _, repeated, opening = min(tries, key=lambda attempt: attempt[:2])
        if repeated:  # The supply has run out, so go through it again.
            recent.clear()
        recent.append(opening)
        yield opening


def _wander(game: Game, random: Random) -> tuple[tuple[str, ...], State]:
    """Random moves, stopping short of one that would end the game."""
    state, words = game.start(), []
    for _ in range(SMALL_PLIES if game.small else PLIES):
        move = random.choice(game.moves(state))
        after = game.play(state, move)
        if game.outcome(after) is not None:
            break
        state = after
        words.append(game.format_move(move))
    return tuple(words), state
