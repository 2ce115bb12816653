"""Ultimate's network, its tree and its training."""

import random
import threading
import weakref

import numpy as np
import pytest

from inarow import Budget, Limits, Match, Score, load_agent, load_game
from inarow.coach.analyst import analyst
from inarow.games.ultimate.kernels import agents, guided, guided_tree, network
from inarow.games.ultimate.kernels.features import INPUTS
from inarow.games.ultimate.kernels.guided_tree import GuidedTree
from inarow.games.ultimate.kernels.simd import ONE
from inarow.search.tree import UNPROVEN
from tools.ultimate_net.gradient import TURNS, set_inputs, turn_position


@pytest.fixture(params=["ultimate", "ultimate:tiebreak=boards"])
def game(request):
    return load_game(request.param)


def random_game(game, seed):
    match, chance = Match(game), random.Random(seed)
    while not match.outcome:
        match.play(chance.choice(game.moves(match.state)))
    return match


def inputs_of(game, state):
    inputs = np.zeros(INPUTS, np.int64)
    return inputs[: set_inputs(np.array(state), game.most_grids_win, inputs)]


def plain_value(game, state):
    """The network worked out from scratch, on the inputs that training uses."""
    weights = network.shipped_weights().astype(float)
    units = np.clip(weights[inputs_of(game, state)].sum(0) / ONE, 0, 1) ** 2
    (grid, *others) = game.open_grids(state)
    row = INPUTS + 4 * (9 if others else grid) + 2 * game.most_grids_win
    return network.squash(units @ weights[row] / ONE)


def test_the_weights_are_small_and_cannot_overflow():
    weights = network.shipped_weights()
    assert network.WEIGHTS_FILE.stat().st_size < 1_000_000
    assert weights.min() >= -127 and 127 * network.MAX_SET < 2**15


def test_the_incremental_integer_network_equals_the_plain_one(game):
    tree = GuidedTree(game)
    for seed in range(4):
        for state in random_game(game, seed).states[:-1]:
            assert tree._outputs(state)[0] == pytest.approx(plain_value(game, state))
            tree.size = 0
            tree.move_to(state, 0)
            for child in tree.nodes[1 : tree.size]:
                if child["proof"] == UNPROVEN:
                    expected = -plain_value(game, game.play(state, int(child["move"])))
                    assert child["total"] == pytest.approx(expected, abs=1e-6)


