"""Commands that answer standard input a line at a time."""

import io
import sys
from collections.abc import Callable, Iterator

import typer

from inarow import Game, InarowError, Match

TOO_LONG = "a line is at most 100,000 characters long"


def input_lines(text: str | None = None) -> Iterator[str | None]:
    """Each line as it arrives, or of `text` if that is the input. None for one over the limit."""
    from inarow_saves.text.decoding import MAX_LINE, split_lines

    if text is not None:
        yield from split_lines(text)
        return
    # A pipe's answer may be awaited before its next line comes, so it cannot be decoded whole.
    stream = io.TextIOWrapper(sys.stdin.buffer, "utf-8", "replace")
    try:
        while line := stream.readline(MAX_LINE + 1):
            yield from split_lines(line)
            while len(line) > MAX_LINE and not line.endswith("\n"):
                line = stream.readline(MAX_LINE + 1)
    finally:
        stream.detach()


class Positions:
    """Standard input as a position a line, each in any form that fits on one."""

    def __init__(self, game: Game, format: str | None) -> None:
        from inarow_saves.text.decoding import bytes_of_stream, decode
        from inarow_saves.text.positions import PositionReader

        is_file = sys.stdin.seekable() and not sys.stdin.isatty()
        self._text = decode(bytes_of_stream(sys.stdin.buffer)) if is_file else None
        self.read: Callable[[str], Match] = PositionReader(game, format, self._text or "").read

    def answer(self, answer: Callable[[str], str]) -> None:
        """A bad line gets an empty answer and an error; the rest go on, and the status is 1."""
        if sys.stdin.isatty():
            advice = "Type a position a line; an empty one is the start. Ctrl+C ends."
            print(advice, file=sys.stderr)
        failed = False
        for number, line in enumerate(input_lines(self._text), 1):
            try:
                if line is None:
                    raise InarowError(TOO_LONG)
                print(answer(line), flush=True)
            except InarowError as error:
                failed = True
                print(f"Error: line {number}: {error}", file=sys.stderr, flush=True)
                print(flush=True)
        raise typer.Exit(int(failed))
