"""Connect Four at any size, on the bits of `geometry`. A move is a column, from 0.

A state is the stones of the side to move, all stones, and whether the last move won. The constants
and plain functions are those of the standard board, written out because that is twice as quick.
"""

from functools import cache, cached_property

from inarow.game import DRAW, PLAYERS, WINS, Outcome, Player
from inarow.games.connect4.kit import OTHER_SIZES, STANDARD, WIDE
from inarow.games.connect4.notation import (
    check_landing,
    numbered_diagram,
    parse_drop,
    parse_gravity_board,
    split_drops,
)
from inarow.games.lines.geometry import Geometry, Place, geometry
from inarow.games.lines.rules import LineGame, size_options
from inarow.games.notation import MARKS
from inarow.kit import GameKit
from inarow.wording import number_word

WIDTH, HEIGHT, CONNECT = 7, 6, 4
CELLS = WIDTH * HEIGHT
STRIDE = HEIGHT + 1
BOTTOM = sum(1 << STRIDE * column for column in range(WIDTH))
COLUMN = (1 << HEIGHT) - 1
BOARD = BOTTOM * COLUMN
DIRECTIONS = (1, STRIDE, STRIDE - 1, STRIDE + 1)

Stones = tuple[int, int, bool]


def has_four(stones: int) -> bool:
    up = stones & stones >> 1
    across = stones & stones >> 7
    falling = stones & stones >> 6
    rising = stones & stones >> 8
    return (
        up & up >> 2 or across & across >> 14 or falling & falling >> 12 or rising & rising >> 16
    ) != 0


def landing(taken: int, column: int) -> int:
    """The cell on which a stone dropped in `column` comes to rest; 0 if the column is full."""
    return (taken + BOTTOM) & COLUMN << STRIDE * column


def threats(stones: int, taken: int) -> int:
    """The free cells, playable yet or not, that would give `stones` four in a row."""
    cells = stones << 1 & stones << 2 & stones << 3
    if pairs := stones & stones >> 7:
        cells |= pairs << 14 & (stones << 21 | stones >> 7)
        cells |= pairs >> 7 & (stones >> 21 | stones << 7)
    if pairs := stones & stones >> 6:
        cells |= pairs << 12 & (stones << 18 | stones >> 6)
        cells |= pairs >> 6 & (stones >> 18 | stones << 6)
    if pairs := stones & stones >> 8:
        cells |= pairs << 16 & (stones << 24 | stones >> 8)
        cells |= pairs >> 8 & (stones >> 24 | stones << 8)
    return cells & (BOARD ^ taken)


class Masks:
    """The sets of cells that the rules and the evaluation use, at one size."""

    def __init__(self, shape: Geometry) -> None:
        width, height, standard = shape.width, shape.height, shape is _STANDARD
        self.shape, self.board = shape, shape.board
        self.words = 1 if width * (height + 1) <= 64 else 2
        """The 64-bit words that a set of cells takes, with the spare row."""
        self.has_line = has_four if standard else shape.has_line
        self.threats = threats if standard else shape.threats
        self.columns = tuple(shape.bits((c, r) for r in range(height)) for c in range(width))
        self.bottom = shape.bits((column, 0) for column in range(width))
        self.top = self.bottom << height - 1
        self.odd_rows = sum(self.bottom << row for row in range(0, height, 2))
        """The first row, the third and so on, where a threat favours the first player."""
        self.centre, self.inner, self.not_edge = (
            sum(cells for c, cells in enumerate(self.columns) if abs(2 * c + 1 - width) <= reach)
            for reach in (1, 3, width - 2)
        )
        self.open_columns: dict[int, tuple[int, ...]] = {0: ()}
        """The legal moves, by the stones in the top row."""
        for column, cells in enumerate(self.columns):
            full = {top | cells & self.top: moves for top, moves in self.open_columns.items()}
            self.open_columns = {top: (*m, column) for top, m in self.open_columns.items()} | full

    def __reduce__(self) -> tuple[object, ...]:
        return _masks, (self.shape,)

    def worth(self, stones: int, taken: int, good_rows: int) -> int:
        open_lines = self.threats(stones, taken)
        return (
            10 * open_lines.bit_count()
            + 14 * (open_lines & good_rows).bit_count()
            + 3 * (stones & self.centre).bit_count()
            + 2 * (stones & self.inner).bit_count()
            + (stones & self.not_edge).bit_count()
        )


_STANDARD = geometry(WIDTH, HEIGHT, CONNECT, True)


@cache
def _masks(shape: Geometry) -> Masks:
    return Masks(shape)


