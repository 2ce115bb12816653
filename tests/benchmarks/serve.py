"""The SSH server on loopback, with the real client: its start, a crowd, and what visits leave.

python -m tests.benchmarks.serve [start] [crowd] [churn] [--visitors N] [--seconds N] [--visits N]
"""

import argparse
import random
import select
import shutil
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from inarow_saves import Store
from tests.benchmarks.app import await_bytes, report, running
from tests.terminal import INAROW, Terminal
from tests.tui.ssh.harness import HOME_SCREEN, Host

FIRST_FRAME = HOME_SCREEN.encode()


def arrive(host, name, key=True):
    terminal = host.ssh(name, key=key)
    await_bytes(terminal, FIRST_FRAME)
    return terminal


def leave(terminal):
    with terminal:
        terminal.press("ctrl+q")
        terminal.wait_for_exit()


def start(host, options):
    print(f"Connection to first frame, median of {options.starts} taken in turn")
    local, remote = [], []
    for _ in range(options.starts + 1):
        began = time.perf_counter()
        with running(*INAROW) as terminal:
            await_bytes(terminal, FIRST_FRAME)
            local.append(time.perf_counter() - began)
        began = time.perf_counter()
        terminal = arrive(host, "starter")
        remote.append(time.perf_counter() - began)
        leave(terminal)
    near, far = statistics.median(local[1:]), statistics.median(remote[1:])
    report("local", f"{near * 1000:.0f} ms")
    report("over SSH", f"{far * 1000:.0f} ms, {far / near:.2f}x", far <= 1.5 * near, "1.5x")


def key_times(browsers, players, seconds):
    """Each presses a key a second. Only browsers are timed: nothing else repaints their screens."""
    chance = random.Random(0)
    everyone = browsers + players
    keys = sorted(
        (second + chance.random() * 0.8, index)
        for second in range(seconds)
        for index in range(len(everyone))
    )
    by_descriptor = {terminal._master: terminal for terminal in everyone}
    pressed, times, began = {}, [], time.perf_counter()
    for due, index in [*keys, (seconds + 1, None)]:
        while (left := began + due - time.perf_counter()) > 0:
            for descriptor in select.select(by_descriptor, [], [], left)[0]:
                terminal = by_descriptor[descriptor]
                assert terminal.read(0), f"a visitor was dropped:\n{terminal.text}"
                if terminal in pressed:
                    times.append((time.perf_counter() - pressed.pop(terminal)) * 1000)
        if index is not None and index < len(browsers):
            pressed.setdefault(everyone[index], time.perf_counter())
            everyone[index].press("up" if int(due) % 2 else "down")
        elif index is not None:
            everyone[index].press(chance.choice("123456789"))
    assert not pressed, "a key brought no repaint"
    return times


def seat_players(host, count):
    """Visitors who continue a game of Ultimate against `hard`, and their folders."""
    seed = host.folder / "seed"
    command = [*INAROW, "play", "ultimate", "--second", "hard"]
    with Terminal(*command, env={"INAROW_HOME": seed}) as terminal:
        terminal.wait("to move")
        terminal.press("5", "5")
        terminal.wait("thinking")
        terminal.press("ctrl+q")
        terminal.wait_for_exit()
    players, folders = [], []
    for number in range(count):
        folders.append(host.home_of(f"player{number}"))
        shutil.copytree(seed, folders[-1])
        players.append(arrive(host, f"player{number}"))
        players[-1].press("c")
    return players, folders


def moves_played(folder):
    with Store(folder) as store:
        return sum(len(record.moves) for record in store.games())


def crowd(host, options):
    print(f"Key to repaint, a key a second each for {options.seconds} s")
    browsers = [arrive(host, "browser0")]
    browsers[0].settle(1)
    lone = key_times(browsers, [], options.seconds)
    playing = options.visitors // 5
    with ThreadPoolExecutor(2) as threads:
        names = [f"browser{number}" for number in range(1, options.visitors - playing)]
        browsers += threads.map(lambda name: arrive(host, name), names)
    players, folders = seat_players(host, playing)
    time.sleep(2)
    for terminal in browsers:
        terminal.settle(0)
    many = key_times(browsers, players, options.seconds)
    apps = host.apps()
    memory = sum(p.memory_full_info().pss for p in [psutil.Process(host.process.pid), *apps])
    each = memory / len(apps) / 1e6
    for terminal in browsers + players:
        terminal.process.terminate()
    host.wait(lambda: not host.apps())

    def p95(times):
        return statistics.quantiles(times, n=20, method="inclusive")[-1]

    def words(times):
        return f"median {statistics.median(times):.1f} ms, p95 {p95(times):.1f} ms"

    ratio = p95(many) / p95(lone)
    report("alone", words(lone))
    report(f"{len(apps)} visitors", f"{words(many)}, {ratio:.2f}x", ratio <= 3, "3x")
    report(f"{playing} against hard", f"{sum(map(moves_played, folders))} moves played")
    report("PSS but for engines", f"{each:.1f} MB a visitor", each <= 50, "50 MB")


def churn(host, options):
    print(f"The server before and after {options.visits} visits; half guests, half dropped")
    server = psutil.Process(host.process.pid)

    def visit(number):
        with arrive(host, "churner", key=number % 2 == 0 or None) as terminal:
            if number % 4 < 2:
                leave(terminal)

    def after(visits):
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(visit, range(visits)))
        host.wait(lambda: not host.apps())
        time.sleep(1)
        return server.memory_info().rss / 1e6, server.num_fds()

    host.key("churner")
    (memory, files), (memory_after, files_after) = after(4), after(options.visits)
    figure = f"{memory:.1f} MB, then {memory_after:.1f} MB"
    report("resident memory", figure, memory_after <= 1.05 * memory, "1.05x")
    report("open files", f"{files}, then {files_after}", files_after <= files, "no more")


def main():
    parts = {part.__name__: part for part in (start, crowd, churn)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default, all")
    parser.add_argument("--starts", type=int, default=7)
    parser.add_argument("--visitors", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--visits", type=int, default=200)
    parser.add_argument("--engines", type=int, default=min(psutil.cpu_count(), 4))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part called {min(unknown)}")
    room = options.visitors + 8
    flags = ["--max-visitors", room, "--max-per-address", room, "--engines", options.engines]
    # Installed programs start from compiled files, so a checkout is allowed to as well.
    env = {"PYTHONDONTWRITEBYTECODE": ""}
    for name in options.parts or parts:
        with tempfile.TemporaryDirectory() as folder, Host(Path(folder), *flags, env=env) as host:
            parts[name](host, options)


if __name__ == "__main__":
    main()
