import pytest

from inarow import Match, Score, SpecError, load_agent, load_game
from inarow.games.connect4.sequence import best_columns, candidates
from inarow.search.lookahead import count_paths

TICTACTOE, CONNECT4 = load_game("tictactoe"), load_game("connect4")
A = [".OXOX..", "OOXXOO.", "OXXOOOX", "XOOXXOX"]
B = [".OXOX..", "OOXXXO.", "OXXOOOX", "XOOXXOX"]
C = [".OXOXX.", "OOXXXO.", "OXXOOOX", "XOOXXOX"]


def stones(rows, marks):
    cells = ((c, r, mark) for r, row in enumerate(reversed(rows)) for c, mark in enumerate(row))
    return sum(CONNECT4.geometry.bit(c, r) for c, r, mark in cells if mark in marks)


def can_lose(spec, state, side):
    if outcome := TICTACTOE.outcome(state):
        return outcome.winner == 1 - side
    moves = TICTACTOE.moves(state)
    if TICTACTOE.turn(state) == side:
        moves = [load_agent(spec, TICTACTOE, 1).think(state).move]
    return any(can_lose(spec, TICTACTOE.play(state, move), side) for move in moves)


@pytest.mark.parametrize(
    ("position", "paths"),
    [
        ("", (131_184, 77_904, 46_080)),
        ("1", (14_652, 7896, 5184)),
        ("2", (14_232, 10_176, 5184)),
        ("5", (15_648, 5616, 4608)),
        ("14253", (1, 0, 0)),
    ],
)
def test_paths_match_the_known_counts(position, paths):
    assert count_paths(TICTACTOE, Match(TICTACTOE, position).state) == paths


def test_counting_a_big_game_is_refused():
    with pytest.raises(SpecError, match="too many paths"):
        count_paths(CONNECT4, CONNECT4.start())


def test_odds_opens_in_the_centre():
    assert load_agent("odds", TICTACTOE).think(TICTACTOE.start()).move == 4


def test_odds_can_be_beaten_unless_it_looks_ahead():
    assert can_lose("odds", TICTACTOE.start(), 1)
    assert not can_lose("odds:lookahead=6", TICTACTOE.start(), 1)


def test_lookahead_takes_a_forced_win():
    thought = load_agent("sequence:lookahead=3", CONNECT4).think(Match(CONNECT4, "4455").state)
    assert (thought.move in (2, 5), thought.score) == (True, Score.win(3))


@pytest.mark.parametrize(
    ("rows", "mark", "columns"), [(A, "O", {2, 5}), (A, "X", {2}), (B, "O", {5}), (C, "X", {2, 5})]
)
def test_best_columns_match_the_worked_examples(rows, mark, columns):
    assert best_columns(stones(rows, mark), stones(rows, "XO"), range(7)) == (4, columns)


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        pytest.param(["X.....O"] * 3, {0}, id="wins before blocking"),
        pytest.param(["XX.OO.."], {2}, id="prefers a column that is best for both"),
        pytest.param(["X...OO."], {3, 6}, id="blocks a run of three"),
        pytest.param(["X.....O"], {0, 1}, id="extends its own run"),
    ],
)
def test_sequence_follows_its_three_rules(rows, columns):
    assert candidates(stones(rows, "X"), stones(rows, "XO"), range(7)) == columns
