"""Boards whose discs fall down their columns."""

from collections.abc import Iterator
from functools import lru_cache

from inarow.notation.cells import cell_name
from inarow.notation.history import disproved, search
from inarow.notation.lines import all_lines, winning_moves
from inarow.notation.rows import EMPTY, impossible, last_mover, opponent, parse_rows

MAX_STEPS = 7**7
"""A board passes if the search for its moves is undecided by then. That cannot happen up to 7x6,
where a node is one of at most this many ways to cut the columns short."""

_Node = tuple[str, tuple[str, ...]]
"""The mark to take next, and the marks that are left in each column."""


@lru_cache(maxsize=256)
def parse_gravity_board(word: str, width: int, height: int, connect: int) -> tuple[str, ...] | None:
    """The marks in each column from the bottom up, or None if the word is no board."""
    marks = parse_rows(word, width, height)
    if marks is None:
        return None
    columns = tuple(marks[column::width][::-1].rstrip(EMPTY) for column in range(width))
    for column, discs in enumerate(columns):
        if EMPTY in discs:
            disc, gap = cell_name(column, len(discs) - 1), cell_name(column, discs.index(EMPTY))
            raise impossible(f"the disc on {disc} floats, since {gap} is empty")
    mover = last_mover(marks)
    unwon = [columns]
    if winners := winning_moves(marks, all_lines(width, height, connect), mover):
        unwon = [
            (*columns[:column], discs[:-1], *columns[column + 1 :])
            for column, discs in enumerate(columns)
            if (height - len(discs)) * width + column in winners
        ]
        if not unwon:
            raise impossible(f"discs were played on top of {mover}'s line after it had won")
    if not any(map(_can_be_played, unwon)):
        raise impossible("no order of moves, with x and o taking turns, stacks the discs like this")
    return columns


def _can_be_played(columns: tuple[str, ...]) -> bool:
    """Whether the discs can be dropped in turn.

    A dead end lies near the first move or near the last, and is slow to find from the other end.
    So one search drops the discs while another lifts them, and the first to finish decides.
    """
    lifted = tuple(discs[::-1] for discs in columns)
    forward, backward = (
        search([root], _take_one, lambda node: not any(node[1]))
        for root in (("x", columns), (last_mover("".join(columns)), lifted))
    )
    return not disproved(map(any, zip(forward, backward, strict=False)), MAX_STEPS)


def _take_one(node: _Node) -> Iterator[_Node]:
    """The longest column comes last, to be tried first: a column cannot be finished alone."""
    mark, columns = node
    for discs in sorted(columns, key=len):
        if discs.startswith(mark):
            rest = [*columns, discs[1:]]
            rest.remove(discs)
            yield opponent(mark), tuple(sorted(rest))
