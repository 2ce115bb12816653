"""Connect Four on bitboards. A move is a column from 0 to 6.

A set of cells is 49 bits. The spare bit on top of each column keeps lines from wrapping round:

     .  .  .  .  .  .  .
     5 12 19 26 33 40 47
     4 11 18 25 32 39 46
     3 10 17 24 31 38 45
     2  9 16 23 30 37 44
     1  8 15 22 29 36 43
     0  7 14 21 28 35 42

A state is the stones of the side to move, all stones, and whether the last move won. The functions
use integers alone and mask whatever could pass 63 bits, so that they compile unchanged.
"""

from functools import partial

from inarow.game import DRAW, PLAYERS, WINS, Game, Outcome, Player
from inarow.notation.cells import check_landing, parse_drop, split_drops
from inarow.notation.gravity import parse_gravity_board
from inarow.notation.rows import MARKS, format_rows
from inarow.rung import Rung

WIDTH, HEIGHT, CONNECT = 7, 6, 4
CELLS = WIDTH * HEIGHT
STRIDE = HEIGHT + 1
BOTTOM = sum(1 << STRIDE * column for column in range(WIDTH))
COLUMN = (1 << HEIGHT) - 1
BOARD = BOTTOM * COLUMN
ODD_ROWS = BOTTOM * 0b010101
"""The first, third and fifth rows, where a threat favours the first player."""
DIRECTIONS = (1, STRIDE, STRIDE - 1, STRIDE + 1)

Stones = tuple[int, int, bool]


def has_four(stones: int) -> bool:
    up = stones & stones >> 1
    across = stones & stones >> 7
    falling = stones & stones >> 6
    rising = stones & stones >> 8
    return (
        up & up >> 2 | across & across >> 14 | falling & falling >> 12 | rising & rising >> 16
    ) != 0


def playable(taken: int) -> int:
    """The lowest free cell of each column."""
    return (taken + BOTTOM) & BOARD


def landing(taken: int, column: int) -> int:
    """The cell on which a stone dropped in `column` comes to rest; 0 if the column is full."""
    return (taken + BOTTOM) & COLUMN << STRIDE * column


def threats(stones: int, taken: int) -> int:
    """The free cells, playable yet or not, that would give `stones` four in a row."""
    cells = stones << 1 & stones << 2 & stones << 3
    before, after = stones << 7, stones >> 7
    cells |= before & stones << 14 & (stones << 21 | after)
    cells |= after & stones >> 14 & (stones >> 21 | before)
    before, after = stones << 6, stones >> 6
    cells |= before & stones << 12 & (stones << 18 | after)
    cells |= after & stones >> 12 & (stones >> 18 | before)
    before, after = stones << 8, stones >> 8
    cells |= before & stones << 16 & (stones << 24 | after)
    cells |= after & stones >> 16 & (stones >> 24 | before)
    return cells & (BOARD ^ taken)


def bit(column: int, row: int) -> int:
    """One cell, with rows counted from the bottom."""
    return 1 << STRIDE * column + row


def _columns(*columns: int) -> int:
    return sum(COLUMN << STRIDE * column for column in columns)


_TOP = BOTTOM << HEIGHT - 1
_CENTRE, _INNER, _NOT_EDGE = _columns(3), _columns(2, 3, 4), _columns(1, 2, 3, 4, 5)
_OPEN_COLUMNS = {
    sum(bit(c, HEIGHT - 1) for c in range(WIDTH) if full >> c & 1): tuple(
        c for c in range(WIDTH) if not full >> c & 1
    )
    for full in range(1 << WIDTH)
}


def _worth(stones: int, taken: int, good_rows: int) -> int:
    open_fours = threats(stones, taken)
    return (
        10 * open_fours.bit_count()
        + 14 * (open_fours & good_rows).bit_count()
        + 3 * (stones & _CENTRE).bit_count()
        + 2 * (stones & _INNER).bit_count()
        + (stones & _NOT_EDGE).bit_count()
    )


