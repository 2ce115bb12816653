"""Principal variation search, with static wins, exact lists of defences and VCF at the leaves.

A value is for the side to move. Beyond SURE it is a proof: WIN less the plies from the root to the
five. A loss is proven only if every move was answered, or is known to lose. Where moves were left
out, the loss is moved by DOUBT into the band beyond LIKELY, so no pruned value enters a proof.

Depth is a real number of plies, since reductions are fractions of one.

A table entry is two words, and four share a cache line. Threads need no lock, since a torn entry
fails the test of its key:

    word 0:  the key, XORed with word 1
    word 1:  value (16 bits) | age (8) | depth (8) | bound (2) | move (10)
"""

import numpy as np
from numba import types

from inarow.games.gomoku.kernels.board import (
    BLOCKS,
    BOARD,
    CELLS,
    FIRST_BLOCK,
    FOLLOW_UPS,
    I64,
    MAX_CELLS,
    MAX_PLY,
    PATTERN_SLOTS,
    Board,
    U,
    at_least,
    count,
    counts,
    evaluate,
    find,
    is_foul,
    key,
    last_move,
    lowest,
    nearby,
    pattern_at,
    place,
    shape_with,
    shapes_at,
    step_of,
    threat_at,
    threatening,
    undo,
)
from inarow.games.gomoku.kernels.shapes import (
    DOUBLE_THREE,
    FIVE,
    FOUR,
    FOUR_THREE,
    MAKES_FOUR,
    MAYBE_FOUL,
    OPEN_THREE,
    THREAT_SHIFT,
    THREE,
    WINS,
    WINS_IN_TWO,
    Array,
)
from inarow.search.compiler import inline, kernel
from inarow.search.intrinsics import prefetch, short_loop

WIN, SURE, LIKELY, DOUBT = 30_000, 29_000, 20_000, 9_000
MAX_GUESS = 6_000
POLICY_SCALE = 64
"""What a move scores more than another if it is e times likelier to be the best."""
SELECTIVE, THOROUGH, EXHAUSTIVE = range(3)
"""The board's `mode`. A THOROUGH search answers the far moves too where all the near ones lose, and
so proves more. An EXHAUSTIVE one prunes nothing, so its distances are exact within its depth."""

TABLE = types.int64[::1]
_UPPER, _LOWER, _EXACT = 1, 2, 3
_LOGS = np.log(np.maximum(1, np.arange(MAX_CELLS + 1)))
_INT = types.int64

# Each idea passed an SPRT of 0 against 30 Elo, at 10,000 nodes a move, against the same search
# without it. The figures were tuned together by SPSA.
# docs/internals/engines.md lists the ideas that failed.
_FUTILITY_MARGIN = 38
"""For each ply. A position that is so far above beta is not searched: +31 Elo."""
_FEWEST_MOVES, _MORE_MOVES = 4.6, 0.66
"""A quiet position tries so many moves, and so many more for each depth to the power 1.5: +108."""
_POLICY_MARGIN, _POLICY_MARGIN_A_PLY = 96, 43
"""A move whose policy is so far below the best is left out: +64."""
_LATE_REDUCTION, _LEAST_REDUCED_DEPTH = 0.67, 1.5
"""A late move loses this much depth for each log(moves tried) * log(depth): +36."""
_HISTORY_WEIGHT = 0.06
"""In the order of moves, beside the policy: +37."""
_ROOT_FEWEST_MOVES, _ROOT_MORE_MOVES, _ROOT_REDUCTION = 5, 1.7, 0.29
"""The count of moves and the reduction at the root, where only the best move is wanted: +113."""


@inline
def _bucket(table: Array, position: int) -> int:
    return position >> 16 & len(table) - 8


@inline
def _probe(table: Array, position: int) -> int:
    """Word 1 of the position's entry, or 0."""
    bucket = _bucket(table, position)
    for slot in range(bucket, bucket + 8, 2):
        entry: int = table[U(slot + 1)]
        if table[U(slot)] ^ entry == position:
            return entry
    return 0


@inline
def _shifted(value: int, plies: int) -> int:
    """The value with any win or loss in it so many plies nearer."""
    return value + plies if value > LIKELY else value - plies if value < -LIKELY else value


