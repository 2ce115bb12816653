"""Bytes to lines, whatever program saved them."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO, TextIO

from inarow import InarowError

MAX_FILE_BYTES = 1_000_000_000
MAX_LINE = 100_000

_SAMPLE = 4096
# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


class ReadError(InarowError):
    """A file that cannot be read as text, or is past the size limit."""


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ReadError(f"a file is at most {MAX_FILE_BYTES:,} bytes long; split it")


class _Source(io.RawIOBase):
    """A stream whose start can be looked at even if it is a pipe, and that ends at the limit."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._size = 0
        self.head = stream.read(_SAMPLE)
        self._ended = len(self.head) < _SAMPLE

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data, self.head = self.head[: len(buffer)], self.head[len(buffer) :]
        if not data and not self._ended:
            data = self._stream.read(len(buffer))
        self._size += len(data)
        check_size(self._size)
        buffer[: len(data)] = data
        return len(data)


def _encoding(head: bytes) -> str:
    for marks, encoding in _MARKS:
        if head.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows by the zero byte beside each Latin letter.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 40:
        return "utf-16-be" if even > odd else "utf-16-le"
    if even + odd:
        raise ReadError("this is not a text file")
    return "utf-8"


def decode(stream: BinaryIO) -> TextIO:
    """The stream as text, with bytes that are not UTF-8 left for `lines` to settle."""
    source = _Source(stream)
    encoding = _encoding(source.head)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    return io.TextIOWrapper(io.BufferedReader(source), encoding, errors)


def lines(text: TextIO) -> Iterator[str | None]:
    """Each line, stripped; None for one over the limit, which is never held whole."""
    while line := text.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE and not line.endswith("\n"):
            yield None
            while line and not line.endswith("\n"):
                line = text.readline(MAX_LINE)
            continue
        # Judged line by line, because files that were joined can differ in encoding.
        if _NOT_UTF8.search(line):
            try:
                line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
            except UnicodeEncodeError:
                line = line.encode(errors="replace").decode()
        yield line.strip().strip("\ufeff\u200b\x1a").strip()
