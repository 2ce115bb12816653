"""How long a warm engine takes over whole games, and how far two reviews of one game differ.

Arguments: the number of games of each kind (3 by default).
"""

import statistics
import sys
import time

from inarow import Match, Review, load_agent, load_game, review_game
from inarow.analysis.analyst import REVIEW_LIMITS, analyst
from inarow.analysis.verdict import INACCURATE, drop

TARGETS = {"connect4": 3, "ultimate": 10}


def played(game, seed):
    agent, match = load_agent("medium", game, seed), Match(game)
    while not match.outcome:
        match.play(agent.think(match.state).move)
    return match


def second_opinion(match):
    review, engine = Review(match), analyst(match.game, seed=1)
    for ply in review.pending():
        review.add(ply, engine.think(match.states[ply], REVIEW_LIMITS))
    return review


def measure(name, rounds):
    game, gaps, doubted = load_game(name), [], 0
    analyst(game).think(game.start(), REVIEW_LIMITS)
    for seed in range(rounds):
        match = played(game, seed)
        began = time.perf_counter()
        review = review_game(match)
        seconds = time.perf_counter() - began
        exact = sum(judged.score.proven for judged in review.judgements)
        share = f"{seconds / TARGETS[name]:.2f} of the target"
        print(f"{name}: {len(match.moves)} moves, {exact} exact, {seconds:.2f} s, {share}")
        if exact < len(match.moves):
            for pair in zip(review.judgements, second_opinion(match).judgements, strict=True):
                low, high = sorted(drop(judged.score, judged.best_score) for judged in pair)
                gaps += [] if all(judged.score.proven for judged in pair) else [high - low]
                doubted += low == 0 and high >= INACCURATE
    if len(gaps) > 1:
        median, most = statistics.median(gaps), statistics.quantiles(gaps, n=20)[-1]
        print(f"{name}: over {len(gaps)} estimated moves, two reviews' drops differ by", end=" ")
        print(f"{median:.1f} (median), {most:.1f} (95th percentile), {max(gaps):.1f} (at most)")
        print(f"{name}: {doubted} are best in one review and bad in the other")


if __name__ == "__main__":
    for name in TARGETS:
        measure(name, int(sys.argv[1]) if sys.argv[1:] else 3)
