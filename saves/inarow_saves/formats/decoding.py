"""Bytes to text, whatever program saved them, and text to clean lines."""

import json
import logging
import os
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from inarow import InarowError
from inarow_saves.record import clean_text

MAX_FILE_BYTES = 1_000_000_000
MAX_LINE = 100_000
LINE_TOO_LONG = f"a line is at most {MAX_LINE:,} characters long"

_LINE = re.compile(r"(?!\Z)([^\r\n]*+)(?:\r\n?|\n)?")
_SIGNS = str.maketrans("\u2044\u2212", "/-")
_INVISIBLE = "\ufeff\u200b\x1a"
_TOO_LONG = "\0"
"""Stands for a line over the limit. No other can hold a control code."""
_CELL = re.compile(r'"((?:[^"]|"")*+)"')
_RULE = r"(?=[-=_*~+|:\s─-╿]++$).*?(?:[-=_*~]{3}|-\+-|[─━═])"
_SUPERXO_ASIDE = r"(?:[XO]\s+won|draws)[\s:,;]+\d+$|error:"
# But for a table's first cell: a header after numpy's `#`, a column of numbers, or `#N/A`.
_REMARK = r"#(?! ?(?:position|moves)[,;\t]\w+$|[,;\t]|(?:N/A|[A-Z/0]+[!?])[,;\t])"
_FILLER = re.compile(rf"{_REMARK}|%|//|```|{_SUPERXO_ASIDE}|{_RULE}", re.IGNORECASE)


class ReadError(InarowError):
    """A file that cannot be read as text, or is past the size limit."""


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ReadError(f"a file is at most {MAX_FILE_BYTES:,} bytes long; split it")


def decode(data: bytes | bytearray) -> str:
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of an empty text.
    # The first is UTF-8, UTF-16 or UTF-32. The last takes any bytes, so it is never right.
    encodings = [json.detect_encoding(data), "windows-1252", "iso-8859-1"]
    decoded = UnicodeDammit(data, user_encodings=encodings)  # type: ignore[arg-type]
    text = decoded.unicode_markup or ""
    if decoded.original_encoding == encodings[-1] or text.count("\0", 0, 100) > 4:
        raise ReadError("this is not a text file in UTF-8, UTF-16, UTF-32 or Windows-1252")
    return text


def bytes_of_stream(stream: BinaryIO) -> bytearray:
    """All that is left in the stream. Raises `ReadError`."""
    data = bytearray()
    try:
        while chunk := stream.read(1 << 20):
            data += chunk
            check_size(len(data))
    except OSError as error:
        raise ReadError(f"cannot be read: {error}") from None
    return data


def bytes_of_file(path: str | os.PathLike[str]) -> bytearray:
    """Raises `ReadError`, whose message does not name the file."""
    try:
        check_size(Path(path).stat().st_size)
        with Path(path).open("rb") as stream:
            return bytes_of_stream(stream)
    except (OSError, ValueError) as error:
        raise ReadError(getattr(error, "strerror", None) or str(error)) from None


def split_lines(text: str) -> Iterator[str | None]:
    """Each line, stripped; None for one over the limit."""
    for found in _LINE.finditer(text):
        line = found[1]
        yield line.strip().strip(_INVISIBLE).strip() if len(line) <= MAX_LINE else None


def plain(text: str) -> str:
    """Full-width letters and digits as plain ones. Names and comments are spared this."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_SIGNS)


class Line(NamedTuple):
    number: int
    raw: str
    """As written, but for control codes and the spaces at each end."""
    unwrapped: str
    """Without the quotes and empty cells that a spreadsheet puts round it."""
    text: str
    """Unwrapped and plain."""
    is_filler: bool
    """Whether it is a remark or a rule, which most readers pass over."""

    @classmethod
    def of(cls, number: int, raw: str) -> "Line":
        if raw[:1] == "[" and raw[-1] == "]" and raw.isascii():  # A tag, as most lines are.
            return cls(number, raw, raw, raw, False)
        unwrapped = raw.strip().strip(",; \t")
        if unwrapped.startswith('"'):
            unwrapped = _CELL.sub(lambda cell: cell[1].replace('""', '"'), unwrapped).strip(",; \t")
        text = plain(unwrapped).strip()
        return cls(number, raw, unwrapped, text, bool(_FILLER.match(text)))

    @property
    def too_long(self) -> bool:
        return self.raw == _TOO_LONG


def clean_lines(text: str, start: int = 1) -> Iterator[Line]:
    """Blank lines are dropped, and show only as a gap in the numbers."""
    for number, found in enumerate(_LINE.finditer(text), start):
        raw = clean_text(found[1]).strip(" ") if len(found[1]) <= MAX_LINE else _TOO_LONG
        if raw and (line := Line.of(number, raw)).text:
            yield line


class Lookahead:
    """Lines for a reader that looks at some before it takes them."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._unread = lines
        self._seen: deque[Line] = deque()

    def peek(self, count: int = 1) -> list[Line]:
        self._seen.extend(islice(self._unread, max(0, count - len(self._seen))))
        return list(islice(self._seen, count))

    def take(self) -> Line | None:
        return self._seen.popleft() if self._seen else next(self._unread, None)

    def skip_past(self, last: Line) -> None:
        while self._seen.popleft() is not last:
            pass
