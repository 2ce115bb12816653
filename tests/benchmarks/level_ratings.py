"""The levels' ratings, from arena games between levels one and two steps apart.

Arguments: the seconds of CPU to spend, then any games. The results are added to
`level_results.json`, and the ratings that fit that file and `LADDER` are printed. After a change to
a game's levels, take it out of both first. Ultimate's `master` needs a quiet machine.
"""

import json
import sys
import time
from pathlib import Path

from inarow import LEVELS, load_game
from inarow.arena import pairings, play_pairing
from inarow.arena.standings import ratings
from inarow.levels import rated_specs

RESULTS = Path(__file__).with_name("level_results.json")
GAMES = rated_specs()
MEDIUM = 1500
LONGEST_STEP = 500
"""From `expert` to `master`. A clean sweep shows no more than that the step is long."""
MAX_GAMES = 400
# Its every move takes 1.4 seconds, whatever the machine.
MAX_GAMES_OF_ULTIMATE_MASTER = 10
LADDER_GAMES = 200
LADDER = {"connect4": (184, 160.5, 151, 158.5, 200), "ultimate": (186.5, 182, 143.5, 171.5, 187.5)}
"""The points that each level took off the one below in `ladder GAME 200`."""


def read_results():
    """By game and `UPPER/LOWER`, the upper level's wins, draws and losses."""
    return json.loads(RESULTS.read_text()) if RESULTS.exists() else {}


def write_results(results):
    games = (
        f'  "{game}": {{\n' + ",\n".join(f'    "{p}": {t}' for p, t in pairs.items()) + "\n  }"
        for game, pairs in results.items()
    )
    RESULTS.write_text("{\n" + ",\n".join(games) + "\n}\n")


class Series:
    """The games of one pair, from the usual start, as a person meets a level."""

    def __init__(self, game, low, steps, results):
        self.upper, lower = LEVELS[low + steps], LEVELS[low]
        self.tally = results.setdefault(game, {}).setdefault(f"{self.upper}/{lower}", [0, 0, 0])
        slow = game == "ultimate" and self.upper == "master"
        self.most = MAX_GAMES_OF_ULTIMATE_MASTER // steps**2 if slow else MAX_GAMES
        self.weight = steps**3
        self.cost = 0.0
        # Gomoku's `master` wins nearly every game in a fourteenth of its time.
        is_hurried = game.startswith("gomoku") and self.upper == "master"
        self.player = "master:time=0.1" if is_hurried else self.upper
        players, seed = [self.player, lower], sum(self.tally)
        self.pairings = pairings(load_game(game), players, self.most, seed, openings="none")

    def play_both_sides(self):
        began = time.process_time()
        for _ in range(2):
            result = play_pairing(next(self.pairings))
            if result.winner is None:
                self.tally[1] += 1
            else:
                self.tally[0 if result.pairing.players[result.winner] == self.player else 2] += 1
        self.cost += (time.process_time() - began) * self.weight


def measure(games, seconds):
    """Share the time equally among neighbours, with a little for the pairs two steps apart."""
    results = read_results()
    everyone = [
        Series(game, low, steps, results)
        for steps in (1, 2)
        for game in games
        for low in range(len(LEVELS) - steps)
    ]
    end = time.process_time() + seconds
    while time.process_time() < end:
        unfinished = [series for series in everyone if sum(series.tally) < series.most]
        if not unfinished:
            break
        min(unfinished, key=lambda series: series.cost).play_both_sides()
        write_results(results)


def match_table(game):
    """By the places of an upper and a lower level, the upper one's points and the games played."""
    table = {}
    for pair, (wins, draws, losses) in read_results()[game].items():
        table[tuple(map(LEVELS.index, pair.split("/")))] = wins + draws / 2, wins + draws + losses
    for lower, more in enumerate(LADDER.get(game, ())):
        upper = lower + 1
        points, games = table[upper, lower]
        table[upper, lower] = points + more, games + LADDER_GAMES
    return table


def fit(table):
    """Each level's rating, with `medium` at 1500, and its 95% margin about the mean."""
    points = [[0.0] * len(LEVELS) for _ in LEVELS]
    for (upper, lower), (taken, games) in table.items():
        points[upper][lower], points[lower][upper] = taken, games - taken
    fitted = ratings(points)
    *lower, (master, margin) = fitted
    fitted = [*lower, (min(master, lower[-1][0] + LONGEST_STEP), margin)]
    return [(MEDIUM + elo - fitted[LEVELS.index("medium")][0], margin) for elo, margin in fitted]


if __name__ == "__main__":
    seconds, *games = sys.argv[1:]
    measure(games or GAMES, float(seconds))
    for game in read_results():
        table = match_table(game)
        print(f"{game}, {sum(games for _, games in table.values())} games")
        for level, (rating, margin) in zip(LEVELS, fit(table), strict=True):
            print(f"  {level:9}{rating:5.0f} ± {margin:.0f}")
