"""Ultimate's boards: nine rows of nine, then `:MM` for the grid to play in, or `:-` for any."""

from collections.abc import Iterator
from functools import lru_cache

from inarow.errors import BoardError
from inarow.games.notation import (
    EMPTY,
    MARKS,
    all_lines,
    depth_first,
    disproved,
    impossible,
    last_mover,
    lines_of,
    opponent,
    parse_rows,
    spaced_rows,
    winning_last_moves,
)
from inarow.games.square import PLACE_NUMBERS, PLACE_WORDS
from inarow.wording import plural, quoted

FREE_CHOICE = "-"
MAX_STEPS = 1000
"""A board passes if the search for its moves is undecided by then, as it can be once several grids
have closed. Nothing in the rules or the agents needs a board to have a history."""

_DRAWN = "="
_LINES = all_lines(3, 3, 3)

Marks = tuple[str, ...]
"""The nine marks of each of the nine grids."""
_Node = tuple[Marks, str, int]
"""A board, and the mark and the grid of the move that followed it."""


def grid_and_cell(column: int, row: int) -> tuple[int, int]:
    """The grid, and the cell in it, at a column and a row counted from the bottom left."""
    down = 8 - row
    return down // 3 * 3 + column // 3, down % 3 * 3 + column % 3


@lru_cache(maxsize=256)
def parse_ultimate_board(word: str) -> tuple[Marks, int | None] | None:
    """The grids and the one to play in (None for any), or None if the word is no board."""
    rows, _, ending = word.partition(":")
    marks = parse_rows(rows, 9, 9)
    if marks is None:
        return None
    if ending != FREE_CHOICE and ending.upper() not in PLACE_NUMBERS:
        raise BoardError(
            "a board ends with the grid to play in, such as :MM, or with :- for a free choice"
            + (f", not {quoted(':' + ending)}" if ending else "")
        )
    corners = (27 * (index // 3) + 3 * (index % 3) for index in range(9))
    grids = tuple("".join(marks[at : at + 3] for at in (top, top + 9, top + 18)) for top in corners)
    target = PLACE_NUMBERS.get(ending.upper())
    mover = last_mover(marks)
    for index, grid in enumerate(grids):
        _check_grid(grid, f"the {PLACE_WORDS[index]} grid")
    _check_history(grids, mover, target)
    return grids, target


@lru_cache(maxsize=1 << 12)
def _result(grid: str) -> str:
    """The winner's mark, `_DRAWN`, or `EMPTY` while the grid is open."""
    for mark in MARKS:
        if lines_of(mark, grid, _LINES):
            return mark
    return EMPTY if EMPTY in grid else _DRAWN


def _check_grid(grid: str, name: str) -> None:
    won = [lines for mark in MARKS if (lines := lines_of(mark, grid, _LINES))]
    if len(won) > 1:
        raise impossible(f"{name} is won by both x and o")
    if won and not set.intersection(*won[0]):
        raise impossible(f"{name} was played in after it was won")


def _check_history(grids: Marks, mover: str, target: int | None) -> None:
    results = "".join(map(_result, grids))
    winners = winning_last_moves(results, _LINES, mover, "line of grids")
    unclosed = [index for index in range(9) if results[index] == EMPTY]
    if target is not None and target not in unclosed:
        raise impossible(f"the {PLACE_WORDS[target]} grid is closed, so it cannot be played in")
    if set("".join(grids)) == {EMPTY}:
        if target is not None:
            raise impossible("the first move is a free choice, written :-")
        return
    # Where one grid is left, or the game is won, a free choice and a named grid come to the same.
    if winners or len(unclosed) == 1:
        target = None
        last = list(_moves_back(grids, mover, range(9)))
    else:
        closed = [index for index in range(9) if index not in unclosed]
        last = list(_moves_back(grids, mover, closed if target is None else [target]))
    if winners:
        last = [node for node in last if node[2] in winners]
    if not last:
        gift = "a free choice" if target is None else f"the {PLACE_WORDS[target]} grid"
        raise impossible(f"no last move by {mover} can have given {opponent(mover)} {gift}")
    for index in unclosed:
        for mark in MARKS:
            sent, played = _sent(grids, mark, index), grids[index].count(mark)
            waiting = mark != mover and target in (index, None)
            if sent > (played + 1 if waiting else played):
                raise impossible(
                    f"{opponent(mark)} has sent {mark} to the {PLACE_WORDS[index]} grid "
                    f"{plural(sent, 'time')}, but {mark} has {plural(played, 'mark')} there"
                )
    if disproved(depth_first(last, _earlier, _is_first_move), MAX_STEPS):
        raise impossible("no order of moves, each in the grid that it was sent to, leads to it")


def _sent(grids: Marks, mark: str, index: int) -> int:
    """How many of the opponent's moves point `mark` to a grid."""
    return [grid[index] for grid in grids].count(opponent(mark))


def _moves_back(grids: Marks, mark: str, cells: range | list[int]) -> Iterator[_Node]:
    """The board before each move that `mark` can have just made in one of these cells of a grid."""
    for cell in cells:
        for index, grid in enumerate(grids):
            if grid[cell] == mark:
                before = grid[:cell] + EMPTY + grid[cell + 1 :]
                if _result(before) == EMPTY:
                    yield (*grids[:index], before, *grids[index + 1 :]), mark, index


def _earlier(node: _Node) -> Iterator[_Node]:
    grids, mark, index = node
    other = opponent(mark)
    # The grid has been open all along, so whoever was sent there has had to play there.
    if _sent(grids, mark, index) > grids[index].count(mark) + 1:
        return
    if _sent(grids, other, index) > grids[index].count(other):
        return
    closed = [cell for cell in range(9) if _result(grids[cell]) != EMPTY]
    yield from _moves_back(grids, other, [index, *closed])


def _is_first_move(node: _Node) -> bool:
    return not "".join(node[0]).strip(EMPTY)


def ultimate_diagram(board: str) -> str:
    """With lines between the grids, and the grid to play in if there is no choice."""
    cells, _, target = board.partition(":")
    rows = [f"{row[:5]} | {row[6:11]} | {row[12:]}" for row in spaced_rows(cells)]
    rule = "------+-------+------"
    lines = [*rows[:3], rule, *rows[3:6], rule, *rows[6:]]
    if target in PLACE_NUMBERS:
        lines.append(f"Next: the {PLACE_WORDS[PLACE_NUMBERS[target]]} grid")
    return "\n".join(lines)