def test_turning_a_position_equals_turning_its_moves(game):
    played = random_game(game, 1)
    turned = np.zeros(12, np.int64)
    for symmetry, turn in enumerate(TURNS):
        state = game.start()
        for original, move in zip(played.states[1:-1], played.moves, strict=False):
            state = game.play(state, int(9 * turn[move // 9] + turn[move % 9]))
            turn_position(np.array(original), symmetry, turned)
            assert tuple(turned) == state


@pytest.mark.parametrize(("helpers", "games"), [(0, 8), (3, 3)])
def test_the_guided_trees_proofs_are_true_even_as_it_sheds_nodes(game, helpers, games):
    solver, proofs = load_agent("solver", game), 0
    for seed in range(games):
        tree = GuidedTree(game, capacity=3000)
        for state in random_game(game, seed).states[-12:-1]:
            tree.move_to(state, 0)
            with tree.helped(helpers, every_move=True):
                tree.grow(1500, every_move=True)
            assert tree.size <= 3000
            exact = solver.exact(state, Budget(Limits(nodes=200_000)), every_move=True)
            for move, score in tree.thought(0).scores.items():
                if score.proven and exact:
                    proofs += 1
                    assert score.value == exact[move].value and score.plies >= exact[move].plies
    assert proofs > 25 * games


def check_moves(tree, index, state):
    """The number of nodes from this one down, each of which has its position's legal moves."""
    children = tree._children(index)
    if children:
        assert index < children[0] and children[-1] < tree.size
        assert tuple(map(tree._move, children)) == tuple(tree.game.moves(state))
    below = (check_moves(tree, n, tree.game.play(state, tree._move(n))) for n in children)
    return 1 + sum(below)


def test_threads_leave_a_sound_tree_and_keeping_it_closes_its_gaps(game):
    tree, state = GuidedTree(game, capacity=30_000), Match(game, "MM,MM").state
    tree.move_to(state, 0)
    with tree.helped(4, every_move=False) as helpers:
        while helpers.done < 20_000:
            assert tree.grow(1000, every_move=False) == 1000
    nodes = check_moves(tree, 0, state)
    tree._keep(0)
    assert check_moves(tree, 0, state) == tree.size == nodes > 1000


def test_the_tree_is_never_read_while_other_threads_write_it(game, monkeypatch):
    tree, alone, running = GuidedTree(game, capacity=30_000), threading.active_count(), []
    tree.move_to(game.start(), 0)
    children = tree._children
    monkeypatch.setattr(
        tree, "_children", lambda i: running.append(threading.active_count()) or children(i)
    )
    with tree.helped(2, every_move=False):
        tree.thought(0)
    assert set(running) == {alone}


def test_master_searches_on_its_threads_unless_nodes_bound_it(game, monkeypatch):
    monkeypatch.setattr(agents, "cores", lambda: 3)
    state, searchers = Match(game, "MM,MM MM,TL TL,BR BR,MM").state, set()
    simulate, all_seen = guided.simulate, threading.Event()

    def noted(*arguments):
        searchers.add(threading.current_thread())
        if sum(thread.is_alive() for thread in list(searchers)) == 3:
            all_seen.set()
        return simulate(*arguments)

    monkeypatch.setattr(guided, "simulate", noted)
    one, many = (
        load_agent(spec, game, 1).think(state, Limits(nodes=3000))
        for spec in ("master", "master:threads=8")
    )
    assert (many.scores, many.line, len(searchers)) == (one.scores, one.line, 1)
    load_agent("master:threads=8,time=30", game).think(state, stop=all_seen)
    assert all_seen.is_set() and sum(thread.is_alive() for thread in searchers) == 1


def test_a_dropped_tree_is_freed_at_once(game):
    tree = GuidedTree(game, capacity=3000)
    tree.move_to(game.start(), 0)
    with tree.helped(1, every_move=False):
        tree.grow(100, every_move=False)
    nodes = weakref.ref(tree.nodes)
    del tree
    assert nodes() is None


def test_a_search_of_hours_does_not_overflow_its_counts(game):
    tree = GuidedTree(game, capacity=3000)
    tree.move_to(game.start(), 0)
    tree.nodes["visits"][0] = 2**31 - 100
    assert tree.grow(200, every_move=False) == 200
    assert 2**29 < tree.nodes["visits"][0] < 2**31 - 100


def test_a_full_guided_tree_goes_on_growing(game):
    tree = GuidedTree(game, capacity=3000)
    tree.move_to(game.start(), 0)
    assert tree.grow(20_000, every_move=False) == 20_000


def test_one_pruning_leaves_the_busiest_part_of_a_tree(game):
    tree = GuidedTree(game, capacity=100_000)
    tree.move_to(Match(game, "MM,MM").state, 0)
    tree.grow(5000, every_move=False)
    before, size = tree.thought(0), tree.size
    tree._prune()
    assert size > 35_000 and 10_000 < tree.size <= 30_009
    after = tree.thought(0)
    assert (after.scores, after.line[:3]) == (before.scores, before.line[:3])


def test_hints_give_chances_that_add_up_to_their_score(game):
    thought = analyst(game).think(Match(game, "MM,MM").state, Limits(nodes=2000))
    for score in thought.scores.values():
        win, draw, loss = score.chances
        assert min(win, draw, loss) > 0
        assert (win + draw + loss, win - loss) == pytest.approx((1, score.value))


def test_calibration_keeps_the_order_of_scores_and_leaves_every_result_possible(game):
    rule = game.most_grids_win
    results = [guided_tree.expected(step / 100, rule) for step in range(-95, 96)]
    assert results == sorted(set(results))
    assert results == [-result for result in reversed(results)]
    for result in results:
        for guess in (0.01, 0.5, 0.99):
            draws = guided_tree.chance_of_draw(result, guess, rule)
            assert min(Score(result, draws=draws).chances) > 0


def test_the_network_knows_that_most_grids_wins_leaves_fewer_draws():
    by_rule = [load_game(f"ultimate:tiebreak={rule}") for rule in ("draw", "boards")]
    usual, boards = (GuidedTree(game)._outputs(game.start())[1] for game in by_rule)
    assert usual > boards + 0.1


def test_master_starts_from_what_it_pondered(game):
    master, match = load_agent("master", game, 1), Match(game, "MM,MM MM,TL TL,BR BR,MM")
    master.ponder(match.state, Budget(Limits(nodes=5000)))
    match.play(master._engine.tree.thought(0).move)
    assert master.think(match.state, Limits(nodes=10)).depth > 3


def test_master_varies_its_openings(game):
    state = Match(game, "MM,MM").state
    moves = {
        load_agent("master", game, seed).think(state, Limits(nodes=2000)).move for seed in range(12)
    }
    assert len(moves) > 1
