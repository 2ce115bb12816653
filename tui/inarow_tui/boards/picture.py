"""What a board is asked to show: a position, its stones, and what is drawn over them."""

import random
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from inarow import InarowError, Match, PluginError
from inarow.game import PLAYERS, Game, Grid, Move, Player, State
from inarow.games.notation import MARKS
from inarow.score import Score

if TYPE_CHECKING:
    from inarow.coach.remark import Threat

_RANDOM_PLIES = 10


@dataclass(frozen=True)
class Picture:
    """Moves are those of the side to move in `state`. Cells go by `Game.format_cell`'s names."""

    state: State
    last_move: Move | None = None
    playable: bool = False
    """Whether to show the cursor and a ghost of the side to move."""
    waiting: bool = False
    """Whether the user waits for the other side, and so may be typing their next move."""
    ahead: bool = False
    """Whether a move can be chosen for a turn that is yet to come."""
    hint: Move | None = None
    scores: Mapping[Move, Score] = field(default_factory=dict)
    """Shown as heat colours, with figures for the best few and for the move under the cursor."""
    played: Move | None = None
    """The move that was played from here, marked as a mistake unless it is also `better`."""
    better: Move | None = None
    lit: Collection[str] = ()
    """The cells that the words on screen speak of."""
    place: Collection[str] = ()
    """The cells among which a hint says to look."""
    threats: "Sequence[Threat]" = ()
    pointed: str | None = None
    """The cell of the move that the mouse is on in a list; see `cell_of`."""
    coordinates: bool = False
    """Lit cells and threats bring coordinates with them anyway."""
    draft: str | None = None
    """A board as one word, possible or not, to edit. It is shown in place of `state`."""
    brush: Player | None = None
    """The side whose ghost follows the cursor over a draft."""
    moves: Sequence[Move] = ()
    """Those that led here, for a board that can number its stones."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """The cells of stones that only show a line, each with its place in that line."""

    @property
    def names_cells(self) -> bool:
        return bool(self.coordinates or self.lit or self.threats or self.draft)


Place = tuple[int, int]
"""A cell's column and row, counted from 0 at the bottom left."""


@dataclass(eq=False, repr=False)
class Diagram:
    width: int = 0
    height: int = 0
    owners: dict[Place, Player | None] = field(default_factory=dict)
    """Every cell, in reading order."""
    texts: dict[Place, str] = field(default_factory=dict)
    cells: dict[Move, list[Place]] = field(default_factory=dict)
    """The cells in which a click means each move, legal or not."""
    coordinates: bool = False

    @classmethod
    def of(cls, game: Game, state: State) -> "Diagram":
        """With no cells, if the game has no grid for this position."""
        if not isinstance(grid := game.grid(state), Grid):
            return cls()
        diagram = cls(max(map(len, grid.rows)), len(grid.rows), coordinates=grid.coordinates)
        for down, cells in enumerate(grid.rows):
            for column, cell in enumerate(cells):
                if cell is None:
                    continue
                place = (column, diagram.height - 1 - down)
                diagram.owners[place] = None if cell.owner is None else PLAYERS[cell.owner]
                if cell.text:
                    diagram.texts[place] = cell.text
                if cell.move is not None:
                    diagram.cells.setdefault(cell.move, []).append(place)
        return diagram

    def lay_out(self, word: str) -> None:
        """Take the stones of a board as one word, which need not be possible."""
        self.owners = dict.fromkeys(self.owners)
        self.texts = {}
        for row, marks in enumerate(reversed(word.partition(":")[0].split("/"))):
            for column, mark in enumerate(marks):
                if mark in MARKS and (column, row) in self.owners:
                    self.owners[column, row] = PLAYERS[MARKS.index(mark)]

    def last_cell(self, move: Move | None) -> Place | None:
        """Where the move that led here put its stone: in a column of them, on top."""
        cells = self.cells.get(move, ())
        return next((place for place in cells if self.owners[place] is not None), None)

    def landing(self, game: Game, state: State, move: Move) -> Place | None:
        """The one cell that stands for a legal move: of several, the one that it would fill."""
        cells = self.cells.get(move, [])
        if len(cells) > 1:
            after = Diagram.of(game, game.play(state, move))
            changed = [place for place in cells if after._holds(place) != self._holds(place)]
            cells = [place for place in changed if self.owners[place] is None] or changed or cells
        return cells[0] if cells else None

    def _holds(self, place: Place) -> tuple[Player | None, str | None]:
        return self.owners.get(place), self.texts.get(place)


def cell_of(game: Game, state: State, move: Move) -> str | None:
    """The name of the cell that a legal move fills, if it has one."""
    place = Diagram.of(game, state).landing(game, state, move)
    return None if place is None else game.format_cell(*place)


def showcase(game: Game) -> State:
    """A few moves in. A game whose kit has none gets random moves, the same each time."""
    state, chance = game.start(), random.Random(0)
    if game.kit.showcase:
        with suppress(InarowError):
            return Match(game, game.kit.showcase).state
    with suppress(PluginError):  # A fault is reported when the game is played, and not in a menu.
        for _ in range(_RANDOM_PLIES):
            after = game.play(
                state, chance.choice(game.moves_to_search(state) or game.moves(state))
            )
            if game.outcome(after) is not None:
                break
            state = after
    return state
