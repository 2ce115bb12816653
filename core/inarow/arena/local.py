"""A pool of processes on this machine, none of which outlives its parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import LifoQueue

from inarow.agent import cores
from inarow.arena.executor import Answer, Executor, Job
from inarow.bots.program import Process
from inarow.errors import ArenaError

__all__ = ["processes"]

GRACE_SECONDS = 3.0
"""How long a worker that must end waits for its agents to stop and close."""
MAX_TRIES = 5
"""A job whose worker has died so many times is taken to be the cause."""

# A worker process's own state.
_ending = threading.Event()
_working = threading.Lock()


@contextmanager
def processes(jobs: int | None = None) -> Iterator[Executor]:
    """An executor of `jobs` processes, one for each core by default. One that dies is replaced."""
    size = jobs or cores()
    # Nothing is sent. The workers see the pipe close, however this process ends.
    lifeline, held = multiprocessing.get_context("spawn").Pipe(duplex=False)
    workers = [_Worker(lifeline) for _ in range(size)]
    idle: LifoQueue[_Worker] = LifoQueue()
    for worker in workers:
        idle.put(worker)

    def do(job: Job[Answer]) -> Answer:
        worker = idle.get()
        try:
            for _ in range(MAX_TRIES):
                if held.closed:
                    raise ArenaError("its workers have been dismissed")
                with suppress(BrokenExecutor):
                    return worker.do(job)
                worker.close()
            raise ArenaError(f"one game has brought down {MAX_TRIES} workers in a row")
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(size)

    def submit(job: Job[Answer]) -> Future[Answer]:
        return threads.submit(do, job)

    try:
        yield Executor(submit, lambda: size)
    finally:
        held.close()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()
        lifeline.close()


class _Worker:
    """One process, started on demand. Each has its own pool, since a death breaks a whole pool."""

    def __init__(self, lifeline: Connection) -> None:
        self._lifeline = lifeline
        self._pool: ProcessPoolExecutor | None = None

    def do(self, job: Job[Answer]) -> Answer:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, _begin, (self._lifeline,))
        # A new process inherits this thread's mask, so no Ctrl+C reaches it before its handler.
        _hold_ctrl_c(True)
        return self._pool.submit(_work, job).result()

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown()
            self._pool = None


def _hold_ctrl_c(held: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):  # Windows has no masks.
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGINT])


def _begin(lifeline: Connection) -> None:
    # Ctrl+C is the parent's to act on. Outside programs would inherit SIG_IGN, but not a handler.
    signal.signal(signal.SIGINT, lambda *_: None)
    _hold_ctrl_c(False)
    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(number, lambda *_: _ending.set())
    Process.reuse_keepers = True
    os.dup2(2, 1)  # What an agent prints must not end up among the results.
    threading.Thread(target=_watch, args=[lifeline], daemon=True).start()


def _watch(lifeline: Connection) -> None:
    with suppress(OSError):
        while not _ending.is_set() and not lifeline.poll(0.1):
            pass
    _ending.set()
    _working.acquire(timeout=GRACE_SECONDS)
    os._exit(0)


def _work(job: Job[Answer]) -> Answer:
    with _working:
        try:
            return job(_ending)
        finally:
            if _ending.is_set():  # The job was cut short, so it is for another worker to do.
                os._exit(0)
