"""`inarow import`: its time beside another checkout's, and its memory beside the file's size.

python -m tests.benchmarks.importing OTHER_CHECKOUT [--games N]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import inarow
from inarow_saves import Record, Seat, format_record

ROOT = Path(__file__).parents[2]
ROUNDS = 3
# A name decides how wide Python's characters are, for the whole file.
NAMES = {
    "ASCII": ("Ada", "utf-8"),
    "UTF-8, an accent": ("Zoë", "utf-8"),
    "UTF-8, Chinese": ("李明", "utf-8"),
    "UTF-8, an emoji": ("Ada 🔴", "utf-8"),
    "Windows-1252": ("Zoë", "cp1252"),
    "UTF-16": ("Zoë", "utf-16"),
}


def records(spec, count):
    """Random games, each made distinct by a player's name."""
    chance, game, texts = random.Random(1), inarow.load_game(spec), []
    for _ in range(200):
        match = inarow.Match(game)
        while not match.outcome:
            match.play(chance.choice(game.moves(match.state)))
        seats = Seat("NAME"), Seat("Bo")
        texts.append(format_record(Record(spec, *seats, match.notation, str(match.outcome))))
    return "".join(texts[n % len(texts)].replace("NAME", f"Ada {n}") for n in range(count))


def run(checkout, path):
    """The CPU seconds and the peak bytes of importing the file into a new store."""
    sources = os.pathsep.join(str(checkout / part) for part in ("core", "saves", "tui"))
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "INAROW_HOME": home, "PYTHONPATH": sources}
        # Both checkouts get their bytecode cached, as an installed copy has.
        env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(path.parent / "cache")}
        command = [sys.executable, "-m", "inarow_tui", "import", path]
        with subprocess.Popen(
            command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, output
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def compare_time(other, path, count):
    for spec, games in ("connect4", count), ("ultimate", count // 5):
        path.write_text(records(spec, games))
        times = [[run(checkout, path)[0] for checkout in (ROOT, other)] for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*times, strict=True))
        print(f"{games:,} {spec} games: {ours:.2f} s, other {theirs:.2f} s, x{ours / theirs:.2f}")


def measure_memory(path):
    """Remarks fill the file, since what is held whole is its text and not its games."""
    games, remark = records("connect4", 10), "#" + " a remark" * 1_111 + "\n"
    path.write_text(games)
    least = min(run(ROOT, path)[1] for _ in range(2))
    for label, (name, encoding) in NAMES.items():
        with path.open("w", encoding=encoding) as file:
            file.writelines([remark] * 5_000)
            file.write(games.replace("Bo", name))
        growth = run(ROOT, path)[1] - least
        print(f"{label}: memory grows by x{growth / path.stat().st_size:.1f} the file")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--games", type=int, default=20_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure_memory(Path(folder, "games.txt"))
        compare_time(arguments.other, Path(folder, "games.txt"), arguments.games)
