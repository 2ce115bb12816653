"""Alpha-beta that follows forcing lines far past its depth.

A four leaves one reply, and a threat to fork leaves only blocks and fours, so nothing is lost by
trying no others, and such replies cost no depth. Elsewhere a selective search tries only the
hottest cells. A loss among those alone is kept below `SURE`: every value beyond it is a proof.
"""

import numba

from inarow.kernels.compiler import kernel
from inarow.kernels.gomoku.board import (
    BOARD,
    FOUR,
    HEAT_SHIFT,
    TABLE_SIZE,
    THREE,
    Board,
    forks,
    place,
)

WIN = 30_000
"""Less the stones on the board at the end. A `ply` too counts from the empty board."""
SURE = 29_000
LIKELY = 20_000
"""What a win is worth if some defences went untried. The evaluation stays below half of it."""

_WIDTH, _FULL_DEPTH_MOVES = 14, 3
_FOURS = 3
"""Past its depth, a side tries only so many fours, and only down to `_LOWEST_DEPTH`."""
_LOWEST_DEPTH = -5
_TO_THE_END = 255
"""The depth in the table of a value that rests on no guess."""
_FLOOR, _CEILING = 1, 2
_CELL_BITS, _CELL = 8, 255
_FIRST = 1 << 40

# What a position is to the side to move.
_WON, _LOST, _FORKING, _FORCED, _THREATENED, _QUIET = range(6)

_INT = numba.int64


