"""`inarow import` and `inarow export`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inarow import InarowError
from inarow.wording import plural, quoted
from inarow_tui.cli.long_run import progress_bar
from inarow_tui.cli.options import FileGame, TextFormat, note_engine

if TYPE_CHECKING:
    from inarow_saves import ImportReport, Record, Rejection, Store
    from inarow_saves.formats.reading import Reading


def import_(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Or - for standard input.")],
    game: FileGame = None,
    format: TextFormat = None,
    me: Annotated[
        str | None, typer.Option(metavar="NAME", help="The games that NAME played are yours.")
    ] = None,
) -> None:
    """Add the games in files to your past games.

    A file may hold what `inarow export` prints, moves, lists counted from 0, diagrams, ?pos= links,
    CSV with a header, UCI rows, Kaggle episodes, SuperXO transcripts, SGF, .psq or .rif.
    """
    from inarow_saves import ReadError, Store
    from inarow_saves.progress.people import last_id
    from inarow_tui.cli.source import label

    failed = False
    with Store() as store:
        before = last_id(store)
        for name in files:
            tally = _Tally()
            try:
                report = _import_file(store, name, game, format, tally)
            except ReadError as error:
                print(f"Error: {error}", file=sys.stderr)
                failed = True
                continue
            if report.problem:
                rest = "The rest were" if report.added or report.known else "Its games were"
                problem = report.problem.removesuffix(".")
                print(f"Error: {label(name)}: {problem}. {rest} not stored.", file=sys.stderr)
            if report.added or report.known or not report.problem:
                print(f"{label(name)}: {report}", flush=True)
                for line in tally.lines():
                    print(f"  {line}", file=sys.stderr, flush=True)
            is_all_empty = report.empty and not (report.added or report.known)
            failed = failed or bool(report.rejected or report.problem or is_all_empty)
        failed |= not _claim(store, me, before)
    raise typer.Exit(int(failed))


def _claim(store: "Store", me: str | None, before: int) -> bool:
    """Make the new games that have the user's name theirs; with `me`, the older ones too.

    False if no game has the name that was given.
    """
    from inarow_saves.progress.people import claim_named, has_games, own_name, remember_name

    name = own_name(store) if me is None else me
    if count := claim_named(store, name, after=before if me is None else 0):
        print(
            f"{plural(count, 'game')} of {quoted(name)} {'are' if count > 1 else 'is'} now yours."
        )
    elif me is not None and not has_games(store, me):
        print(f"Error: no game has just one player called {quoted(me)}", file=sys.stderr)
        return False
    remember_name(store, name)
    return True


class _Tally:
    """How a file's games were read, so that a person can see that it was as they meant."""

    def __init__(self) -> None:
        self.line = 0
        self._forms: Counter[str] = Counter()
        self._losses: Counter[str] = Counter()
        self._first: Reading | None = None

    def watch(self, items: Iterable["Reading | Rejection"]) -> Iterator["Record | Rejection"]:
        from inarow_saves import Rejection

        for item in items:
            self.line = item.line
            if isinstance(item, Rejection):
                yield item
            else:
                self._first = self._first or item
                self._forms[item.form] += 1
                for loss in item.losses:
                    self._losses[loss] += 1
                yield item.record

    def lines(self) -> list[str]:
        if not self._first:
            return []
        counted = [f"{form} ({count:,})" for form, count in self._forms.most_common()]
        forms = "; ".join(counted if len(counted) > 1 else self._forms)
        losses = [f"In {plural(count, 'game')}, {loss}." for loss, count in self._losses.items()]
        return [f"Read as {forms}.", f"First game: {self._first.summary}", *losses]


def _import_file(
    store: "Store", name: str, game: str | None, format: str | None, tally: _Tally
) -> "ImportReport":
    from inarow_saves import import_games
    from inarow_saves.formats.reading import read_games
    from inarow_tui.cli.source import STANDARD_INPUT, label, noting_rejections, text_of

    title = Path(label(name)).name
    is_typed = name == STANDARD_INPUT and sys.stdin.isatty()
    # A pipe may be slow to give its text. A bar would be drawn over text that is being typed.
    with progress_bar(f"{title}: reading", None, wanted=not is_typed):
        text = text_of(name)
    with progress_bar(title, text.count("\n") or None) as bar:

        def show(report: "ImportReport") -> None:
            count = report.added + report.known + report.rejected
            bar.show(tally.line, f"{title}: {plural(count, 'game')}")

        items = noting_rejections(name, read_games(text, game, format))
        return import_games(store, tally.watch(items), show)


def export(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID...]", help="From `inarow games`; by default the last game."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every game, oldest first.")] = False,
    format: Annotated[
        str, typer.Option("--format", metavar="NAME", help="record, csv, jsonl, sgf or zero-based.")
    ] = "record",
    lessons: Annotated[
        bool, typer.Option("--lessons", help="Review each game, and add the coach's comments.")
    ] = False,
) -> None:
    """Print past games as text that `inarow import` reads."""
    from inarow_saves import Store
    from inarow_saves.annotations import annotated
    from inarow_saves.formats.reading import EXPORTS
    from inarow_tui.cli.source import stored_game

    if ids and everything:
        raise InarowError("give either ids or --all, not both")
    if (form := EXPORTS.get(format.lower())) is None:
        raise InarowError(f"unknown format {quoted(format)}; choose from {', '.join(EXPORTS)}")
    has_comments = format.lower() in ("record", "sgf")
    if lessons and not has_comments:
        raise InarowError("only records and SGF have comments; leave out --lessons or --format")
    failed = False
    with Store() as store:
        numbers: list[str | None] = [*ids] if ids else [None]
        records = _every_game(store) if everything else [stored_game(n, store) for n in numbers]
        sys.stdout.buffer.write(form.header.encode())
        for record in records:
            try:
                record = annotated(store, record) if has_comments else record
                text = form.write(_with_lessons(store, record) if lessons else record)
                sys.stdout.buffer.write(text.encode())
            except InarowError as error:
                failed = True
                print(f"Error: game {record.id} is left out: {error}", file=sys.stderr)
    raise typer.Exit(int(failed))


def _with_lessons(store: "Store", record: "Record") -> "Record":
    from inarow_saves.reviews import key_moment_comments
    from inarow_saves.tree import GameTree

    note_engine(record.match().game, "analyst")
    tree = GameTree(record.moves, record.annotations)
    nodes = tree.end.path
    for ply, comment in key_moment_comments(store, record).items():
        tree.add_comment(nodes[ply - 1], comment)
    return replace(record, annotations=tree.annotations)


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
    if store.failure:
        raise InarowError(f"the export may be incomplete. {store.failure}")
    if damaged:
        raise typer.Exit(1)
