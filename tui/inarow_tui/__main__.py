"""The `inarow` command."""

import sys


def main() -> None:
    # Without arguments there is nothing to parse, and the first frame need not wait for typer.
    if len(sys.argv) > 1:
        from inarow_tui.cli import run

        run()
    else:
        from inarow_tui.launch import launch

        launch()


if __name__ == "__main__":
    main()
