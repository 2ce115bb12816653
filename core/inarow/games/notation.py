"""Cells and boards as text, and why a board is impossible. Sizes are arguments.

A cell is `d1` on most boards, and `TL` to `BR` or 1 to 9 on a square of nine. A board is one word:
its rows from the top, joined by `/`, in `x`, `o` and `.`. Its `marks` are the same letters in
reading order, with no `/`. A diagram is a board drawn for people.
"""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from itertools import islice
from string import ascii_lowercase
from typing import TypeVar

from inarow.errors import BoardError, NotationError
from inarow.game import cell_name
from inarow.wording import plural, quoted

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


_CELL = re.compile(r"([a-z])([0-9]{1,4})")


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


@cache
def all_lines(width: int, height: int, connect: int) -> tuple[range, ...]:
    """Every run of `connect` cells, as places in reading order."""
    reach = connect - 1
    lines = []
    for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1)):
        step = down * width + across
        for row in range(height - reach * down):
            for column in range(width):
                if 0 <= column + reach * across < width:
                    first = row * width + column
                    lines.append(range(first, first + connect * step, step))
    return tuple(lines)


def lines_of(mark: str, marks: str, lines: tuple[range, ...]) -> list[set[int]]:
    """Those of the lines that this mark fills."""
    return [set(line) for line in lines if all(marks[cell] == mark for cell in line)]


def winning_last_moves(
    marks: str, lines: tuple[range, ...], mover: str, what: str = "line"
) -> set[int]:
    """The cells in which `mover` can have just won; none if nobody has a line."""
    won = {mark: lines_of(mark, marks, lines) for mark in MARKS}
    if all(won.values()):
        raise impossible(f"both x and o have a {what}")
    if won[other := opponent(mover)]:
        raise impossible(f"{other} has a {what}, but {mover} has moved since")
    if not won[mover]:
        return set()
    if shared := set.intersection(*won[mover]):
        return shared
    raise impossible(f"no single last move can have made every {what} that {mover} has")


def parse_free_board(word: str, width: int, height: int, connect: int) -> str | None:
    """The marks of a board on which any empty cell may be taken, or None if it is no board."""
    if marks := parse_rows(word, width, height):
        winning_last_moves(marks, all_lines(width, height, connect), last_mover(marks))
    return marks


Node = TypeVar("Node", bound=Hashable)


def depth_first(
    roots: Iterable[Node], children: Callable[[Node], Iterable[Node]], done: Callable[[Node], bool]
) -> Iterator[bool]:
    """Say of each node in turn whether it is a goal. Depth first, and the last child first."""
    stack, seen = list(roots), set()
    while stack:
        node = stack.pop()
        if node not in seen:
            seen.add(node)
            yield done(node)
            stack.extend(children(node))


def disproved(steps: Iterator[bool], limit: int) -> bool:
    """Whether a search runs out of nodes, with no goal found, within `limit` steps."""
    return not any(islice(steps, limit)) and next(steps, None) is None


def spaced_rows(board: str) -> list[str]:
    return [" ".join(row) for row in board.upper().split("/")]


def plain_diagram(board: str) -> str:
    return "\n".join(spaced_rows(board))


def lettered_diagram(board: str) -> str:
    """With the rows' numbers at the left and the columns' letters below."""
    rows = spaced_rows(board)
    labels = [*range(len(rows), 0, -1), ""]
    rows.append(" ".join(ascii_lowercase[: board.index("/")]))
    margin = len(str(labels[0]))
    return "\n".join(f"{label:>{margin}} {row}" for label, row in zip(labels, rows, strict=True))
