"""Each level's share of the points against the player below it, with sides alternating.

Arguments: the game, the number of games, then any pairs as UPPER/LOWER.
"""

import statistics
import sys
from itertools import pairwise

from inarow import LEVELS, Match, load_agent, load_game

# Master on a short clock is a lower bound for master.
STEPS = ("random", *LEVELS[:-1], "master:time=0.02")
PAIRS = [("alphabeta:depth=2", "beginner"), *((up, low) for low, up in pairwise(STEPS))]


def duel(game, upper, lower, rounds):
    """The upper player's points in each game, and the longest that it thought."""
    points, longest = [], 0
    for seed in range(rounds):
        agents = [load_agent(upper, game, 2 * seed), load_agent(lower, game, 2 * seed + 1)]
        side, match = seed % 2, Match(game)
        while not match.outcome:
            thought = agents[match.turn ^ side].think(match.state)
            longest = max(longest, thought.seconds * (match.turn == side))
            match.play(thought.move)
        points.append({side: 1, 1 - side: 0, None: 0.5}[match.outcome.winner])
    return points, longest


def summary(points):
    """The share of the points with its 95% interval, and the wins, draws and losses."""
    error = 1.96 * statistics.stdev(points) / len(points) ** 0.5
    tally = f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"
    return f"{statistics.mean(points):.1%} ± {error:.1%} ({tally})"


if __name__ == "__main__":
    name, rounds, *pairs = sys.argv[1:]
    for upper, lower in [pair.split("/") for pair in pairs] or PAIRS:
        points, longest = duel(load_game(name), upper, lower, int(rounds))
        share = summary(points)
        print(f"{upper:>17} v {lower:9} {share}, longest move {longest:.2f} s", flush=True)