@inline
def _store(
    board: Board, table: Array, position: int, value: int, depth: float, bound: int, move: int
) -> None:
    """Take the position's own slot, or else the shallowest, counting old entries as shallower."""
    bucket, chosen, least = _bucket(table, position), 0, 1 << 20
    for slot in range(bucket, bucket + 8, 2):
        entry = table[U(slot + 1)]
        if table[U(slot)] ^ entry == position:
            chosen, move = slot, move or entry & 1023
            break
        worth = (entry >> 12 & 255) - 16 * (board.age - (entry >> 20) & 255)
        if worth < least:
            chosen, least = slot, worth
    halves = min(255, int(2 * max(0.0, depth) + 1))
    entry = value << 28 | (board.age & 255) << 20 | halves << 12 | bound << 10 | move
    table[U(chosen)], table[U(chosen + 1)] = position ^ entry, entry


@inline
def _block_of(board: Board, colour: int, cell: int) -> int:
    """Where the four that a stone on `cell` would make must be blocked."""
    shapes, direction, offset = shapes_at(board, colour, cell), 0, -4
    while shapes >> 4 * direction & 15 != FOUR:
        direction += 1
    step = step_of(direction)
    while (
        not offset
        or board.stone[U(cell + offset * step)]
        or shape_with(board, colour, cell, direction, offset, 1) != FIVE
    ):
        offset += 1
    return cell + offset * step


@kernel(_INT(BOARD, _INT))
def _winning_four_three(board: Board, colour: int) -> int:
    """A four-three whose block makes no four in return, or 0. There is no greater threat."""
    for block in range(board.blocks):
        cells = threatening(board, colour, block, FOUR_THREE)
        while cells:
            cell = lowest(block, cells)
            cells &= cells - 1
            if threat_at(board, 1 - colour, _block_of(board, colour, cell)) < MAYBE_FOUL:
                return cell
    return 0


@inline
def static_result(board: Board, colour: int, ply: int) -> int:
    """A win within five plies or a loss within two that needs no search; else 0."""
    own, other = counts(board, colour), counts(board, 1 - colour)
    if at_least(own, WINS):
        return WIN - ply - 1
    if at_least(other, WINS):
        return ply + 2 - WIN if count(other, WINS) > 1 else 0
    if at_least(own, WINS_IN_TWO):
        return WIN - ply - 3
    if count(own, DOUBLE_THREE) and not at_least(other, MAYBE_FOUL):
        return WIN - ply - 5
    # In Renju, Black's three may turn out to have no legal way to four.
    if at_least(own, FOUR_THREE) and (colour or not board.renju):
        return WIN - ply - 5 if _winning_four_three(board, colour) else 0
    return 0


@inline
def _builds(board: Board, colour: int, cell: int) -> bool:
    """Whether a four here also makes something on another line, from which to go on."""
    shapes, lines = shapes_at(board, colour, cell), 0
    for direction in range(4):
        lines += shapes >> 4 * direction & 15 >= THREE
    return lines > 1


@kernel(_INT(BOARD, _INT, _INT, _INT))
def vcf(board: Board, colour: int, ply: int, last: int) -> int:
    """A win by continuous fours, or 0. They begin near the cell `last`, unless that is 0.

    Running it at the leaves earned 41 Elo.
    """
    if ply >= MAX_PLY - 8 or board.nodes > board.node_limit:
        return 0
    other = 1 - colour
    forced = find(board, other, WINS) if at_least(counts(board, other), WINS) else 0
    for block in range(board.blocks):
        cells = threatening(board, colour, block, MAKES_FOUR)
        if forced:
            cells &= (forced >> 6 == FIRST_BLOCK + block) << (forced & 63)
        elif last:
            cells &= FOLLOW_UPS[U(last * BLOCKS + block)]
        while cells:
            cell = lowest(block, cells)
            cells &= cells - 1
            if not (forced or _builds(board, colour, cell) or (board.renju and colour)):
                continue
            board.nodes += 1
            place(board, cell, colour)
            reply = find(board, colour, WINS)
            if is_foul(board, other, reply):
                value = WIN - ply - 3
            else:
                place(board, reply, other)
                value = static_result(board, colour, ply + 2)
                if not value and at_least(counts(board, colour), MAKES_FOUR):
                    value = vcf(board, colour, ply + 2, cell)
                undo(board)
            undo(board)
            if value > 0:
                return value
    return 0


@inline
def _guess(board: Board, colour: int) -> int:
    return max(-MAX_GUESS, min(MAX_GUESS, evaluate(board, colour)))


@inline
def _quiesce(board: Board, colour: int, ply: int, guess: int, beta: int) -> int:
    if guess >= beta or not at_least(counts(board, colour), MAKES_FOUR):
        return guess
    return vcf(board, colour, ply, I64(0)) or guess


@inline
def _mark(cells: Array, cell: int) -> None:
    cells[U(cell >> 6)] |= 1 << (cell & 63)


