"""The workers of a Dask cluster. This needs the extra `cluster`."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib.metadata import version
from typing import Any

from inarow.arena.executor import Answer, Executor, Job
from inarow.errors import ArenaError
from inarow.wording import quoted

__all__ = ["cluster"]

CONNECT_SECONDS = 5.0
WORKER_SECONDS = 30.0
MAX_SUBMISSIONS = 25
"""Dask gives a job up after four lost workers. After so many tries, the job is taken to be the
cause."""


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """An executor of the workers of the scheduler at `address`, who may come and go.

    The scheduler gives a lost worker's games to another, and each game has a single future.
    """
    with _connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise ArenaError(f"the scheduler at {quoted(address)} has no workers") from None
        except OSError as error:
            raise _lost(address) from error

        ours = version("inarow")

        # A nested function travels whole, so it runs whatever the worker has installed.
        def checked(job: Job[Answer]) -> Answer:
            if (theirs := version("inarow")) != ours:
                raise ArenaError(f"a worker runs inarow {theirs}, and this is {ours}")
            return job(None)

        def submit(job: Job[Answer]) -> Future[Answer]:
            future: Future[Answer] = Future()
            _send(client, partial(checked, job), future, MAX_SUBMISSIONS)
            return future

        @lru_cache(1)
        def threads(second: int) -> int:
            try:
                return sum(client.nthreads().values())
            except Exception as error:
                raise _lost(address) from error

        yield Executor(submit, lambda: threads(int(time.monotonic())))


def _send(client: Any, work: Callable[[], Answer], future: Future[Answer], tries: int) -> None:
    from distributed import KilledWorker

    def settle(remote: Any) -> None:
        try:
            try:
                future.set_result(remote.result())
            except KilledWorker:
                if tries == 1:
                    raise ArenaError("one game brings down every worker that takes it") from None
                _send(client, work, future, tries - 1)
        except ArenaError as error:
            future.set_exception(error)
        except BaseException as error:  # A cancellation is not always an `Exception`.
            future.set_exception(ConnectionError(f"{type(error).__name__}: {error}"))

    client.submit(work, pure=False).add_done_callback(settle)


def _lost(address: str) -> ArenaError:
    return ArenaError(f"the scheduler at {quoted(address)} was lost")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ArenaError("a cluster needs Dask: install inarow[cluster]") from None
    if not address.strip():  # Dask would start a cluster of its own.
        raise ArenaError("a cluster needs an address, such as tcp://127.0.0.1:8786")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = quoted(str(error), 120)
        raise ArenaError(f"no Dask scheduler answers at {quoted(address)}: {cause}") from None
