"""The Connect Four solver on Pascal Pons's test sets, found through INAROW_REFERENCE_DATA.

python -m tests.benchmarks.connect4 [exact] [speed] [columns] [stop]

exact    all 6,000 positions, with the book
speed    no book, beside BitBully's MTD(f); both tables are cleared before each set, off the clock
columns  all seven columns of every position, with the book, in one warm process
stop     the wait from a stop signal to the answer (wall clock; the rest is CPU time)
"""

import os
import sys
import threading
import time
from pathlib import Path

from inarow import Match, load_agent, load_game
from inarow.agent import Budget, Limits
from inarow.kernels.connect4.book import NO_BOOK, open_book
from inarow.kernels.connect4.prover import Prover, as_score
from inarow.kernels.connect4.table import clear_table

GAME = load_game("connect4")
SETS = ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3")
RACES = {"L2_R2": 1000, "L1_R2": 100, "L1_R3": 10}


def positions(name):
    path = Path(os.environ["INAROW_REFERENCE_DATA"]) / "connect4" / f"Test_{name}"
    for line in path.read_text().splitlines():
        digits, score = line.split()
        yield digits, Match(GAME, digits).state, int(score)


def timed(function, *arguments):
    began = time.process_time()
    return function(*arguments), time.process_time() - began


def exact():
    prover, wrong = Prover(GAME, open_book(), lambda nodes: False), 0
    for name in SETS:
        right = [prover.score(state) == score for _, state, score in positions(name)]
        print(f"{name}: {sum(right)} of {len(right)} exact")
        wrong += right.count(False)
    return not wrong


def speed():
    import bitbully

    peer, ratios = bitbully.BitBully(None), []
    for name, count in RACES.items():
        peer.reset_transposition_table()
        clear_table()
        prover, ours, theirs = Prover(GAME, NO_BOOK, lambda nodes: False), 0, 0
        for digits, state, score in list(positions(name))[:count]:
            our_score, our_time = timed(prover.score, state)
            their_score, their_time = timed(peer.mtdf, bitbully.Board([int(d) - 1 for d in digits]))
            assert our_score == their_score == score, digits
            ours, theirs = ours + our_time, theirs + their_time
        ratios.append(ours / theirs)
        print(
            f"{name}, {count} positions: {ours:.2f} s and {prover.nodes:,} nodes; "
            f"BitBully {theirs:.2f} s; {ratios[-1]:.2f}x (target 0.5x)"
        )
    return max(ratios) <= 0.5


def columns():
    solver, slowest = load_agent("solver", GAME), 0
    for name in SETS:
        times = []
        for digits, state, score in positions(name):
            scores, seconds = timed(solver.exact, state, Budget(Limits()), True)
            assert max(scores.values()) == as_score(GAME, state, score), digits
            times.append(seconds)
        times.sort()
        p99 = times[len(times) * 99 // 100]
        slowest = max(slowest, p99)
        print(
            f"{name}: median {times[len(times) // 2]:.4f} s, p99 {p99:.3f} s (target 0.5 s), "
            f"most {times[-1]:.3f} s"
        )
    return slowest < 0.5


def stop():
    waits = []
    for book in ("on", "off"):
        solver = load_agent(f"solver:book={book},time=60", GAME)
        for trial in range(1, 21):
            clear_table()
            signal, delay = threading.Event(), trial / 500
            timer = threading.Timer(delay, signal.set)
            due = time.perf_counter() + delay
            timer.start()
            solver.think(GAME.start(), stop=signal)
            if signal.is_set():
                waits.append(time.perf_counter() - due)
            timer.join()
    print(f"longest wait of {len(waits)} stops: {1000 * max(waits):.1f} ms (target 50 ms)")
    return max(waits) < 0.05


if __name__ == "__main__":
    parts = {part.__name__: part for part in (exact, speed, columns, stop)}
    chosen = sys.argv[1:] or list(parts)
    if not set(chosen) <= set(parts) or "INAROW_REFERENCE_DATA" not in os.environ:
        sys.exit(__doc__)
    held = [parts[name]() for name in chosen]
    sys.exit(not all(held))
