"""The app's start, memory, latency and traffic on an 80x24 pty, beside a bare Textual app.

python -m tests.benchmarks.app [--starts N] [--keys N] [--release CHECKOUT] [PART ...]
"""

import argparse
import itertools
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

import inarow
from tests.terminal import INAROW, Terminal

BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Bare app")
    def on_key(self, event):
        self.query_one(Static).update(event.key)

Bare().run()
"""
PEOPLE = ("--first", "human:name=Ada", "--second", "human:name=Bo")
STARTS = {
    "bare Textual app": ((sys.executable, "-c", BARE), b"Bare app"),
    "inarow": (INAROW, b"New match"),
    "inarow play connect4": ((*INAROW, "play", "connect4", *PEOPLE), b"Ada to move"),
}
# Stepping through the moves works whoever's turn it is, and each step has words of its own,
# so its repaint cannot be mistaken for a report of the search's progress.
STEPS = [("[", b"Move 3 of"), ("]", b"Move 4 of")]
CURSOR_KEYS = ["left", "left", "up", "right", "right", "right", "down", "down", "left", "up"]


@contextmanager
def running(*command, **variables):
    with tempfile.TemporaryDirectory() as home:
        # Installed programs start from compiled files, so a checkout is allowed to as well.
        env = {"INAROW_HOME": home, "PYTHONDONTWRITEBYTECODE": None, **variables}
        with Terminal(*command, env=env) as terminal:
            yield terminal


def await_bytes(terminal, marker, start=0):
    deadline = time.monotonic() + 30
    while terminal.output.find(marker, start) < 0:
        assert time.monotonic() < deadline, f"no {marker!r} on:\n{terminal.text}"
        terminal.read(0.1)


def megabytes(terminal):
    return psutil.Process(terminal.process.pid).memory_info().rss / 1e6


def report(label, figure, met=None, target=""):
    verdict = "" if met is None else f"{'meets' if met else 'MISSES'} {target}"
    print(f"  {label:<24}{figure:<42}{verdict}".rstrip(), flush=True)


def first_frames(starts, release):
    print(f"First frame, median of {starts} starts in shuffled order")
    runs = {name: (*start, {}) for name, start in STARTS.items()}
    if release:
        path = os.pathsep.join(str(Path(release, part)) for part in ("core", "saves", "tui"))
        for name, start in list(STARTS.items())[1:]:
            runs[name.replace("inarow", "release")] = (*start, {"PYTHONPATH": path})
    seconds, chance = {name: [] for name in runs}, random.Random(0)
    for _ in range(starts + 1):
        for name, (command, marker, variables) in chance.sample(list(runs.items()), len(runs)):
            began = time.perf_counter()
            with running(*command, **variables) as terminal:
                await_bytes(terminal, marker)
                seconds[name].append(time.perf_counter() - began)
    medians = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    bare = medians.pop("bare Textual app")
    report("bare Textual app", f"{bare * 1000:.0f} ms")
    for name, median in medians.items():
        most = 1.3 if name == "inarow" else 1.5
        met = median <= most * bare if name in STARTS else None
        report(name, f"{median * 1000:.0f} ms, {median / bare:.2f}x", met, f"{most}x")


def repaint_times(terminal, steps, keys):
    times = []
    for key, marker in itertools.islice(itertools.cycle(steps), keys):
        pause = time.monotonic() + 0.05  # Longer than a frame, which would hold the repaint back.
        while (left := pause - time.monotonic()) > 0:
            terminal.read(left)
        start, began = len(terminal.output), time.perf_counter()
        terminal.press(key)
        await_bytes(terminal, marker, start)
        times.append((time.perf_counter() - began) * 1000)
    return times


def match_repaint_times(second, ready, keys):
    with running(*INAROW, "play", "connect4", "--second", second, "--moves", "44536") as terminal:
        terminal.wait(ready)
        time.sleep(1)  # The engine's start is over by then.
        terminal.press("[")
        terminal.wait("Move 4 of")
        times = repaint_times(terminal, STEPS, keys)
        terminal.press("]")
        terminal.wait("is thinking" if second != "human" else ready)
        return times


def latency(keys):
    print(f"Key to repaint, {keys * 2} keys each")
    bare, idle, busy = [], [], []
    for _ in range(2):
        with running(sys.executable, "-c", BARE) as terminal:
            terminal.wait("Bare app")
            bare += repaint_times(terminal, [("left", b"left"), ("right", b"right")], keys)
        idle += match_repaint_times("human", "to move", keys)
        busy += match_repaint_times("mcts:time=600", "is thinking", keys)

    def p95(times):
        return statistics.quantiles(times, n=20)[-1]

    def words(times):
        return f"median {statistics.median(times):.1f} ms, p95 {p95(times):.1f} ms"

    ratio = p95(busy) / p95(idle)
    report("bare Textual app", words(bare))
    report("idle", words(idle))
    report("agent thinking", f"{words(busy)}, {ratio:.2f}x", ratio <= 1.5, "1.5x of idle")


def traffic_and_memory():
    print("Bytes for a cursor move and in 2 idle seconds; resident memory")
    with running(sys.executable, "-c", BARE) as terminal:
        terminal.wait("Bare app")
        terminal.settle(0.5)
        report("bare Textual app", f"{len(terminal.settle(2))} idle; {megabytes(terminal):.0f} MB")
    for game in inarow.game_names():
        with running(*INAROW, "play", game, *PEOPLE) as terminal:
            terminal.wait("Ada to move")
            terminal.settle(0.5)
            sizes = []
            for keys in [], ["enter"], ["enter"]:  # On an empty board, then among pieces.
                terminal.press(*keys)
                terminal.settle(0.3)
                for key in CURSOR_KEYS:
                    terminal.press(key)
                    sizes.append(len(terminal.read(0.3) + terminal.settle(0.08)))
            moved = [size for size in sizes if size]
            idle, memory = len(terminal.settle(2)), megabytes(terminal)
        figure = f"median {statistics.median(moved):.0f}, most {max(moved)}"
        report(game, figure, max(moved) < 1500, "1,500")
        report("", f"{idle} idle; {memory:.0f} MB", idle == 0 and memory < 80, "0 and 80 MB")


def clock_ticks():
    print("Bytes for a tick of the clock, from 0:09 down to 0:02, with the warning of low time")
    for game in inarow.game_names():
        with running(*INAROW, "play", game, *PEOPLE, "--clock", "0.2+0") as terminal:
            terminal.wait("Ada to move")
            terminal.press("enter", "left", "enter")
            terminal.wait("0:10")
            terminal.settle(0.3)
            ticks = {}
            for second in range(9, 1, -1):
                start = len(terminal.output)
                await_bytes(terminal, f"0:0{second}".encode(), start)
                terminal.settle(0.3)
                ticks[second] = len(terminal.output) - start
        most = max(ticks.values())
        report(
            game, f"median {statistics.median(ticks.values()):.0f}, most {most}", most < 500, "500"
        )


def main():
    parts = {
        "start": lambda: first_frames(options.starts, options.release),
        "latency": lambda: latency(options.keys),
        "traffic": traffic_and_memory,
        "clock": clock_ticks,
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--starts", type=int, default=31)
    parser.add_argument("--keys", type=int, default=60)
    parser.add_argument("--release", help="a checkout whose first frames are timed too")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in options.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
