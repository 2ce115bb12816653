"""Running a tournament's games side by side, at whatever venue is given."""

from collections.abc import Iterable, Iterator
from functools import partial

from inarow.agent import Stop
from inarow.arena.errors import ArenaError
from inarow.arena.players import Load, check_players, load_entrant
from inarow.arena.result import STOPPED, Result
from inarow.arena.schedule import Pairing
from inarow.arena.venue import Venue, run_jobs
from inarow.arena.worker import play_pairing
from inarow.registry import load_game
from inarow.spec import is_program

__all__ = ["run"]


def run(
    games: Iterable[Pairing], venue: Venue, load: Load = load_entrant, stop: Stop | None = None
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
    games: Iterable[Pairing], venue: Venue, stop: Stop | None
) -> Iterator[Pairing]:
    """The same games, but a bot that cannot start raises an error ahead of its first."""
    checked: set[str] = set()
    for pairing in games:
        if bots := [spec for spec in pairing.players if is_program(spec) and spec not in checked]:
            check_players(load_game(pairing.game), bots, venue, stop)
            checked.update(bots)
        yield pairing


def _play(pairing: Pairing, load: Load, stop: Stop | None) -> Result:
    result = play_pairing(pairing, load, stop)
    if result.result == STOPPED:
        raise ArenaError("a worker was told to stop")
    return result