class Connect4(Game):
    name = "connect4"
    title = "Connect Four"
    summary = "Drop discs and line up four."
    rules = (
        "Red and Yellow take turns to drop a disc into one of seven columns. It falls to the "
        "lowest free place. Red starts.\n\n"
        "Four of your discs in a row, across, up or diagonally, win. "
        "A full board with no such line is a draw."
    )
    sides = ("Red", "Yellow")
    cells = CELLS
    solved = True
    kernel = "inarow.kernels.connect4"
    evaluation_scale = 60.0
    ladder = {
        "hard": Rung("alphabeta:nodes=8000", temperature=0.02),
        "expert": Rung("alphabeta:nodes=15000", temperature=0.01, foresight=24, compiled=True),
        "master": Rung("solver", compiled=True),
    }

    def start(self) -> Stones:
        return (0, 0, False)

    def turn(self, state: Stones) -> Player:
        return PLAYERS[state[1].bit_count() & 1]

    def moves(self, state: Stones) -> tuple[int, ...]:
        return () if state[2] else _OPEN_COLUMNS[state[1] & _TOP]

    def play(self, state: Stones, move: int) -> Stones:
        own, taken, _ = state
        cell = landing(taken, move)
        return (own ^ taken, taken | cell, has_four(own | cell))

    def outcome(self, state: Stones) -> Outcome | None:
        if state[2]:
            return WINS[~state[1].bit_count() & 1]
        return DRAW if state[1] == BOARD else None

    def evaluate(self, state: Stones) -> float:
        """Threats, the more on a side's own rows, and stones near the centre."""
        own, taken, _ = state
        first = own ^ taken if taken.bit_count() & 1 else own
        return _worth(first, taken, ODD_ROWS) - _worth(first ^ taken, taken, ODD_ROWS << 1)

    def format_move(self, move: int) -> str:
        return str(move + 1)

    def parse_move(self, text: str) -> int:
        return parse_drop(text, WIDTH)

    def parse_move_at(self, state: Stones, text: str) -> int:
        column = self.parse_move(text)
        if column in self.moves(state):
            check_landing(text, column, self.height(state, column))
        return column

    def format_board(self, state: Stones) -> str:
        return format_rows(partial(self.owner, state), WIDTH, HEIGHT)

    def parse_board(self, text: str) -> Stones | None:
        columns = parse_gravity_board(text, WIDTH, HEIGHT, CONNECT)
        if columns is None:
            return None
        stones = [0, 0]
        for column, discs in enumerate(columns):
            for row, mark in enumerate(discs):
                stones[MARKS.index(mark)] |= bit(column, row)
        taken = stones[0] | stones[1]
        own = stones[taken.bit_count() & 1]
        return (own, taken, has_four(own ^ taken))

    def split_moves(self, position: str) -> list[str]:
        return split_drops(position)

    def why_illegal(self, state: Stones, move: int) -> str:
        if move not in range(WIDTH):
            return f"there are only {WIDTH} columns"
        return f"column {move + 1} is full"

    def stones(self, state: Stones, side: Player) -> int:
        return state[0] if side == self.turn(state) else state[0] ^ state[1]

    def owner(self, state: Stones, column: int, row: int) -> Player | None:
        return next((s for s in PLAYERS if self.stones(state, s) & bit(column, row)), None)

    def height(self, state: Stones, column: int) -> int:
        return (state[1] >> STRIDE * column & COLUMN).bit_count()

    def winning_cells(self, state: Stones) -> set[tuple[int, int]]:
        """The column and row of every stone in a line of four."""
        stones, cells = state[0] ^ state[1], 0
        for step in DIRECTIONS:
            starts = stones & stones >> step & stones >> 2 * step & stones >> 3 * step
            cells |= starts | starts << step | starts << 2 * step | starts << 3 * step
        return {(c, r) for c in range(WIDTH) for r in range(HEIGHT) if cells & bit(c, r)}