@kernel(numba.types.UniTuple(_INT, 3)(BOARD, _INT))
def _survey(board: Board, side: int) -> tuple[int, int, int]:
    """The kind of position, the cell that decides it if one does, and the evaluation.

    Heat is squared, so that lines which overlap or cross are worth more than their sum.
    """
    kind, urgent, blocks, lead = _QUIET, -1, 0, 0
    for cell in range(board.cells):
        if board.taken[cell]:
            continue
        own, other = board.tally[side, cell], board.tally[1 - side, cell]
        own_heat, other_heat = own >> HEAT_SHIFT & 0xFFFF, other >> HEAT_SHIFT & 0xFFFF
        lead += 5 * own_heat * own_heat - 4 * other_heat * other_heat
        if own | other < 2 * THREE:
            continue
        if own >= FOUR:
            return _WON, cell, 0
        if other >= FOUR:
            blocks += 1
            kind, urgent = _FORCED if blocks == 1 else _LOST, cell
        elif kind >= _THREATENED and own >= 2 * THREE and forks(board, cell, side):
            kind, urgent = _FORKING, cell
        elif kind == _QUIET and other >= 2 * THREE and forks(board, cell, 1 - side):
            kind = _THREATENED
    return kind, urgent, max(-LIKELY // 2, min(LIKELY // 2, lead >> 6))


@kernel(_INT(BOARD, _INT, _INT, _INT, _INT, _INT))
def _list_moves(
    board: Board, side: int, ply: int, own_need: int, other_need: int, first: int
) -> int:
    """List the cells where either side's tally reaches its need, each below its priority."""
    count = 0
    for cell in range(board.cells):
        own, other = board.tally[side, cell], board.tally[1 - side, cell]
        if (own >= own_need or other >= other_need) and not board.taken[cell]:
            priority = 5 * (own & THREE - 1) + 4 * (other & THREE - 1) + _FIRST * (cell == first)
            board.moves[ply, count] = priority << _CELL_BITS | cell
            count += 1
    return count


@kernel(_INT(BOARD, _INT, _INT))
def _take_move(board: Board, ply: int, count: int) -> int:
    """Remove the most promising of the `count` listed moves."""
    top = 0
    for n in range(count):
        if board.moves[ply, n] > board.moves[ply, top]:
            top = n
    cell: int = board.moves[ply, top] & _CELL
    board.moves[ply, top] = board.moves[ply, count - 1]
    return cell


@kernel(_INT(BOARD, _INT, _INT, _INT, _INT, _INT))
def search(board: Board, side: int, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The worth to `side`, whose turn it is. It means nothing once `nodes` passes `node_limit`.

    `best_line[ply]` stops at a position that is won or lost within three plies.
    """
    board.nodes += 1
    board.best_line[ply, 0] = -1
    kind, urgent, standing = _survey(board, side)
    if kind <= _FORKING:
        board.best_line[ply, 0], board.best_line[ply, 1] = urgent, -1
        return ply + 2 - WIN if kind == _LOST else WIN - ply - (1 if kind == _WON else 3)
    if alpha >= WIN - ply - 3:
        return WIN - ply - 3
    if kind == _QUIET and board.selective and beta <= -SURE:
        board.guesses += 1  # Asked only whether it is sure to lose, which takes a threat.
        return ply - LIKELY

    slot, guesses, first = board.key & TABLE_SIZE - 1, board.guesses, -1
    if board.table[slot, 0] == board.key:
        entry = board.table[slot, 1]
        first, bound, searched, value = (
            entry & _CELL,
            entry >> 8 & 3,
            entry >> 10 & 255,
            entry >> 18,
        )
        settles = bound & (_FLOOR if value >= beta else _CEILING)
        proof = value > SURE if value >= beta else value < -SURE
        if settles and beta - alpha == 1 and (proof or searched >= depth - _LOWEST_DEPTH):
            board.guesses += not proof and searched != _TO_THE_END
            return int(value)

    best, own_need, other_need = -WIN, 1, 1
    if kind == _FORCED:
        own_need = other_need = FOUR
    elif depth <= 0 and (kind == _QUIET or depth <= _LOWEST_DEPTH):
        board.guesses += 1
        if standing >= beta or depth <= _LOWEST_DEPTH:
            return standing
        best, own_need, other_need = standing, THREE, FOUR
    elif kind == _THREATENED:
        own_need = other_need = THREE
    count = _list_moves(board, side, ply, own_need, other_need, first)
    if count == 0:
        return 0 if best == -WIN else best  # With no open line left, it is a draw.

    narrow = kind == _QUIET and depth > 0 and board.selective != 0
    most = count if best == -WIN else min(count, _FOURS)
    floor = max(alpha, best)
    for tried in range(most):
        if narrow and tried >= min(_WIDTH, 5 + 2 * depth):
            board.guesses += 1
            best = max(best, ply - LIKELY)
            break
        cell = _take_move(board, ply, count - tried)
        blocks = kind == _THREATENED and depth > 0 and board.tally[side, cell] < THREE
        deeper = depth if kind == _FORCED or blocks else depth - 1
        place(board, cell, side, 1)
        value = floor + 1
        if narrow and tried >= _FULL_DEPTH_MOVES and depth > 2 and floor < SURE:
            value = -search(board, 1 - side, deeper - 2, ply + 1, -floor - 1, -floor)
        if value > floor and tried > 0 and beta - floor > 1:
            value = -search(board, 1 - side, deeper, ply + 1, -floor - 1, -floor)
        if value > floor:
            value = -search(board, 1 - side, deeper, ply + 1, -beta, -floor)
        place(board, cell, side, -1)
        if board.nodes > board.node_limit:
            return 0
        if value > best:
            best, first = value, cell
        if value > floor:
            floor = value
            if value >= beta:
                break
            board.best_line[ply, 0] = cell
            for n in range(board.cells):
                board.best_line[ply, n + 1] = board.best_line[ply + 1, n]
                if board.best_line[ply + 1, n] < 0:
                    break

    bound = _FLOOR * (best > alpha) + _CEILING * (best < beta)
    searched = _TO_THE_END if board.guesses == guesses else min(depth - _LOWEST_DEPTH, 254)
    board.table[slot, 0] = board.key
    board.table[slot, 1] = best << 18 | searched << 10 | bound << 8 | first & _CELL
    return best
