"""The library on an 80x24 pty, from key to repaint, with 100 stored games and with 100,000.

python -m tests.benchmarks.library [--starts N]
"""

import argparse
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import inarow
from inarow_saves import Record, Seat, Store, games
from tests.benchmarks.app import await_bytes, report
from tests.terminal import INAROW, Terminal

SIZES = (100, 100_000)
# What is timed, its keys, and words that only the finished repaint holds.
STEPS = [
    ("open", ["g"], b"Newest"),
    ("go to the oldest", ["\x1b[F"], b"Quentin"),
    ("filter by game", ["g"], b"Newest"),
    ("search", ["/", "q"], b"Quentin"),
]


def random_match(name, chance):
    match = inarow.Match(inarow.load_game(name))
    while not match.outcome:
        match.play(match.game.format_move(chance.choice(match.game.moves(match.state))))
    return name, tuple(match.position.split()), str(match.outcome)


def fill(folder, size):
    chance, names = random.Random(1), inarow.game_names()
    matches = [random_match(name, chance) for _ in range(30) for name in names]
    with Store(folder) as store, store.database.transaction() as connection:
        for number in range(size):
            special = {0: "Quentin", size - 1: "Newest"}.get(number)
            # Both sizes show the same games on the first page, which are replayed to check them.
            game, moves, result = matches[0 if special else (size - number) % len(matches)]
            level = chance.choice(inarow.LEVELS)
            seats = Seat(special or f"Player {number % 500}"), Seat(level.title(), level)
            games.write(connection, Record(game, *seats, moves, result))


def visit(folder):
    env = {"INAROW_HOME": str(folder), "PYTHONDONTWRITEBYTECODE": None}
    with Terminal(*INAROW, env=env) as terminal:
        terminal.wait("Past games")
        time.sleep(1)  # The engine's start is over by then.
        for step, keys, marker in STEPS:
            terminal.press(*keys[:-1])
            terminal.settle(0.3)
            start, began = len(terminal.output), time.perf_counter()
            terminal.press(keys[-1])
            await_bytes(terminal, marker, start)
            yield step, (time.perf_counter() - began) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--starts", type=int, default=5)
    starts = parser.parse_args().starts
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            fill(Path(folder, str(size)), size)
        for size in SIZES * starts:
            for step, milliseconds in visit(Path(folder, str(size))):
                times[step, size].append(milliseconds)
    print(f"Key to repaint with {SIZES[0]:,} and {SIZES[1]:,} games, median of {starts} starts")
    for step, *_ in STEPS:
        few, many = (statistics.median(times[step, size]) for size in SIZES)
        met = many <= 2 * few if step == "open" else None
        report(step, f"{few:.0f} ms, {many:.0f} ms, {many / few:.2f}x", met, "2x")


if __name__ == "__main__":
    main()
