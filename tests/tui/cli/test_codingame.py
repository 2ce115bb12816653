import shlex
import sys

from inarow import Termination, load_game
from inarow.arena import pairings, play_pairing
from tests.tui.user import inarow


def test_inarow_is_a_codingame_bot_that_takes_an_offered_opening():
    ours = "codingame:" + shlex.join([sys.executable, "-m", "inarow_tui", "codingame", "easy"])
    game = load_game("ultimate:tiebreak=boards")
    games = pairings(game, [ours, "random"], 1, openings=["TR,BL BL,ML ML,TM"], move_time=30)
    result = play_pairing(next(games))
    assert result.ended_by is Termination.RULES and result.moves[:3] == result.pairing.opening


def test_rows_count_from_the_top_and_bad_input_is_named():
    turns = "0 5\n1\n0 6\n9 9\n"  # The top right cell of a grid leads to the top right grid.
    status, out, errors = inarow("codingame", "random", stdin=turns)
    assert (status, out) == (1, "0 6\n") and "'9 9' is not a row and a column" in errors
