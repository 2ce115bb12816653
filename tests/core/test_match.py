import pytest
from hypothesis import given
from hypothesis import strategies as st

from inarow import IllegalMoveError, InarowError, Match, NotationError, game_names, load_game
from inarow.match import MAX_POSITION_LENGTH
from tests.core.toys import Nim


@pytest.mark.parametrize(
    ("name", "text", "position"),
    [
        ("tictactoe", " tl  Mm 9 ", "1 5 9"),
        ("tictactoe", "159", "1 5 9"),
        ("connect4", "44 53", "4 4 5 3"),
        ("connect4", "  ", ""),
        ("ultimate", "mm , tl\tTL,br", "MM,TL TL,BR"),
    ],
)
def test_case_and_stray_spaces_never_matter(name, text, position):
    assert Match(load_game(name), text).position == position


@pytest.mark.parametrize(
    ("name", "text", "error", "reason"),
    [
        ("tictactoe", "55", IllegalMoveError, "move 2: the centre cell is taken"),
        ("tictactoe", "142536", IllegalMoveError, "move 6: the game is over"),
        ("tictactoe", "0", NotationError, "move 1: '0' is not a cell"),
        ("connect4", "48", NotationError, "move 2: '8' is not a column"),
        ("ultimate", "MM", NotationError, "write GRID,CELL"),
        ("ultimate", "MM,TL BR,BR", IllegalMoveError, "must be in the top left grid"),
        ("ultimate", "MM,MM MM,MM", IllegalMoveError, "that cell is taken"),
    ],
)
def test_a_bad_move_is_refused_with_its_reason(name, text, error, reason):
    with pytest.raises(error, match=reason):
        Match(load_game(name), text)


@given(st.sampled_from(game_names()), st.text(max_size=30))
def test_any_text_is_a_position_or_gets_a_printable_error(name, text):
    game = load_game(name)
    try:
        match = Match(game, text)
    except InarowError as error:
        assert str(error).isprintable()
    else:
        assert Match(game, match.position).state == match.state


def test_an_overlong_position_is_refused():
    with pytest.raises(NotationError, match="at most"):
        Match(load_game("connect4"), "4" * (MAX_POSITION_LENGTH + 1))


def test_undo_walks_back_to_the_start_and_no_further():
    match = Match(load_game("connect4"), "45")
    states = match.states
    assert (match.undo(), match.state) == (4, states[1])
    assert (match.undo(), match.state) == (3, states[0])
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        match.undo()


def test_a_game_with_no_notation_of_its_own_is_read_by_its_moves():
    match = Match(Nim(5), "3 2")
    assert (match.moves, str(match.outcome)) == ((3, 2), "0-1")


def test_a_match_from_a_board_keeps_the_board_apart_from_its_moves():
    match = Match(load_game("tictactoe"), "x../.../... 5 9")
    assert (match.start, match.notation, match.turn) == ("x../.../...", ("5", "9"), 1)
    assert (match.undo(), match.undo(), match.position) == (8, 4, "x../.../...")
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        match.undo()


@pytest.mark.parametrize(("plies", "moves"), [(0, ""), (1, " 5"), (-1, " 5"), (9, " 5 9")])
def test_a_cut_is_a_match_of_its_own_with_the_same_start(plies, moves):
    match = Match(load_game("tictactoe"), "x../.../... 5 9")
    cut = match.cut(plies)
    assert (cut.position, cut.state) == ("x../.../..." + moves, match.states[len(cut.moves)])
    cut.play("2")
    assert match.position == "x../.../... 5 9"
