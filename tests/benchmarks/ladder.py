"""Each level's share of the points against the player below it, with sides alternating."""

import statistics

from inarow import Match, load_agent, load_game

ROUNDS = 60
PAIRS = (
    ("beginner", "random"),
    ("alphabeta:depth=2", "beginner"),
    ("easy", "beginner"),
    ("medium", "easy"),
)


def points(game, upper, lower, seed):
    agents = [load_agent(upper, game, 2 * seed), load_agent(lower, game, 2 * seed + 1)]
    side, match = seed % 2, Match(game)
    while not match.outcome:
        match.play(agents[match.turn ^ side].think(match.state).move)
    return {side: 1, 1 - side: 0, None: 0.5}[match.outcome.winner]


if __name__ == "__main__":
    for name in ("connect4", "ultimate"):
        for upper, lower in PAIRS:
            results = [points(load_game(name), upper, lower, seed) for seed in range(ROUNDS)]
            error = statistics.stdev(results) / ROUNDS**0.5
            share = f"{statistics.mean(results):.0%} ± {error:.0%}"
            print(f"{name:9} {upper:>17} v {lower:9} {share}", flush=True)
