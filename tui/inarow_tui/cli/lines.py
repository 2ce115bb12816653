"""Commands that answer standard input a line at a time."""

import io
import json
import os
import stat
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing

import typer

from inarow import Game, InarowError, Match
from inarow_saves.formats.decoding import LINE_TOO_LONG, MAX_LINE, split_lines

_ENDLESS_LINE = 10_000_000
"""A line that is too long is skipped, but after so many characters the whole input is refused."""


def input_lines(encoding: str = "utf-8") -> Generator[str | None, None, None]:
    """Each line as it arrives. None for one over the limit."""
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding, "replace")
    try:
        while line := stream.readline(MAX_LINE + 1):
            yield from split_lines(line)
            length = len(line)
            while len(line) > MAX_LINE and not line.endswith("\n"):
                if length > _ENDLESS_LINE:
                    raise InarowError(f"the input is not lines of text: {LINE_TOO_LONG}")
                line = stream.readline(MAX_LINE + 1)
                length += len(line)
    finally:
        stream.detach()


def protocol_lines() -> Iterator[str]:
    """Each line that is not blank. One over the limit ends the command."""
    for line in input_lines():
        if line is None:
            raise InarowError(LINE_TOO_LONG)
        if line:
            yield line


def _input_is_file() -> bool:
    """Only a file can be read ahead. `seekable` is also true of devices, and of Windows' pipes."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
    except OSError:  # A stream in memory has no descriptor.
        return sys.stdin.seekable()


class Positions:
    """Standard input as a position a line, each in any form that fits on one."""

    def __init__(self, game: Game, format: str | None) -> None:
        from inarow_saves.formats.reading import PositionReader

        reader, self._encoding = PositionReader(game, format), "utf-8"
        self.read: Callable[[str], Match] = reader.read
        if _input_is_file():
            file = sys.stdin.buffer
            start = file.tell()
            self._encoding = json.detect_encoding(file.read(4))
            file.seek(start)
            with closing(input_lines(self._encoding)) as lines:
                reader.look_ahead(filter(None, lines))
            file.seek(start)

    def answer(self, answer: Callable[[str], str]) -> None:
        """A bad line gets an empty answer and an error; the rest go on, and the status is 1."""
        if sys.stdin.isatty():
            advice = "Type a position a line; an empty one is the start. Ctrl+C ends."
            print(advice, file=sys.stderr)
        failed = False
        for number, line in enumerate(input_lines(self._encoding), 1):
            try:
                if line is None:
                    raise InarowError(LINE_TOO_LONG)
                print(answer(line), flush=True)
            except InarowError as error:
                failed = True
                print(f"Error: line {number}: {error}", file=sys.stderr, flush=True)
                print(flush=True)
        raise typer.Exit(int(failed))
