"""The SSH server on loopback: its start, a crowd, and what visits leave.

python -m tests.benchmarks.serve [start] [crowd] [churn] [--visitors N] [--seconds N] [--visits N]

Without a part's name it runs `start` and `crowd`.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from tests.benchmarks.app import await_bytes, report, running
from tests.benchmarks.crowd import measure_crowd
from tests.server.harness import HOME_SCREEN, Host
from tests.terminal import INAROW

FIRST_FRAME = HOME_SCREEN.encode()


def arrive(host, name, key=True):
    terminal = host.ssh(name, key=key)
    await_bytes(terminal, FIRST_FRAME)
    return terminal


def leave(terminal):
    with terminal:
        terminal.press("ctrl+q")
        terminal.wait_for_exit()


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def start(host, options):
    print(f"Connection to first frame with OpenSSH, median of {options.starts} taken in turn")
    local, remote = [], []
    server = psutil.Process(host.process.pid)
    for _ in range(options.starts + 1):
        began = time.perf_counter()
        with running(*INAROW) as terminal:
            await_bytes(terminal, FIRST_FRAME)
            took = time.perf_counter() - began
            local.append((took, cpu_seconds(psutil.Process(terminal.process.pid))))
        began, spent = time.perf_counter(), cpu_seconds(server)
        terminal = arrive(host, "starter")
        took = time.perf_counter() - began
        remote.append((took, sum(map(cpu_seconds, [server, *host.apps()])) - spent))
        leave(terminal)
    (near, near_cpu), (far, far_cpu) = (
        [statistics.median(column) * 1000 for column in zip(*runs[1:], strict=True)]
        for runs in (local, remote)
    )
    report("local", f"{near:.0f} ms, {near_cpu:.0f} ms of CPU")
    figure = f"{far:.0f} ms, {far_cpu:.0f} ms of CPU, {far / near:.2f}x"
    report("over SSH", figure, far <= 0.5 * near, "0.5x")


def crowd(host, options):
    asyncio.run(measure_crowd(host, options.visitors, options.tables, options.seconds))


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

    leave(host.visit("churner"))  # Its name is then confirmed.
    (memory, files), (memory_after, files_after) = after(4), after(options.visits)
    figure = f"{memory:.1f} MB, then {memory_after:.1f} MB"
    report("resident memory", figure, memory_after <= 1.05 * memory, "1.05x")
    report("open files", f"{files}, then {files_after}", files_after <= files, "no more")


def main():
    parts = {part.__name__: part for part in (start, crowd, churn)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}")
    parser.add_argument("--starts", type=int, default=7)
    parser.add_argument("--visitors", type=int, default=150)
    parser.add_argument("--tables", type=int, help="lobby games; by default, one for six visitors")
    parser.add_argument("--seconds", type=int, default=15)
    parser.add_argument("--visits", type=int, default=200)
    parser.add_argument("--engines", type=int, default=min(psutil.cpu_count(), 4))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part called {min(unknown)}")
    room = options.visitors + 10
    flags = ["--max-visitors", room, "--max-per-address", room, "--engines", options.engines]
    # Installed programs start from compiled files, so a checkout is allowed to as well.
    env = {"PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryDirectory() as folder, Host(Path(folder), *flags, env=env) as host:
        leave(host.visit("starter"))  # The parent is then warm, and the name is confirmed.
        for name in options.parts or ("start", "crowd"):
            parts[name](host, options)


if __name__ == "__main__":
    main()
