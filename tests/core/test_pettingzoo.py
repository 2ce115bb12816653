import pytest
from pettingzoo.test import api_test

from inarow import Game, IllegalMoveError, Outcome
from inarow.pettingzoo import env

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


class Nim(Game):
    """It has no grid, and taking three is rewarded with another turn."""

    def start(self):
        return 9, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [n for n in (1, 2, 3) if n <= state[0]]

    def play(self, state, move):
        return state[0] - move, state[1] if move == 3 else 1 - state[1]

    def outcome(self, state):
        return None if state[0] else Outcome(state[1])


@pytest.mark.parametrize(
    "game", ["tictactoe", "ultimate", "connect4:width=8,height=7,connect=5", "gomoku", Nim()]
)
def test_pettingzoo_s_own_test_passes(game):
    api_test(env(game, render_mode="ansi"), num_cycles=50)


def test_each_side_sees_its_own_stones_first_and_the_winner_is_paid():
    game = env("connect4")
    game.reset(options={"position": "12121"})
    with pytest.raises(IllegalMoveError):
        game.step(7)
    game.step(6)
    seen = game.observe("player_1")
    assert seen["observation"][5, 0].tolist() == [0, 1] and not seen["action_mask"].any()
    game.step(0)
    assert game.rewards == {"player_0": 1, "player_1": -1} and all(game.terminations.values())