@kernel(_INT(BOARD, _INT))
def find_defences(board: Board, colour: int) -> int:
    """If the opponent threatens an open four or a winning four-three, list the ways to go on.

    They are put in `board.allowed`. Returns the plies in which every other move loses, or else 0.
    """
    other = 1 - colour
    threat = WINS_IN_TWO if at_least(counts(board, other), WINS_IN_TWO) else FOUR_THREE
    found = False
    for word in range(16):
        board.allowed[word] = board.free[word]
    for block in range(board.blocks):
        cells = threatening(board, other, block, threat)
        while cells:
            cell = lowest(block, cells)
            cells &= cells - 1
            reply = _block_of(board, other, cell) if threat == FOUR_THREE else 0
            if reply and threat_at(board, colour, reply) >= MAYBE_FOUL:
                continue
            found = True
            for word in range(16):
                board.stops[word] = 0
            _mark(board.stops, cell)
            shapes = shapes_at(board, other, cell)
            for direction in range(4):
                short_loop()
                step, shift = step_of(direction), 4 * direction
                spoils = shapes >> shift & 15 >= OPEN_THREE
                counters = reply and shapes_at(board, colour, reply) >> shift & 15 >= THREE
                for offset in range(-4, 5 if spoils or counters else -4):
                    short_loop()
                    if spoils and offset and not board.stone[U(cell + offset * step)]:
                        shape = shape_with(board, other, cell, direction, offset, 2)
                        left = (other << 16) + (shapes & ~(15 << shift) | shape << shift)
                        if board.patterns[U(left)] >> THREAT_SHIFT < threat:
                            _mark(board.stops, cell + offset * step)
                    # A stone with which the block of the four would make a four in return.
                    near = reply + offset * step
                    free = counters and offset and not board.stone[U(near)]
                    if free and shape_with(board, colour, reply, direction, offset, 1) >= FOUR:
                        _mark(board.stops, near)
            for word in range(16):
                board.allowed[word] &= board.stops[word]
    for block in range(board.blocks):
        board.allowed[U(FIRST_BLOCK + block)] |= threatening(board, colour, block, MAYBE_FOUL)
    return 0 if not found else 4 if threat == WINS_IN_TWO else 6


@inline
def policy(board: Board, colour: int, cell: int, last: int, before: int) -> int:
    """How promising a move is, given the cells of the last two moves."""
    own = board.policy[U(2 * colour * PATTERN_SLOTS + pattern_at(board, colour, cell))]
    other = board.policy[U((2 * colour + 1) * PATTERN_SLOTS + pattern_at(board, 1 - colour, cell))]
    near = board.closeness[U(CELLS + cell - last)] + board.closeness[U(3 * CELLS + cell - before)]
    return own + other + near  # type: ignore[no-any-return]


_DEFENCES, _NEARBY, _DISTANT = range(3)


@kernel(_INT(BOARD, _INT, _INT, _INT, _INT))
def _list_moves(board: Board, colour: int, start: int, kind: int, tried: int) -> int:
    """List the moves of a kind, but for `tried`, each below its score. Returns where they end."""
    last, before, end = last_move(board, 0), last_move(board, 1), start
    for block in range(board.blocks):
        cells = nearby(board, block)
        if kind == _DEFENCES:
            cells = board.allowed[U(FIRST_BLOCK + block)]
        elif kind == _DISTANT:
            cells ^= board.free[U(FIRST_BLOCK + block)]
        while cells:
            cell = lowest(block, cells)
            cells &= cells - 1
            score = policy(board, colour, cell, last, before)
            score += int(board.history[U(colour * CELLS + cell)] * _HISTORY_WEIGHT)
            board.moves[U(end)] = score << 10 | cell
            end += cell != tried
    return end


@inline
def _take_best(board: Board, start: int, end: int) -> int:
    """Remove the best of the listed moves, leaving the rest from `start + 1`."""
    best = np.int32(-(1 << 31))
    for index in range(start, end):
        best = max(best, board.moves[U(index)])
    index = start
    while board.moves[U(index)] != best:
        index += 1
    board.moves[U(index)] = board.moves[U(start)]
    return I64(best)  # type: ignore[no-any-return]


@inline
def _reward(board: Board, colour: int, cell: int, bonus: int) -> None:
    index = U(colour * CELLS + cell)
    board.history[index] += bonus - (board.history[index] * abs(bonus) >> 12)


