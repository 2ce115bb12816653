"""A board as one word: its rows from the top, joined by `/`, in `x`, `o` and `.`.

Between these modules a board is its `marks`: the same letters in reading order, with no `/`.
"""

import unicodedata
from collections.abc import Callable

from inarow.errors import BoardError, quoted
from inarow.wording import plural

MARKS = "xo"
"""The first player's, and the second's."""
EMPTY = "."
_LETTERS = MARKS + EMPTY


def parse_rows(word: str, width: int, height: int) -> str | None:
    """The marks of a board of this size, or None if the word is not even meant as a board."""
    # NFKC undoes an editor's turning of three dots into an ellipsis.
    rows = unicodedata.normalize("NFKC", word).lower().split("/")
    marks = "".join(rows)
    strays = [letter for letter in marks if letter not in _LETTERS]
    if len(rows) == 1:
        if strays or len(marks) < width:
            return None
        raise BoardError(f"a board has {height} rows of {width} cells, joined by /")
    has_shape = [len(row) for row in rows] == [width] * height
    if not has_shape and 2 * len(strays) >= len(marks):
        return None
    if strays:
        raise BoardError(f"a board is written with x, o and . alone, not {quoted(strays[0])}")
    if len(rows) != height:
        raise BoardError(f"a board has {height} rows, and this one has {len(rows):,}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            cells = plural(len(row), "cell")
            raise BoardError(f"the board's row {number} from the top has {cells}, not {width}")
    return marks


def format_rows(owner: Callable[[int, int], int | None], width: int, height: int) -> str:
    """The word for a board. `owner` takes a column, and a row counted from the bottom."""
    rows = ([owner(column, row) for column in range(width)] for row in reversed(range(height)))
    return "/".join("".join(EMPTY if side is None else MARKS[side] for side in row) for row in rows)


def impossible(cause: str) -> BoardError:
    return BoardError(f"impossible board: {cause}")


def opponent(mark: str) -> str:
    return "o" if mark == "x" else "x"


def last_mover(marks: str) -> str:
    """The mark of the side that is not to move, which follows from the counts."""
    x, o = marks.count("x"), marks.count("o")
    if x - o not in (0, 1):
        raise impossible(f"it has {x} x and {o} o, but x starts, so has as many as o or one more")
    return "x" if x > o else "o"
