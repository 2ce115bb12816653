"""Reading games from text, a stream or a file, one at a time."""

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TextIO

from inarow_saves.record import Record, clean_text
from inarow_saves.text.decoding import ReadError, check_size, decode, lines
from inarow_saves.text.draft import RejectedError, Rejection
from inarow_saves.text.moves import find_game
from inarow_saves.text.scanning import drafts
from inarow_saves.text.tagged import to_record


def read_text(text: str, game: str | None = None) -> Iterator[Record | Rejection]:
    """Each game in the text, or why it was left out. `game` is for games that name none."""
    check_size(len(text))
    yield from _read(io.StringIO(text, newline=None), game)


def read_stream(stream: BinaryIO, game: str | None = None) -> Iterator[Record | Rejection]:
    """As `read_text`, for bytes in any usual encoding. Raises `ReadError`."""
    try:
        yield from _read(decode(stream), game)
    except (OSError, UnicodeError) as error:
        raise ReadError(f"cannot be read: {error}") from None


def open_file(path: str | os.PathLike[str]) -> BinaryIO:
    """The file, if it can be read and is within the size limit. Raises `ReadError`."""
    try:
        check_size(Path(path).stat().st_size)
        return Path(path).open("rb")
    except (OSError, ValueError) as error:
        raise ReadError(getattr(error, "strerror", None) or str(error)) from None


def read_file(
    path: str | os.PathLike[str], game: str | None = None
) -> Iterator[Record | Rejection]:
    """As `read_text`, for a file. Raises a `ReadError` that names it."""
    try:
        with open_file(path) as stream:
            yield from read_stream(stream, game)
    except ReadError as error:
        raise ReadError(f"{clean_text(os.fspath(path))}: {error}") from None


def _read(text: TextIO, game: str | None) -> Iterator[Record | Rejection]:
    default = find_game(game) if game else None
    empty = True
    for draft in drafts(lines(text)):
        empty = False
        try:
            yield to_record(draft, default)
        except RejectedError as error:
            yield error.rejection
    if empty:
        yield Rejection(1, "no games found; expected tags, moves, a ?pos= link or a transcript")
