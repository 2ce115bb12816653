"""`inarow --version`, the one option that comes before a command."""

import typer


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"inarow {version('inarow')}")
        raise typer.Exit


def version_option(
    version: bool = typer.Option(
        False, "--version", help="Print the version.", callback=_print_version, is_eager=True
    ),
) -> None:
    pass
