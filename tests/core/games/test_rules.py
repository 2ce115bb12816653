from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inarow import IllegalMoveError, Match, Outcome, Player, load_game
from inarow.games.connect4.rules import has_four, threats
from inarow.games.ultimate.rules import BIG, OPEN
from tests.core.toys import playout, positions

TICTACTOE, ULTIMATE, CONNECT4 = map(load_game, ["tictactoe", "ultimate", "connect4"])
THREES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
CELLS = set(product(range(7), range(6)))
FOURS = [
    line
    for (c, r), (dc, dr) in product(sorted(CELLS), [(0, 1), (1, 0), (1, 1), (1, -1)])
    if (line := {(c + n * dc, r + n * dr) for n in range(4)}) <= CELLS
]
SEEDS = st.integers(0, 2**32)


def owner(cells):
    lines = (
        cells[a] for a, b, c in THREES if cells[a] in (0, 1) and cells[a] == cells[b] == cells[c]
    )
    return next(lines, None)


def sequences(game, length):
    """The number of move sequences of each length from 1."""
    layer, counts = Counter([game.start()]), []
    for ply in range(length):
        counts.append(sum(ways * len(game.moves(state)) for state, ways in layer.items()))
        before, layer = layer, Counter()
        for state, ways in before.items() if ply < length - 1 else ():
            for move in game.moves(state):
                layer[game.play(state, move)] += ways
    return counts


def test_tictactoe_has_5478_positions():
    assert len(positions(TICTACTOE)) == 5478


def test_ultimate_has_the_known_move_counts():
    assert sequences(ULTIMATE, 5) == [81, 720, 6336, 55_080, 473_256]


def test_connect4_first_loses_a_move_to_a_full_column_at_seven_plies():
    assert sequences(CONNECT4, 7) == [7**n for n in range(1, 7)] + [7**7 - 7]


@given(SEEDS)
def test_tictactoe_agrees_with_naive_rules(seed):
    cells = [None] * 9
    for ply, (state, move) in enumerate(playout(TICTACTOE, seed)):
        assert owner(cells) is None
        assert TICTACTOE.turn(state) == ply % 2
        assert list(TICTACTOE.moves(state)) == [n for n in range(9) if cells[n] is None]
        cells[move] = ply % 2
    assert owner(cells) is not None or None not in cells
    assert TICTACTOE.outcome(TICTACTOE.play(state, move)) == Outcome(owner(cells))


@given(SEEDS)
def test_connect4_agrees_with_naive_rules(seed):
    stones, heights, won = (set(), set()), [0] * 7, set()
    for ply, (state, move) in enumerate(playout(CONNECT4, seed)):
        assert not won
        assert CONNECT4.turn(state) == ply % 2
        assert list(CONNECT4.moves(state)) == [c for c in range(7) if heights[c] < 6]
        own, free = stones[ply % 2], CELLS - stones[0] - stones[1]
        gaps = {cell for line in FOURS if len(line - own) == 1 for cell in line & free}
        assert threats(state[0], state[1]) == sum(CONNECT4.geometry.bit(*cell) for cell in gaps)
        own.add((move, heights[move]))
        heights[move] += 1
        won = {cell for line in FOURS if line <= own for cell in line}
    end = CONNECT4.play(state, move)
    assert won or ply == 41
    assert CONNECT4.outcome(end) == Outcome(ply % 2 if won else None)
    assert CONNECT4.winning_cells(end) == won


@pytest.mark.parametrize("tiebreak", ["draw", "boards"])
@given(SEEDS)
def test_ultimate_agrees_with_naive_rules(tiebreak, seed):
    game = load_game(f"ultimate:tiebreak={tiebreak}")
    grids, big, allowed = [[None] * 9 for _ in range(9)], [None] * 9, range(9)
    for ply, (state, move) in enumerate(playout(game, seed)):
        assert owner(big) is None
        assert game.turn(state) == ply % 2
        legal = [9 * g + c for g in allowed for c in range(9) if grids[g][c] is None]
        assert list(game.moves(state)) == legal
        grid, cell = divmod(move, 9)
        grids[grid][cell] = ply % 2
        assert game.owner(game.play(state, move), grid, cell) == ply % 2
        big[grid] = owner(grids[grid])
        unclosed = [g for g in range(9) if big[g] is None and None in grids[g]]
        allowed = [cell] if cell in unclosed else unclosed
    winner = owner(big)
    assert winner is not None or not allowed
    if winner is None and tiebreak == "boards" and big.count(0) != big.count(1):
        winner = max((0, 1), key=big.count)
    assert game.outcome(game.play(state, move)) == Outcome(winner)


def test_closing_the_grid_that_a_move_names_frees_the_opponent_who_places_their_own_mark():
    match = Match(ULTIMATE, "MM,TL TL,MM MM,BR BR,MM MM,MM")
    assert ULTIMATE.open_grids(match.state) == (0, 1, 2, 3, 5, 6, 7, 8)
    with pytest.raises(IllegalMoveError, match="centre grid is already won by X"):
        match.play("MM,TM")
    match.play("TR,BL")
    assert ULTIMATE.owner(match.state, 2, 6) == Player.SECOND


@pytest.mark.parametrize(("tiebreak", "winner"), [("draw", None), ("boards", Player.FIRST)])
def test_a_drawn_last_grid_ends_the_game_and_completes_no_line(tiebreak, winner):
    game = load_game(f"ultimate:tiebreak={tiebreak}")
    state = list(game.start())
    # X X .    X O X
    # O O X    X O O    The big board, and its top right grid with X to move.
    # X - O    O X .
    state[BIG] = 0b001_100_011 | 0b100_011_000 << 9 | 0b111_111_011 << 18
    state[2], state[OPEN] = 0b010_001_101 | 0b001_110_010 << 9, 1 << 2
    end = game.play(tuple(state), game.parse_move("TR,BR"))
    assert game.winning_lines(end) == []
    assert (game.moves(end), game.outcome(end)) == ((), Outcome(winner))


def test_connect4_has_69_lines_and_none_wraps_round():
    cells = {CONNECT4.geometry.bit(*cell): cell for cell in CELLS}
    runs = [[first << n * step for n in range(4)] for first in cells for step in range(1, 15)]
    found = [{cells[c] for c in run} for run in runs if {*run} <= {*cells} and has_four(sum(run))]
    assert len(found) == 69
    assert all(line in FOURS for line in found)


def test_a_win_with_the_last_stone_is_a_win():
    match = Match(CONNECT4, "733651575511722656534266327317322716144444")
    assert (len(match.moves), match.outcome) == (42, Outcome(Player.SECOND))


def test_a_full_column_is_refused_and_keeps_the_turn():
    match = Match(CONNECT4, "444444")
    with pytest.raises(IllegalMoveError, match="column 4 is full"):
        match.play("4")
    assert (match.turn, len(match.moves)) == (Player.FIRST, 6)


@pytest.mark.parametrize(
    ("position", "lead"), [("5", 4), ("1", 3), ("51", 1), ("142", 11), ("14253", 91)]
)
def test_tictactoe_lines_are_worth_1_10_and_100(position, lead):
    assert TICTACTOE.evaluate(Match(TICTACTOE, position).state) == lead
