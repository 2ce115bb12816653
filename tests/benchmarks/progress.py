"""How soon a rating finds a player, and how soon Progress opens with many games stored.

python -m tests.benchmarks.progress [--players N] [--starts N]
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from inarow import LEVELS, Player
from inarow.levels import (
    FIRST_LEVEL,
    first_rating,
    level_on_offer,
    level_rating,
    level_ratings,
    rated_specs,
)
from inarow.rating import Rating
from inarow_saves import Record, Seat, Store, games
from inarow_saves.ratings import OWNER, RatingChange, add_change
from inarow_saves.reviews import COACH
from tests.benchmarks.app import await_bytes, report
from tests.benchmarks.level_ratings import match_table
from tests.benchmarks.library import random_match
from tests.terminal import INAROW, Terminal

GAMES_PLAYED = 30
FEWEST_GAMES = 10
SIZES = (0, 100_000)


def draw_score(table, own, other, chance):
    """A win or a loss, by the measured share of the points. The ratings' formula has no part in it.

    A level against itself tosses a coin. One that it has hardly met in the table stands in as the
    next nearer one. Leaving out the draws only adds noise.
    """
    own, other = LEVELS.index(own), LEVELS.index(other)
    if own == other:
        return chance.choice([0, 1])
    points, games = table.get((max(own, other), min(own, other)), (0, 0))
    if games < FEWEST_GAMES and abs(own - other) > 1:
        nearer = other + 1 if other < own else other - 1
        return draw_score(table, LEVELS[own], LEVELS[nearer], chance)
    score = int(chance.random() < points / games)
    return score if own > other else 1 - score


def simulate(game, table, level, chance):
    """The error of a newcomer who plays like `level`, and always takes the level on offer."""
    rating, opponent = first_rating(game), FIRST_LEVEL
    for _ in range(GAMES_PLAYED):
        score = draw_score(table, level, opponent, chance)
        before, rating = rating, rating.after(level_rating(game, opponent), score)
        opponent = level_on_offer(game, before, rating)
    return abs(rating.value - level_ratings(game)[level])


def convergence(players):
    print(f"Median error after {GAMES_PLAYED} games, of {players} players at each level")
    chance = random.Random(1)
    for game in rated_specs():
        table = match_table(game)
        errors = [
            statistics.median(simulate(game, table, level, chance) for _ in range(players))
            for level in LEVELS
        ]
        report(game, " ".join(f"{error:4.0f}" for error in errors), max(errors) <= 150, "150")


def fill(folder, size):
    """Every game is the owner's, rated and reviewed."""
    chance = random.Random(1)
    matches = [random_match(name, chance) for _ in range(10) for name in rated_specs()]
    motifs = json.dumps([{"fork": 1, "missed-block": 2}, {}])
    with Store(folder) as store, store.database.transaction() as connection:
        for number in range(size):
            (game, moves, result), level = chance.choice(matches), chance.choice(LEVELS)
            seats = Seat("Ada"), Seat(level.title(), level)
            record = Record(game, *seats, moves, result, owner=Player.FIRST, rated=True)
            id = games.write(connection, record).id
            rating = Rating(chance.gauss(1500, 30), 60)
            change = RatingChange(OWNER, game, str(number), level, 1, rating, record.date)
            add_change(connection, change)
            summary = id, COACH, chance.uniform(60, 95), 80, motifs
            connection.execute("INSERT INTO summaries VALUES (?, ?, ?, ?, ?)", summary)


def time_opening(folder):
    env = {"INAROW_HOME": str(folder), "PYTHONDONTWRITEBYTECODE": None}
    with Terminal(*INAROW, env=env) as terminal:
        terminal.wait("Past games")
        time.sleep(1)  # The engine's start is over by then.
        terminal.settle(0.3)
        start, began = len(terminal.output), time.perf_counter()
        terminal.press("r")
        await_bytes(terminal, b"Your record", start)
        return (time.perf_counter() - began) * 1000


def opening(starts):
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            fill(Path(folder, str(size)), size)
        for size in SIZES * starts:
            times[size].append(time_opening(Path(folder, str(size))))
    empty, full = (statistics.median(times[size]) for size in SIZES)
    print(f"Key to repaint with no games and with {SIZES[1]:,}, median of {starts} starts")
    report("open", f"{empty:.0f} ms, {full:.0f} ms, {full / empty:.2f}x", full <= 2 * empty, "2x")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=201)
    parser.add_argument("--starts", type=int, default=7)
    arguments = parser.parse_args()
    if arguments.players:
        convergence(arguments.players)
    if arguments.starts:
        opening(arguments.starts)


if __name__ == "__main__":
    main()
