"""Which stones stand where, in any game that has cells."""

from typing import NamedTuple

from inarow.game import PLAYERS, Game, Move, Player, State
from inarow.notation.rows import MARKS

Place = tuple[int, int]
"""A cell's column and row, counted from 0 at the bottom left."""


class Diagram(NamedTuple):
    width: int
    height: int
    stones: dict[Place, Player]

    @classmethod
    def of_word(cls, word: str) -> "Diagram":
        """From a board as one word, which need not be possible."""
        rows = word.partition(":")[0].split("/")
        stones = {
            (column, row): PLAYERS[MARKS.index(mark)]
            for row, marks in enumerate(reversed(rows))
            for column, mark in enumerate(marks)
            if mark in MARKS
        }
        return cls(len(rows[0]), len(rows), stones)


def cell_of(game: Game, state: State, move: Move) -> str | None:
    """The name of the cell that a legal move fills, if it fills one."""
    before = Diagram.of_word(game.format_board(state)).stones
    after = Diagram.of_word(game.format_board(game.play(state, move))).stones
    return next((game.format_cell(*place) for place in after if place not in before), None)
