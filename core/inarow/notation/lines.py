"""What the lines on a board say of its last move."""

from functools import cache

from inarow.notation.rows import MARKS, impossible, last_mover, opponent, parse_rows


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


def winning_moves(marks: str, lines: tuple[range, ...], mover: str, what: str = "line") -> set[int]:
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
        winning_moves(marks, all_lines(width, height, connect), last_mover(marks))
    return marks
