"""Boards drawn in plain text, for people. Each function takes a board as one word."""

from string import ascii_lowercase

from inarow.notation.cells import PLACE_NUMBERS, PLACE_WORDS


def _rows(board: str) -> list[str]:
    return [" ".join(row) for row in board.upper().split("/")]


def plain_diagram(board: str) -> str:
    return "\n".join(_rows(board))


def numbered_diagram(board: str) -> str:
    """With the columns' numbers below."""
    numbers = " ".join(str(column + 1) for column in range(board.index("/")))
    return "\n".join([*_rows(board), numbers])


def lettered_diagram(board: str) -> str:
    """With the rows' numbers at the left and the columns' letters below."""
    rows = _rows(board)
    labels = [*range(len(rows), 0, -1), ""]
    rows.append(" ".join(ascii_lowercase[: board.index("/")]))
    margin = len(str(labels[0]))
    return "\n".join(f"{label:>{margin}} {row}" for label, row in zip(labels, rows, strict=True))


def ultimate_diagram(board: str) -> str:
    """With lines between the grids, and the grid to play in if there is no choice."""
    cells, _, target = board.partition(":")
    rows = [f"{row[:5]} | {row[6:11]} | {row[12:]}" for row in _rows(cells)]
    rule = "------+-------+------"
    lines = [*rows[:3], rule, *rows[3:6], rule, *rows[6:]]
    if target in PLACE_NUMBERS:
        lines.append(f"Next: the {PLACE_WORDS[PLACE_NUMBERS[target]]} grid")
    return "\n".join(lines)
