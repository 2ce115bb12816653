"""`inarow import` and `inarow export`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from inarow import InarowError
from inarow.wording import plural
from inarow_tui.cli.long_run import progress_bar
from inarow_tui.cli.options import FileGame

if TYPE_CHECKING:
    from inarow_saves import ImportReport, Record, Store


def import_(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Or - for standard input.")],
    game: FileGame = None,
) -> None:
    """Add the games in files to your past games.

    A file may hold what `inarow export` prints, bare moves, ?pos= links or SuperXO transcripts.
    """
    from inarow_saves import ImportReport, ReadError, Store, import_games, read_stream
    from inarow_saves.text.reading import open_file
    from inarow_tui.cli.source import STANDARD_INPUT, label, noting_rejections

    failed = False
    with Store() as store:
        for name in files:
            try:
                source = (
                    nullcontext(sys.stdin.buffer) if name == STANDARD_INPUT else open_file(name)
                )
                with source as stream, _reading_bar(label(name), stream) as progress:
                    items = noting_rejections(name, read_stream(stream, game))
                    report = import_games(store, items, progress)
            except ReadError as error:
                report = ImportReport(problem=str(error))
            if report.problem:
                print(f"Error: {label(name)}: {report.problem}", file=sys.stderr)
            if report.added or report.known or not report.problem:
                print(f"{label(name)}: {report}", flush=True)
            failed = failed or bool(report.rejected or report.problem)
    raise typer.Exit(int(failed))


@contextmanager
def _reading_bar(name: str, stream: BinaryIO) -> Iterator[Callable[["ImportReport"], None]]:
    size = os.fstat(stream.fileno()).st_size if stream.seekable() else None
    name = Path(name).name
    with progress_bar(name, size, wanted=not stream.isatty()) as bar:

        def show(report: "ImportReport") -> None:
            count = report.added + report.known + report.rejected
            bar.show(stream.tell() if size else 0, f"{name}: {plural(count, 'game')}")

        yield show


def export(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID...]", help="From `inarow games`; by default the last game."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every game, oldest first.")] = False,
) -> None:
    """Print past games as text that `inarow import` reads."""
    from inarow_saves import Store, format_record
    from inarow_tui.cli.source import stored_game

    if ids and everything:
        raise InarowError("give either ids or --all, not both")
    with Store() as store:
        numbers: list[str | None] = [*ids] if ids else [None]
        records = _every_game(store) if everything else [stored_game(n, store) for n in numbers]
        for record in records:
            sys.stdout.buffer.write(f"{format_record(record)}\n".encode())


def _every_game(store: "Store") -> Iterator["Record"]:
    """Every game that can be read, and then an error if some could not."""
    from inarow_saves import games

    damaged = 0
    for row in store.database.read(games.OLDEST_FIRST):
        if record := games.parse(row):
            yield record
        else:
            damaged += 1
            print(f"Error: game {row[0]} is damaged, so it is left out", file=sys.stderr)
    if store.problem:
        raise InarowError(f"the export may be incomplete. {store.problem}")
    if damaged:
        raise typer.Exit(1)