@kernel(_INT(BOARD, TABLE, _INT, types.float64, _INT, _INT, _INT))
def search(
    board: Board, table: Array, colour: int, depth: float, ply: int, alpha: int, beta: int
) -> int:
    """The value, or a bound on it beyond the window. It is void once the nodes pass their limit."""
    board.nodes += 1
    other, exhaustive = 1 - colour, board.mode == EXHAUSTIVE
    floor = static_result(board, colour, ply)
    # In Renju a four whose block is forbidden may win sooner than the static win.
    if floor and not (exhaustive and board.renju and 0 < floor < min(beta, WIN - ply - 3)):
        return floor
    if not board.empties or board.nodes > board.node_limit:
        return 0
    if WIN - ply - 3 <= alpha:
        return WIN - ply - 3
    if ply >= MAX_PLY - 2:
        return _guess(board, colour)
    threats = counts(board, other)
    if at_least(threats, WINS):
        cell = find(board, other, WINS)
        if is_foul(board, colour, cell):
            return ply + 2 - WIN
        place(board, cell, colour)  # The block of a four costs no depth: +38 Elo.
        value = -search(board, table, other, depth, ply + 1, -beta, -alpha)
        undo(board)
        return value
    guess = _guess(board, colour)
    if depth <= 0:
        return floor or _quiesce(board, colour, ply, guess, beta)

    principal, position = beta - alpha > 1, key(board, colour)
    entry = _probe(table, position)
    known, bound, first = _shifted(entry >> 28, -ply), entry >> 10 & 3, entry & 1023
    known_depth = (entry >> 12 & 255) / 2
    if entry and bound & (_LOWER if known >= beta else _UPPER if known <= alpha else 0):
        settled = known > SURE if known >= beta else known < -SURE
        if settled or (known_depth >= depth and not principal and not exhaustive):
            return known
    if not (principal or exhaustive or at_least(threats, WINS_IN_TWO)) and abs(beta) < LIKELY:
        if entry and abs(known) < LIKELY and bound & (_LOWER if known > guess else _UPPER):
            guess = known
        if guess - _FUTILITY_MARGIN * depth >= beta:
            return guess

    best, best_move, kind, complete = -WIN, 0, _NEARBY, True
    start = end = ply * MAX_CELLS
    listed = False
    plies = find_defences(board, colour) if at_least(threats, FOUR_THREE) else 0
    if plies:
        # In Renju, Black's four-three may be no win.
        complete = plies == 4 or other == 1 or not board.renju
        if complete or not exhaustive:
            kind, best, listed = _DEFENCES, ply + plies - WIN, True
            end = _list_moves(board, colour, start, kind, first)
        complete |= exhaustive
    if floor:
        best, alpha = floor, max(alpha, floor)
    least, tried, top = alpha, 0, 0
    most = _FEWEST_MOVES + _MORE_MOVES * depth * np.sqrt(depth)
    while best < beta:
        score = top
        if first and not tried and start == ply * MAX_CELLS and not board.stone[U(first)]:
            cell = first
        elif start < end:
            taken = _take_best(board, start, end)
            cell, score, start = taken & 1023, taken >> 10, start + 1
            if start == ply * MAX_CELLS + 1:
                top = score
        elif not listed:
            listed, end = True, _list_moves(board, colour, start, kind, first)
            continue
        elif kind == _NEARBY and (exhaustive or (board.mode and best < -SURE)):
            kind, end = _DISTANT, _list_moves(board, colour, start, _DISTANT, first)
            continue
        else:
            complete &= kind != _NEARBY
            break
        if cell != first and is_foul(board, colour, cell):
            continue
        tried += 1
        deeper, reduction = depth - 1, 0.0
        if not exhaustive and best > -LIKELY:
            if kind != _DEFENCES and tried > most:
                break
            if top - score > _POLICY_MARGIN + _POLICY_MARGIN_A_PLY * depth:
                break
        if not exhaustive:
            lateness = _LOGS[U(tried)] * _LOGS[U(min(MAX_CELLS, int(depth + 1)))]
            reduction = min(_LATE_REDUCTION * lateness, deeper - _LEAST_REDUCED_DEPTH)
        place(board, cell, colour)
        if deeper > 0:
            prefetch(table, _bucket(table, key(board, other)))
        value = alpha + 1
        if reduction > 0.5:
            value = -search(board, table, other, deeper - reduction, ply + 1, -alpha - 1, -alpha)
        if value > alpha and (tried > 1 or not principal):
            value = -search(board, table, other, deeper, ply + 1, -alpha - 1, -alpha)
        if value > alpha and principal and (tried == 1 or value < beta):
            value = -search(board, table, other, deeper, ply + 1, -beta, -alpha)
        undo(board)
        if board.nodes > board.node_limit:
            return 0
        best = max(best, value)
        if value > alpha:
            alpha, best_move = value, cell
        bonus = min(1024, int(8 * depth * depth) + 8)
        _reward(board, colour, cell, bonus if value >= beta else -(bonus >> 2))
    if best == -WIN:  # No near move is legal; with none at all, the game is drawn.
        return 0
    if best < -SURE and best < beta and not complete:
        best += DOUBT
    bound = _LOWER if best >= beta else _EXACT if best > least else _UPPER
    _store(board, table, position, _shifted(best, ply), depth, bound, best_move)
    return best


