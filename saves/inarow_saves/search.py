"""Matching names as people see them: in any letter case, and however accents are encoded."""

import re
import sqlite3
import unicodedata
from functools import lru_cache


def fold(text: str) -> str:
    """One spelling for all that differ only in case or in Unicode's form."""
    folded = unicodedata.normalize("NFKD", text).casefold()
    # Turkish pairs its dotted and dotless i differently, so all four count as one.
    folded = folded.replace("i\u0307", "i").replace("\u0131", "i")
    return unicodedata.normalize("NFKC", folded)


@lru_cache(maxsize=4096)
def _fold_bytes(data: bytes) -> str:
    return fold(data.decode(errors="replace"))


def add_fold(connection: sqlite3.Connection) -> None:
    """Give the connection the function that `holding` needs."""
    connection.create_function("fold", 1, _fold_bytes)


def holding(column: str, word: str) -> tuple[str, list[str]]:
    """An SQL term for whether the column holds the folded word, and the values for its marks.

    LIKE is quick but knows only ASCII, so just the other names are passed to Python.
    """
    data = f"CAST({column} AS BLOB)"
    term = f"CASE WHEN length({data}) > length({column}) THEN instr(fold({data}), ?)"
    if not word.isascii():
        return f"{term} END", [word]
    pattern = "%" + re.sub("[!%_]", r"!\g<0>", word) + "%"
    return f"{term} ELSE {column} LIKE ? ESCAPE '!' END", [word, pattern]
