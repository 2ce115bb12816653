"""Commands that answer standard input a line at a time."""

import sys
from collections.abc import Callable, Iterator

import typer

from inarow import InarowError

MAX_LINE = 100_000
TOO_LONG = f"a line is at most {MAX_LINE:,} bytes long"


def input_lines() -> Iterator[str | None]:
    """Each line as it arrives; None for one over the limit, which is never held whole."""
    read = sys.stdin.buffer.readline
    while line := read(MAX_LINE + 1):
        if len(line) <= MAX_LINE or line.endswith(b"\n"):
            yield line.decode("utf-8-sig", "replace").strip()
            continue
        yield None
        while line and not line.endswith(b"\n"):
            line = read(MAX_LINE)


def answer_lines(answer: Callable[[str], str]) -> None:
    """A bad line gets an empty answer and an error; the rest go on, and the status is 1."""
    if sys.stdin.isatty():
        print("Type a position a line; an empty one is the start. Ctrl+C ends.", file=sys.stderr)
    failed = False
    for number, line in enumerate(input_lines(), 1):
        try:
            if line is None:
                raise InarowError(TOO_LONG)
            print(answer(line), flush=True)
        except InarowError as error:
            failed = True
            print(f"Error: line {number}: {error}", file=sys.stderr, flush=True)
            print(flush=True)
    raise typer.Exit(int(failed))
