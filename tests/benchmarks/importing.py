"""How the time and memory of `inarow import` grow from 10,000 games to 100,000."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import inarow
from inarow_saves import Record, Seat, format_record


def write_games(path, count):
    """Random Connect Four games, each made distinct by a player's name."""
    chance, game, texts = random.Random(1), inarow.load_game("connect4"), []
    for _ in range(500):
        match = inarow.Match(game)
        while not match.outcome:
            match.play(chance.choice(game.moves(match.state)))
        moves = tuple(match.position.split())
        record = Record(game.spec, Seat("NAME"), Seat("Bo"), moves, str(match.outcome))
        texts.append(format_record(record))
    with path.open("w") as file:
        file.writelines(texts[n % len(texts)].replace("NAME", f"Ada {n}") for n in range(count))


def measure(count):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.txt"
        write_games(path, count)
        command = [sys.executable, "-m", "inarow_tui", "import", path]
        began = time.perf_counter()
        with subprocess.Popen(command, env={**os.environ, "INAROW_HOME": folder}) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
    assert status == 0
    print(f"{count:,} games: {seconds:.1f} s, peak memory {usage.ru_maxrss / 1024:.0f} MB")
    return seconds, usage.ru_maxrss


if __name__ == "__main__":
    small, large = measure(10_000), measure(100_000)
    print(f"time x{large[0] / small[0]:.1f} (target: 12), memory x{large[1] / small[1]:.2f}")
