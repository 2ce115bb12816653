"""The names of cells: `d1` on most boards, and `TL` to `BR` or 1 to 9 on a square of nine."""

import re
from string import ascii_lowercase

from inarow.errors import IllegalMoveError, NotationError, quoted

PLACES = ("TL", "TM", "TR", "ML", "MM", "MR", "BL", "BM", "BR")
PLACE_WORDS = (
    "top left", "top middle", "top right",
    "middle left", "centre", "middle right",
    "bottom left", "bottom middle", "bottom right",
)  # fmt: skip
PLACE_NUMBERS = {word: n for n, place in enumerate(PLACES) for word in (place, str(n + 1))}

_DROP = re.compile(r"(?P<number>[1-9])|(?P<letter>[a-z])(?P<row>[0-9]{1,4})?")
_CELL = re.compile(r"([a-z])([0-9]{1,4})")


def cell_name(column: int, row: int) -> str:
    """`d1` for column 3 and row 0, both counted from the bottom left."""
    return f"{ascii_lowercase[column]}{row + 1}"


def parse_cell(text: str, width: int, height: int) -> tuple[int, int]:
    """The column and row, from 0, that `d1` names."""
    if found := _CELL.fullmatch(text.strip().lower()):
        column, row = ascii_lowercase.index(found[1]), int(found[2]) - 1
        if column < width and 0 <= row < height:
            return column, row
    last = cell_name(width - 1, height - 1)
    raise NotationError(f"{quoted(text)} is not a cell; use a1 to {last}")


def split_cells(position: str) -> list[str]:
    """The moves of a game in which each is a cell. They need no spaces between them."""
    return re.findall(r"[A-Za-z][0-9]+|\S+", position)


def split_drops(position: str) -> list[str]:
    """The moves of a game with gravity. Digits need no spaces between them, and nor do cells."""
    return re.findall(r"[A-Za-z][0-9]+|\d|[^\s\d]+", position)


def parse_drop(text: str, width: int) -> int:
    """The column, from 0, that `4`, `d` or `d1` names."""
    if found := _DROP.fullmatch(text.strip().lower()):
        letter = found["letter"]
        column = ascii_lowercase.index(letter) if letter else int(found["number"]) - 1
        if column < width:
            return column
    last = ascii_lowercase[width - 1]
    raise NotationError(f"{quoted(text)} is not a column; use 1 to {width}, or a to {last}")


def check_landing(text: str, column: int, row: int) -> None:
    """Refuse a move written as a cell, unless that is the cell where its disc lands."""
    word = text.strip().lower()
    found = _DROP.fullmatch(word)
    if found and found["row"] and int(found["row"]) != row + 1:
        raise IllegalMoveError(
            f"a disc in that column lands on {cell_name(column, row)}, not {word}"
        )
