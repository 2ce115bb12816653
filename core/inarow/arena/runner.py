"""Running a tournament's games side by side, on whatever executor is given."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from itertools import islice
from queue import Empty, SimpleQueue

from inarow.agent import Stop
from inarow.arena.schedule import ArenaError, Pairing
from inarow.arena.worker import STOPPED, Load, Result
from inarow.errors import quoted
from inarow.registry import load_agent

__all__ = ["run"]

GAMES_A_WORKER = 4
"""Games handed out ahead of time, so that no worker waits for its next."""
POLL_SECONDS = 0.1

_Done = SimpleQueue[Future[Result]]


@dataclass(frozen=True)
class Venue:
    """Somewhere to play: `submit` starts a game, and `workers` says how many can run now."""

    submit: Callable[[Pairing, Load], Future[Result]]
    workers: Callable[[], int]


def run(
    games: Iterable[Pairing], venue: Venue, load: Load = load_agent, stop: Stop | None = None
) -> Iterator[Result]:
    """Each game's result as it ends, until `stop` is set. `load` is pickled for the workers.

    Only a few games are in hand at a time, however long the tournament. If it cannot go on, the
    games that are finished come before the `ArenaError`.
    """
    done: _Done = SimpleQueue()
    try:
        yield from _play(iter(games), venue, load, stop, done)
    except ArenaError:
        yield from _finished(done)
        raise
    yield from _finished(done)


def _play(
    waiting: Iterator[Pairing], venue: Venue, load: Load, stop: Stop | None, done: _Done
) -> Iterator[Result]:
    in_hand = 0

    def stopped() -> bool:
        return stop is not None and stop.is_set()

    while not stopped():
        room = max(1, venue.workers()) * GAMES_A_WORKER - in_hand
        for pairing in islice(waiting, max(0, room)):
            try:
                venue.submit(pairing, load).add_done_callback(done.put)
            except Exception as error:
                raise _lost(error) from error
            in_hand += 1
        if not in_hand:
            return
        try:
            future = done.get(timeout=POLL_SECONDS)
        except Empty:
            continue
        in_hand -= 1
        try:
            result = future.result()
        except Exception as error:
            if stopped():
                break
            raise _lost(error) from error
        if result.result != STOPPED:
            yield result
        elif not stopped():
            raise ArenaError("the tournament cannot go on: a worker was told to stop")


def _finished(done: _Done) -> Iterator[Result]:
    while not done.empty():
        future = done.get()
        if not future.cancelled() and not future.exception() and future.result().result != STOPPED:
            yield future.result()


def _lost(error: Exception) -> ArenaError:
    if isinstance(error, BrokenExecutor):
        return ArenaError("the tournament cannot go on: a worker crashed or was killed")
    cause = quoted(f"{type(error).__name__}: {error}", 200)
    return ArenaError(f"the tournament cannot go on: a worker failed or was lost ({cause})")
