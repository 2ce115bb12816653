"""A board on which a row of stones wins, free of the rules' turn order and ending.

So the coach can ask what a side would do if it were its turn. A cell is the number of its bit in
the game's `Geometry`.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from inarow.game import PLAYERS, Game, Move, Player, State, has_shipped_rules
from inarow.games.geometry import Geometry, Place
from inarow.games.line_game import LineGame, number_word


def _cells_in(cells: int) -> list[int]:
    return [cell for cell in range(cells.bit_length()) if cells >> cell & 1]


@lru_cache(maxsize=8)
def _places(shape: Geometry) -> dict[int, Place]:
    return {shape.index(*place): place for place in shape.places}


@dataclass(frozen=True)
class Position:
    game: LineGame
    stones: tuple[int, int]
    turn: Player

    @staticmethod
    def of(game: Game, state: State) -> Position | None:
        """None for a game of another kind."""
        if not isinstance(game, LineGame) or not has_shipped_rules(game):
            return None
        first, second = (game.stones(state, side) for side in PLAYERS)
        return Position(game, (first, second), game.turn(state))

    @property
    def gravity(self) -> bool:
        return self.game.gravity

    @property
    def taken(self) -> int:
        return self.stones[0] | self.stones[1]

    @property
    def goal(self) -> str:
        """Such as "four in a row"."""
        return f"{number_word(self.game.connect)} in a row"

    @property
    def open_row(self) -> str:
        """Such as "three in a row, open at both ends"."""
        length = self.game.connect - 1
        return f"{'two' if length == 2 else number_word(length)} in a row, open at both ends"

    @property
    def is_opening(self) -> bool:
        """Whether less than a quarter of a board with gravity is filled."""
        return self.gravity and self.taken.bit_count() < self.game.cells // 4

    @cached_property
    def playable(self) -> list[int]:
        """The cells that the next stone can take."""
        shape, taken = self.game.geometry, self.taken
        if not self.gravity:
            return _cells_in(shape.board & ~taken)
        bottom = shape.bits((column, 0) for column in range(shape.width))
        return _cells_in(shape.board & taken + bottom)

    @cached_property
    def threats(self) -> tuple[list[int], ...]:
        """For each side, the free cells that would complete a line, playable yet or not."""
        shape = self.game.geometry
        return tuple(_cells_in(shape.threats(stones, self.taken)) for stones in self.stones)

    def wins(self, side: Player) -> list[int]:
        """The threats that can be played at once."""
        return [cell for cell in self.threats[side] if cell in self.playable]

    def new_threats(self, cell: int) -> list[int]:
        """Those that the side to move would gain by playing here."""
        return [t for t in self.play(cell).threats[self.turn] if t not in self.threats[self.turn]]

    def forks(self, cell: int) -> bool:
        """Whether playing here leaves two wins at once, and the opponent none."""
        after = self.play(cell)
        return len(after.wins(self.turn)) > 1 and not after.wins(after.turn)

    def holds(self, cell: int) -> bool:
        """Whether playing here leaves the opponent neither a win nor a fork."""
        after = self.play(cell)
        return not after.wins(after.turn) and not any(map(after.forks, after.playable))

    def line_through(self, cell: int, side: Player) -> list[int]:
        """The cells of a line that is the side's once it has `cell`; none if there is none."""
        own = self.stones[side] | 1 << cell
        return next((_cells_in(line) for line in self._lines(cell) if line & own == line), [])

    def open_lines(self, cell: int) -> int:
        """How many lines through the cell the side to move could still complete."""
        return sum(not line & self.stones[self.turn.other] for line in self._lines(cell))

    def _lines(self, cell: int) -> Iterable[int]:
        shape = self.game.geometry
        return map(shape.bits, shape.lines_through[self.place(cell)])

    def play(self, cell: int) -> Position:
        x, o = self.stones
        stones = (x, o | 1 << cell) if self.turn else (x | 1 << cell, o)
        return Position(self.game, stones, self.turn.other)

    def passed(self) -> Position:
        """The same board with the other side to move."""
        return replace(self, turn=self.turn.other)

    def place(self, cell: int) -> Place:
        return _places(self.game.geometry)[cell]

    def cell_of(self, move: Move) -> int:
        return next(cell for cell in self.playable if self.move_to(cell) == move)

    def move_to(self, cell: int) -> Move:
        return self.game.move_at(*self.place(cell))

    def above(self, cell: int) -> int | None:
        """The cell that a stone here makes playable, if any."""
        return cell + 1 if self.gravity and cell + 1 in _places(self.game.geometry) else None

    def is_below(self, cell: int, other: int) -> bool:
        """Whether `cell` must be filled before `other` can be."""
        return self.gravity and cell < other and self.place(cell)[0] == self.place(other)[0]

    def is_odd(self, cell: int) -> bool:
        """Whether its row is odd, counting from 1 at the bottom."""
        return self.place(cell)[1] % 2 == 0

    def name(self, cell: int) -> str:
        return self.game.format_cell(*self.place(cell))

    def names(self, cells: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.name, dict.fromkeys(cells)))

    def say(self, cell: int) -> str:
        """The cell in a sentence, where a bare number could be taken for a count."""
        name = self.name(cell)
        return f"cell {name}" if name.isdigit() else name