@kernel(_INT(BOARD, TABLE, _INT))
def remembered_move(board: Board, table: Array, colour: int) -> int:
    """The move that a line goes on with: a five, a block, or the table's; else 0."""
    for side in colour, 1 - colour:
        if at_least(counts(board, side), WINS):
            return find(board, side, WINS)
    return _probe(table, key(board, colour)) & 1023


@kernel(_INT(BOARD, TABLE, _INT, types.float64, _INT, _INT, _INT))
def root_value(
    board: Board, table: Array, colour: int, depth: float, cell: int, alpha: int, beta: int
) -> int:
    """One root move's value, or a bound on it."""
    if threat_at(board, colour, cell) == WINS:
        return WIN - 1
    place(board, cell, colour)
    value = -search(board, table, 1 - colour, depth - 1, I64(1), -beta, -alpha)
    undo(board)
    return value


@kernel(types.void(BOARD, _INT))
def order_root(board: Board, colour: int) -> None:
    """Sort the root's moves by their policy."""
    for index in range(board.root_count):
        cell = I64(board.root_moves[index])
        # The policy knows nothing of the moves that the search never lists, since they win at once.
        urgent = threat_at(board, colour, cell) >= FOUR_THREE
        board.moves[index] = policy(board, colour, cell, 0, 0) + 4000 * urgent << 10 | cell
    for index in range(board.root_count):
        board.root_moves[index] = _take_best(board, index, board.root_count) & 1023


@inline
def _promote(board: Board, index: int, margin: bool) -> None:
    """Move a root move up past those with lower values; without `margin`, to the front."""
    cell = board.root_moves[index]
    while index and (
        not margin or board.root_values[board.root_moves[index - 1]] < board.root_values[cell]
    ):
        board.root_moves[index] = board.root_moves[index - 1]
        index -= 1
    board.root_moves[index] = cell


@kernel(types.boolean(BOARD, TABLE, _INT, types.float64))
def deepen_best(board: Board, table: Array, colour: int, depth: float) -> bool:
    """Put the best root move first, with its value. False if the nodes ran out on the way.

    After the first, a move gets a full search only once it has shown that it is better.
    """
    best, tried = -WIN, 0
    for index in range(board.root_count):
        cell = I64(board.root_moves[index])
        value = I64(board.root_values[cell])
        if value < -SURE and (best > -SURE or value < best):
            continue
        tried += 1
        if best > -WIN:
            is_late = depth > 1 and tried > _ROOT_FEWEST_MOVES + _ROOT_MORE_MOVES * depth
            if is_late and best > -LIKELY:
                break
            reduction = _ROOT_REDUCTION * _LOGS[tried] * _LOGS[int(depth)]
            value = root_value(
                board, table, colour, max(1.0, depth - reduction), cell, best, best + 1
            )
            if value > best and reduction > 0:
                value = root_value(board, table, colour, depth, cell, best, best + 1)
            if board.nodes > board.node_limit:
                return False
            if value <= best:
                if value < -SURE:
                    board.root_values[cell] = value
                continue
        value = root_value(board, table, colour, depth, cell, best, WIN)
        if board.nodes > board.node_limit:
            return False
        if value > best:
            best = board.root_values[cell] = value
            _promote(board, index, False)
    return True


@kernel(types.boolean(BOARD, TABLE, _INT, types.float64))
def deepen_all(board: Board, table: Array, colour: int, depth: float) -> bool:
    """Give every root move a value, and sort them. Late moves are searched less deeply."""
    best, tried = -WIN, 0
    for index in range(board.root_count):
        cell = I64(board.root_moves[index])
        value = I64(board.root_values[cell])
        if abs(value) <= SURE:
            tried += 1
            shallow = max(1.0, depth - 0.9 * _LOGS[tried] * _LOGS[int(depth)] * (best > -LIKELY))
            value = root_value(board, table, colour, shallow, cell, -WIN, WIN)
            if best < value <= SURE and shallow < depth:
                value = root_value(board, table, colour, depth, cell, -WIN, WIN)
            if board.nodes > board.node_limit:
                return False
        best, board.root_values[cell] = max(best, value), value
        _promote(board, index, True)
    return True
