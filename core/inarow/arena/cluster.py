"""The workers of a Dask cluster. This needs the extra `cluster`."""

import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from inarow.arena.runner import Venue
from inarow.arena.schedule import ArenaError, Pairing
from inarow.arena.worker import Load, Result, play_pairing
from inarow.errors import quoted

__all__ = ["cluster"]

CONNECT_SECONDS = 5.0
WORKER_SECONDS = 30.0


@contextmanager
def cluster(address: str) -> Iterator[Venue]:
    """A venue of the workers of the scheduler at `address`, who may come and go.

    The scheduler gives a lost worker's games to another, and each game has a single future.
    """
    with _connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise ArenaError(f"the scheduler at {quoted(address)} has no workers") from None
        except OSError as error:
            raise _lost(address) from error

        def submit(pairing: Pairing, load: Load) -> Future[Result]:
            future: Future[Result] = Future()

            def settle(remote: Any) -> None:
                try:
                    future.set_result(remote.result())
                except BaseException as error:  # A cancellation is not always an `Exception`.
                    future.set_exception(ConnectionError(f"{type(error).__name__}: {error}"))

            client.submit(play_pairing, pairing, load, pure=False).add_done_callback(settle)
            return future

        @lru_cache(1)
        def threads(second: int) -> int:
            try:
                return sum(client.nthreads().values())
            except Exception as error:
                raise _lost(address) from error

        yield Venue(submit, lambda: threads(int(time.monotonic())))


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