def _rules(width: int, connect: int) -> str:
    return (
        f"Red and Yellow take turns to drop a disc into one of {number_word(width)} columns. It "
        "falls to the lowest free place. Red starts.\n\n"
        f"{number_word(connect).capitalize()} of your discs in a row, across, up or diagonally, "
        "win. A full board with no such line is a draw."
    )


class Connect4(LineGame):
    _shipped = True
    name = board_style = "connect4"
    title = "Connect Four"
    summary = "Drop discs and line up four."
    rules = _rules(WIDTH, CONNECT)
    sides = ("Red", "Yellow")
    width, height, connect, gravity = WIDTH, HEIGHT, CONNECT, True
    geometry = _STANDARD
    masks = _masks(geometry)
    options = _sizes = size_options(geometry, 4, 9)
    presets = {
        "Standard 7x6": "connect4",
        "Small 6x5": "connect4:width=6,height=5",
        "Large 8x7": "connect4:width=8,height=7",
        "Wide 9x7": "connect4:width=9,height=7",
        "9x6, five in a row": "connect4:width=9,connect=5",
    }
    evaluation_scale = 60.0

    def __init__(self, width: int = WIDTH, height: int = HEIGHT, connect: int = CONNECT) -> None:
        resized = self._resize(width, height, connect)
        self.masks = _masks(self.geometry)  # It is found sooner in the instance than in the class.
        if resized:
            self.summary = f"Drop discs and line up {number_word(self.connect)}."
            self.rules = _rules(self.width, self.connect)

    @property
    def kit(self) -> GameKit:
        if self.standard:
            return STANDARD
        return OTHER_SIZES if self.masks.words == 1 else WIDE

    @cached_property
    def solved(self) -> bool:  # type: ignore[override]
        return self.cells <= CELLS

    def start(self) -> Stones:
        return (0, 0, False)

    def turn(self, state: Stones) -> Player:
        return PLAYERS[state[1].bit_count() & 1]

    def moves(self, state: Stones) -> tuple[int, ...]:
        masks = self.masks
        return () if state[2] else masks.open_columns[state[1] & masks.top]

    def play(self, state: Stones, move: int) -> Stones:
        own, taken, _ = state
        masks = self.masks
        cell = (taken + masks.bottom) & masks.columns[move]
        return (own ^ taken, taken | cell, masks.has_line(own | cell))

    def outcome(self, state: Stones) -> Outcome | None:
        if state[2]:
            return WINS[~state[1].bit_count() & 1]
        return DRAW if state[1] == self.masks.board else None

    def evaluate(self, state: Stones) -> float:
        """Threats, the more on a side's own rows, and stones near the centre."""
        own, taken, _ = state
        masks = self.masks
        first, odd = own ^ taken if taken.bit_count() & 1 else own, masks.odd_rows
        return masks.worth(first, taken, odd) - masks.worth(first ^ taken, taken, odd << 1)

    def format_move(self, move: int) -> str:
        return str(move + 1)

    def parse_move(self, text: str) -> int:
        return parse_drop(text, self.width)

    def parse_move_at(self, state: Stones, text: str) -> int:
        column = self.parse_move(text)
        if column in self.moves(state):
            check_landing(text, column, self.filled(state, column))
        return column

    def parse_board(self, text: str) -> Stones | None:
        columns = parse_gravity_board(text, self.width, self.height, self.connect)
        if columns is None:
            return None
        stones = [0, 0]
        for column, discs in enumerate(columns):
            for row, mark in enumerate(discs):
                stones[MARKS.index(mark)] |= self.geometry.bit(column, row)
        taken = stones[0] | stones[1]
        own = stones[taken.bit_count() & 1]
        return (own, taken, self.masks.has_line(own ^ taken))

    def split_moves(self, position: str) -> list[str]:
        return split_drops(position)

    def why_illegal(self, state: Stones, move: int) -> str:
        if move not in range(self.width):
            return f"there are only {self.width} columns"
        return f"column {move + 1} is full"

    def describe(self, state: Stones) -> str:
        return numbered_diagram(self.format_board(state))

    def stones(self, state: Stones, side: Player) -> int:
        return state[0] if side == self.turn(state) else state[0] ^ state[1]

    def place_of(self, state: Stones, move: int) -> Place:
        return move, self.filled(state, move)

    def move_at(self, column: int, row: int) -> int:
        return column

    def filled(self, state: Stones, column: int) -> int:
        """The number of stones in a column."""
        return (state[1] & self.masks.columns[column]).bit_count()
