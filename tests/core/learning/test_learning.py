from collections import Counter
from random import Random
from threading import Event

import pytest

from inarow import InarowError, Match, Player, SpecError, load_agent, load_game
from inarow.learning import (
    OPPONENTS,
    Brain,
    BrainError,
    Rewards,
    beatable,
    beating_line,
    partner_move,
    train,
)
from inarow.learning.training import Tally

GAME = load_game("tictactoe")
X, O = Player  # noqa: E741
X_WINS = [0, 3, 1, 4, 2]
DRAWN = [0, 4, 8, 1, 7, 6, 2, 5, 3]
EMPTY = GAME.start()


def after(position):
    return Match(GAME, position).state


def opening(*weights, untried=()):
    brain = Brain()
    brain.remember(EMPTY, dict(enumerate(weights)), untried)
    return brain


def test_a_win_adds_three_a_draw_one_and_a_loss_takes_one():
    changes = Brain().learn(X_WINS, [X, O], Rewards())
    assert [(c.move, c.before, c.after) for c in changes] == [
        (0, 3, 6), (3, 3, 2), (1, 3, 6), (4, 3, 2), (2, 3, 6)
    ]  # fmt: skip
    assert [c.after for c in Brain().learn(DRAWN, [O], Rewards())] == [4] * 4


def test_an_untried_cell_counts_fifty_more():
    brain = Brain()
    brain.learn(X_WINS, [X], Rewards())
    assert brain.chances(EMPTY) == {0: 6 / 430, **dict.fromkeys(range(1, 9), 53 / 430)}
    assert (brain.boards(X), brain.boards(O)) == (3, 0)


@pytest.mark.parametrize(("before", "win", "kept"), [(996, 3, 999), (997, 3, 997), (1, -2, 1)])
def test_a_change_that_would_leave_the_range_is_skipped(before, win, kept):
    assert opening(*[before] * 9).learn(X_WINS, [X], Rewards(win=win))[0].after == kept


def test_a_board_of_zeros_starts_afresh():
    brain = opening(1, *[0] * 8)
    brain.learn([0, 3, 1, 4, 8, 5], [X], Rewards())
    assert brain.chances(EMPTY) == Brain().chances(EMPTY)
    brain.learn(X_WINS, [X], Rewards())
    assert list(brain.weights(EMPTY).values()) == [6] + [3] * 8


def test_rotations_are_one_board_but_reflections_are_not():
    brain = Brain()
    brain.learn([0, 1, 3, 4, 6], [X], Rewards())
    assert brain.weights(after("36"))[1] == brain.weights(after("98"))[5] == 6
    assert set(brain.weights(after("14")).values()) == {3}


def test_choices_follow_the_weights_and_change_nothing():
    brain, rng = opening(0, 10, 0, 0, 30, 0, 0, 0, 0), Random(1)
    counts = Counter(brain.choose(EMPTY, rng) for _ in range(4000))
    assert set(counts) == {1, 4}
    assert counts[4] == pytest.approx(3000, abs=100)
    brain.choose(after("5"), rng)
    assert brain == opening(0, 10, 0, 0, 30, 0, 0, 0, 0)


@pytest.mark.parametrize("moves", [[0, 3], [0, 0], [*X_WINS, 8], [9]])
def test_an_unfinished_or_illegal_game_teaches_nothing(moves):
    brain = Brain()
    with pytest.raises(InarowError):
        brain.learn(moves, [X, O], Rewards())
    assert brain == Brain()


def test_an_untrained_learner_is_as_beatable_as_chance():
    assert beatable(Brain(), X) == pytest.approx(887 / 945)
    assert beatable(Brain(), O) == pytest.approx(191 / 192)


@pytest.mark.parametrize("side", Player)
def test_the_exploiter_wins_as_often_as_predicted(side):
    brain = Brain()
    train(brain, 1500, "exploiter", Rewards(), 1)
    train(brain, 2000, "exploiter", Rewards(0, 0, 0), 2)  # Uses up the bonus for untried cells.
    predicted = beatable(brain, side)
    lost = train(brain, 1500, "exploiter", Rewards(0, 0, 0), 3).results(side)[2]
    assert lost / 1500 == pytest.approx(predicted, abs=0.04)
    state = EMPTY
    for move in beating_line(brain, side):
        assert GAME.turn(state) != side or brain.chances(state)[move] > 0
        state = GAME.play(state, move)
    assert GAME.outcome(state).winner == side.other


def test_a_learner_that_cannot_lose_has_no_beating_line():
    brain, master = Brain(), load_agent("master", GAME, 1)

    def teach(state):
        moves = GAME.moves(state)
        if moves and GAME.turn(state) == X:
            if len(set(brain.weights(state).values())) == 1 and brain.untried(state):
                best = master.think(state).move
                brain.remember(state, {move: int(move == best) for move in moves}, ())
            moves = [brain.choose(state, Random(0))]
        for move in moves:
            teach(GAME.play(state, move))

    teach(EMPTY)
    assert (beatable(brain, X), beating_line(brain, X)) == (0, [])


def test_training_against_the_exploiter_leaves_little_to_exploit():
    brain = Brain()
    train(brain, 20_000, "exploiter", Rewards(), 1)
    assert max(beatable(brain, side) for side in Player) < 0.01


@pytest.mark.parametrize("against", OPPONENTS)
def test_each_learner_plays_the_games_asked_for_and_a_seed_repeats_them(against):
    one, two = Brain(), Brain()
    run = train(one, 123, against, Rewards(), 5)
    assert run == train(two, 123, against, Rewards(), 5)
    assert one == two == Brain.unpack(one.pack()) != Brain()
    assert [sum(run.results(side)) for side in Player] == [123, 123]
    assert (Tally() + run).games == (123 if against == "self" else 246)


def test_the_perfect_partner_never_loses():
    run = train(Brain(), 500, "perfect", Rewards(), 1)
    assert [run.results(side)[0] for side in Player] == [0, 0]
    assert {partner_move("perfect", Brain(), after("9"), Random(n)) for n in range(9)} == {4}


def test_a_stopped_run_plays_no_more():
    stop = Event()
    stop.set()
    assert train(Brain(), 10**9, "self", Rewards(), 1, stop).games == 0


@pytest.mark.parametrize(
    "data",
    [None, [1], [[0, 0]], [[0, 0, 0, 3]], [[0, 0, 0, *[1001] * 9]], [[0, 0, 0, *[True] * 9]],
     [[1, 1, 0, *[3] * 8]], [[512, 0, 0, *[3] * 9]], [[-1, 0, 0]], [[7, 24, 0, 3, 3, 3, 3]]],
)  # fmt: skip
def test_bad_packed_values_are_refused(data):
    with pytest.raises(BrainError):
        Brain.unpack(data)


@pytest.mark.parametrize("reward", [1000, -1000, 1.5, "3", True])
def test_a_reward_is_a_whole_number_in_range(reward):
    with pytest.raises(BrainError, match="reward for a draw"):
        Rewards(draw=reward)


def test_the_agent_plays_by_its_brain():
    agent = load_agent("learner:brain=Ada", GAME)
    agent.brain = opening(*[0] * 8, 5)
    assert (agent.brain_name, agent.think(EMPTY).move) == ("Ada", 8)
    with pytest.raises(SpecError, match="name"):
        load_agent("learner:brain=", GAME)
