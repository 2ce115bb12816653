"""The command line. Commands import what they need when run, and Textual only to draw."""

import os
import sys

import typer

from inarow import InarowError
from inarow_tui.cli import (
    analyze,
    arena,
    brain,
    games,
    move,
    play,
    review,
    serve,
    solve,
    superxo,
    train,
    transfer,
)

commands = typer.Typer(
    help="Tic-tac-toe, Super noughts and crosses and Connect Four. With no command, opens the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
commands.command()(play.play)
commands.command()(review.review)
commands.command()(analyze.analyze)
commands.command()(games.games)
commands.command("import")(transfer.import_)
commands.command()(transfer.export)
commands.command()(move.move)
commands.command()(solve.solve)
commands.command(context_settings=superxo.RAW_ARGUMENTS)(superxo.superxo)
commands.command()(train.train)
commands.command()(arena.arena)
commands.command()(serve.serve)
commands.add_typer(brain.commands, name="brain")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"inarow {version('inarow')}")
        raise typer.Exit


@commands.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", help="Print the version.", callback=_print_version, is_eager=True
    ),
) -> None:
    pass


def run() -> None:
    """Run a command. A user's mistake, a closed pipe or Ctrl+C shows no traceback."""
    try:
        try:
            commands(prog_name="inarow")
        finally:
            sys.stdout.flush()
    except InarowError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python flushes standard output again on the way out, which would fail the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"Error: {error}")
