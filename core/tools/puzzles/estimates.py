"""Puzzles from early in Ultimate, where one move is far the best but nothing can be proven."""

import random
from collections.abc import Iterator

from inarow import Limits, Match, Thought
from inarow.coach.analyst import analyst
from inarow.coach.judgement import judge
from inarow.coach.puzzles import Goal, Puzzle
from inarow.coach.verdict import best_of, drop
from inarow.game import Game, Move
from tools.puzzles.games import play_games
from tools.puzzles.labels import Rater, puzzle_id

SIMULATIONS, DEEPER = 4_000, 100
LEAST_GAP = 15
"""Points out of 100 between the best move and the next, at both depths."""
_GAMES_IN_A_BATCH = 100
_PLIES = range(10, 29)
_FEWEST_CHOICES, _LEAST_PERCENT = 4, 40


def think(match: Match, simulations: int) -> Thought:
    return analyst(match.game, seed=0).think(match.state, Limits(nodes=simulations))


def runner_up(thought: Thought) -> Move:
    best, _ = best_of(thought)
    return max((move for move in thought.scores if move != best), key=thought.scores.__getitem__)


def gap(thought: Thought) -> float:
    return drop(thought.scores[runner_up(thought)], best_of(thought)[1])


def mine_batch(game: Game, seed: int, number: int) -> Iterator[Puzzle]:
    """The same arguments give the same puzzles, at most one from a game."""
    chance = random.Random(f"{game.name} early {seed} {number}")
    rater = Rater(game, chance.getrandbits(64))
    for match in play_games(game, _GAMES_IN_A_BATCH, chance):
        starts = (match.cut(ply) for ply in _PLIES if ply < len(match.moves))
        if puzzle := next(filter(None, (_puzzle(start, rater) for start in starts)), None):
            yield puzzle


def _puzzle(start: Match, rater: Rater) -> Puzzle | None:
    game = start.game
    if len(game.moves(start.state)) < _FEWEST_CHOICES or gap(think(start, 400)) < LEAST_GAP / 2:
        return None
    quick = think(start, SIMULATIONS)
    best, score = best_of(quick)
    if gap(quick) < LEAST_GAP + 2 or score.percent < _LEAST_PERCENT:
        return None
    # The theme is what the likeliest wrong move falls to.
    wrong = start.copy()
    wrong.play(runner_up(quick))
    following = think(wrong, SIMULATIONS)
    theme = judge(game, start.state, wrong.moves[-1], quick, following=following).motif
    if theme is None:
        return None
    deep = think(start, DEEPER * SIMULATIONS)
    if best_of(deep)[0] != best or gap(deep) < LEAST_GAP:
        return None
    rating, solution = rater.rate(start, (best,), 2), (game.format_move(best),)
    return Puzzle(
        game.spec, puzzle_id(start), rating, Goal.BEST, (theme,), start.position, solution, ((),)
    )
