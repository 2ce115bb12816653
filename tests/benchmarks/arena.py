"""The arena's speed-up on two cores, and its memory: `python -m tests.benchmarks.arena [SCALE]`.

SCALE multiplies the numbers of games. Run it on an idle machine.
"""

import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil


def tournament(*arguments, rounds, jobs):
    """The seconds taken, the peak memory of all its processes in MB, and the results."""
    command = [sys.executable, "-m", "inarow_tui", "arena", *arguments, "--json", "--seed", "1"]
    command += ["--rounds", str(rounds), "--jobs", str(jobs)]
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
        seconds, report = time.perf_counter() - began, json.load(process.stdout)
    assert report["games"] == rounds
    return seconds, peak / 1e6, report["pairs"]


def main(scale=1.0):
    rounds, field = round(80 * scale), ("connect4", "alphabeta:nodes=4000", "alphabeta:nodes=2000")
    one, two = (tournament(*field, rounds=rounds, jobs=jobs) for jobs in (1, 2))
    assert one[2] == two[2], "the number of jobs changed the results"
    print(f"{rounds} games: {one[0]:.1f} s with one job, {two[0]:.1f} s with two")
    print(f"  speed-up {one[0] / two[0]:.2f}x (target: at least 1.7x)")
    peaks = []
    for games in (round(1_000 * scale), round(10_000 * scale)):
        seconds, peak, _ = tournament("connect4", "random", "random", rounds=games, jobs=2)
        peaks.append(peak)
        print(f"{games:,} games: {peak:.1f} MB at most, {games / seconds:,.0f} games a second")
    print(f"  memory {peaks[1] / peaks[0]:.2f}x (target: flat)")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
