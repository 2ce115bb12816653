"""Running a tournament's games side by side, on the executor that is given as `venue`."""

from collections.abc import Iterable, Iterator
from functools import partial

from inarow.agent import Stop
from inarow.arena.executor import Executor, run_jobs
from inarow.arena.schedule import STOPPED, Pairing, Result
from inarow.arena.worker import Load, check_players, load_entrant, play_pairing
from inarow.errors import ArenaError
from inarow.registry import load_game
from inarow.spec import is_program

__all__ = ["run"]


def run(
    games: Iterable[Pairing], venue: Executor, load: Load = load_entrant, stop: Stop | None = None
) -> Iterator[Result]:
    """Each game's result as it ends, until `stop` is set. `load` is pickled for the workers.

    Only a few games are in hand at a time, however long the tournament. If it cannot go on, the
    games that are finished come before the `ArenaError`.
    """
    if load is load_entrant:
        games = _with_bots_checked(games, venue, stop)
    jobs = (partial(_play, pairing, load) for pairing in games)
    yield from run_jobs(jobs, venue, stop)


def _with_bots_checked(
    games: Iterable[Pairing], executor: Executor, stop: Stop | None
) -> Iterator[Pairing]:
    """The same games, but a bot that cannot start raises an error ahead of its first."""
    checked: set[str] = set()
    for pairing in games:
        if bots := [spec for spec in pairing.players if is_program(spec) and spec not in checked]:
            check_players(load_game(pairing.game), bots, executor, stop)
            checked.update(bots)
        yield pairing


def _play(pairing: Pairing, load: Load, stop: Stop | None) -> Result:
    result = play_pairing(pairing, load, stop)
    if result.result == STOPPED:
        raise ArenaError("a worker was told to stop")
    return result
