import pytest

from inarow import GameOverError, InarowError, Limits, Match, load_agent, load_game, solve


def test_solve_proves_every_move():
    match = Match(load_game("connect4"), "4455")
    thought = solve(match)
    assert str(thought.score) == "win in 2" and thought.move in (2, 5)
    assert len(thought.scores) == 7 and all(score.proven for score in thought.scores.values())


def test_solve_says_when_it_cannot():
    with pytest.raises(InarowError, match=r"not solved within 0\.01 s"):
        solve(Match(load_game("ultimate")), time=0.01)
    with pytest.raises(GameOverError):
        solve(Match(load_game("tictactoe"), "14253"))


@pytest.mark.parametrize(
    ("name", "player"), [("connect4", "mcts"), ("ultimate", "mcts"), ("ultimate", "solver")]
)
def test_a_tree_search_counts_its_visits(name, player):
    game = load_game(name)
    thought = load_agent(player, game, 1).think(game.start(), Limits(nodes=300))
    assert set(thought.visits) == set(game.moves(game.start()))
    assert sum(thought.visits.values()) == pytest.approx(300, abs=2)
