"""`inarow arena`."""

import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from inarow import Game, InarowError, kernels, load_game
from inarow.spec import split_spec
from inarow_tui.cli.long_run import interruption, progress_bar
from inarow_tui.cli.options import GameArgument, Seed, note_engine

if TYPE_CHECKING:
    from inarow.arena import Result

MAX_ROUNDS = 1_000_000_000
MAX_JOBS = 256


def arena(
    game: GameArgument,
    players: Annotated[
        list[str],
        typer.Argument(metavar="PLAYER PLAYER...", help="Levels, agents or exec:COMMAND."),
    ],
    rounds: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_ROUNDS, help="Games for each pair.")
    ] = 10,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=MAX_JOBS, help="Games at once; by default one a core."
        ),
    ] = None,
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Add the games to your past games.")] = False,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
) -> None:
    """Play a round robin, and print a cross table and Elo ratings."""
    from inarow.arena import Standings, count, pairings
    from inarow.arena.cluster import cluster as dask_cluster
    from inarow.arena.local import processes
    from inarow.arena.runner import run
    from inarow_tui.cli.arena_players import Loader
    from inarow_tui.cli.arena_report import Report

    if jobs and cluster is not None:
        raise InarowError("give either --jobs or --cluster, not both")
    rules = load_game(game)
    seed = secrets.randbits(32) if seed is None else seed
    games = pairings(rules, players, rounds, seed)
    total = count(players, rounds)
    load = Loader(rules, players)
    report = Report(rules, Standings(players), rounds, seed)
    if cluster is None:
        _compile(rules, players)
    with ExitStack() as stack:
        save = stack.enter_context(_library()) if keep else None
        venue = stack.enter_context(processes(jobs) if cluster is None else dask_cluster(cluster))
        stop = stack.enter_context(interruption())
        try:
            with progress_bar("Playing", total) as bar:
                for done, result in enumerate(run(games, venue, load, stop), 1):
                    report.add(result)
                    bar.show(done, f"Playing {done:,}/{total:,}")
                    if save:
                        save(result)
        finally:
            print(json.dumps(report.values()) if as_json else report.text(), flush=True)
    stop.exit_if_set()


def _compile(game: Game, players: list[str]) -> None:
    """Fill the kernel cache here, or every worker would compile for itself."""
    from inarow.kernels.cache import is_ready

    note_engine(game, *players)
    needed = any(kernels.needed_by(game, split_spec(player)[0]) for player in players)
    if needed and not is_ready(game.kernel) and kernels.usable(game):
        kernels.load(game.kernel)


@contextmanager
def _library() -> Iterator[Callable[["Result"], None]]:
    from inarow_saves import Store
    from inarow_tui.players.seats import record_of_result

    def save(result: "Result") -> None:
        store.save(record_of_result(result))
        if not store.saving:
            raise InarowError(f"the games cannot be kept. {store.problem}")

    with Store() as store:
        yield save
