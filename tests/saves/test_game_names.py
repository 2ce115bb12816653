import pytest

from inarow_saves import read_text


@pytest.mark.parametrize(
    ("name", "moves", "spec"),
    [
        ("Super noughts and crosses", "MM,TL TL,MM", "ultimate"),
        ("Ultimate tic-tac-toe", "MM,TL TL,MM", "ultimate"),
        ("connect4:height=7,width=8", "8 h2", "connect4:width=8,height=7"),
        ("Gomoku", "h8 o15", "gomoku"),
    ],
)
def test_a_file_may_call_a_game_by_any_of_its_names(name, moves, spec):
    (record,) = read_text(f'[Game "{name}"]\n\n{moves}\n')
    assert (record.game, len(record.moves)) == (spec, 2)
