"""A pool of processes on this machine, none of which outlives its parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from inarow.arena.venue import Answer, Job, Venue
from inarow.cores import cores

__all__ = ["processes"]

GRACE_SECONDS = 3.0
"""How long a worker that must end waits for its agents to stop and close."""

# A worker process's own state.
_ending = threading.Event()
_working = threading.Lock()


@contextmanager
def processes(jobs: int | None = None) -> Iterator[Venue]:
    """A venue of `jobs` processes, one for each core by default."""
    size = jobs or cores()
    context = multiprocessing.get_context("spawn")
    # Nothing is sent. The workers see the pipe close, however this process ends.
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(size, context, _begin, (lifeline,))

    def submit(job: Job[Answer]) -> Future[Answer]:
        # A new worker inherits the mask, so Ctrl+C cannot reach it before it has a handler.
        _hold_ctrl_c(True)
        try:
            return pool.submit(_work, job)
        finally:
            _hold_ctrl_c(False)

    try:
        yield Venue(submit, lambda: size)
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _hold_ctrl_c(held: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):  # Windows has no masks.
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGINT])


def _begin(lifeline: Connection) -> None:
    # Ctrl+C is the parent's to act on. Outside programs would inherit SIG_IGN, but not a handler.
    signal.signal(signal.SIGINT, lambda *_: None)
    _hold_ctrl_c(False)
    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(number, lambda *_: _ending.set())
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
        return job(_ending)
