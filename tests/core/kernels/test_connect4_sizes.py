import gc
import itertools
import random
import subprocess
import sys
import threading
import weakref
from functools import cache

import numba
import pytest

from inarow import Limits, Match, load_agent, load_game, review_game
from inarow.agent import Budget, OutOfBudgetError
from inarow.coach.analyst import Reviewer, analyst
from inarow.games.connect4.kernels import agents, prover
from inarow.games.connect4.kernels.bits import bits_at, empty_slots, slots_of
from inarow.games.connect4.kernels.book import NO_BOOK
from inarow.games.connect4.kernels.prover import Prover, as_score, safe_columns
from inarow.games.connect4.kernels.table import (
    LATE,
    SCRATCH_SLOTS,
    UNBOUNDED,
    bucket_of,
    clear_table,
    digest_of,
    entry_of,
    note,
    probe,
    recall,
    shared_table,
    store,
)
from inarow.registry import kernel_packages
from inarow.score import Score

IN_64_BITS = [(4, 4, 3), (5, 5, 4), (8, 7, 4), (9, 6, 5), (6, 9, 4), (7, 8, 6), (9, 5, 9)]
WIDER = [(9, 7, 4), (9, 9, 4), (8, 9, 7), (8, 8, 4), (7, 9, 4), (9, 8, 5), (9, 9, 9)]
AFTER_24_MOVES = [((9, 7), "748941566665532522217562", 7), ((8, 8), "455511855441324462345848", 4)]
"""With the scores that Christophe Steininger's solver gives."""


def sized(width, height, connect=4):
    return load_game(f"connect4:width={width},height={height},connect={connect}")


def endings(game, empty, count):
    """Seeded positions in which no side has yet had the chance to win at once."""
    rng = random.Random(empty)
    path = [game.start()]
    while count:
        state = path[-1]
        safe = [m for m in safe_columns(game, state) if not game.play(state, m)[2]]
        if not safe:
            del path[max(1, len(path) - rng.randint(1, 20)) :]
        elif len(path) <= game.cells - empty:
            path.append(game.play(state, rng.choice(safe)))
        else:
            count, path = count - 1, path[:1]
            yield state


def brute_force(game, state):
    @cache
    def worth(after):
        if after[2]:
            return 99
        reply = max([worth(game.play(after, move)) for move in game.moves(after)], default=0)
        return -reply + (reply > 0) - (reply < 0)

    worths = {move: worth(game.play(state, move)) for move in game.moves(state)}
    return {
        move: Score.win(100 - n) if n > 0 else Score.loss(100 + n) if n else Score.draw()
        for move, n in worths.items()
    }


@pytest.mark.parametrize("size", [*IN_64_BITS, *WIDER])
def test_the_solver_equals_brute_force(size):
    game = sized(*size)
    for state in [*endings(game, 9, 5), *endings(game, 10, 5)]:
        truth = brute_force(game, state)
        assert load_agent("solver", game).exact(state, Budget(Limits()), True) == truth
        assert analyst(game).think(state, Limits(nodes=10**6)).scores == truth


def plain_score(game, state):
    """By null windows over the rules alone, which reaches further than brute force."""

    @cache
    def reaches(state, target):
        empty = game.cells - state[1].bit_count()
        children = [game.play(state, move) for move in game.moves(state)]
        if any(child[2] for child in children):
            return (empty + 1) // 2 >= target
        if not children or (empty - 1) // 2 < target:
            return target <= 0
        return any(not reaches(child, 1 - target) for child in children)

    return next(target for target in range(41, -42, -1) if reaches(state, target))


@pytest.mark.parametrize("size", [(9, 7, 4), (8, 8, 4), (9, 9, 4)])
def test_two_word_scores_that_pass_through_the_shared_table_are_exact(size, monkeypatch):
    monkeypatch.setattr(prover, "SLICE", 4)
    game = sized(*size)
    for state in endings(game, LATE + 3, 4):
        truth = plain_score(game, state)
        for threads in (1, 3):
            clear_table()
            assert Prover(game, NO_BOOK, lambda nodes: False, threads).score(state) == truth


@pytest.mark.parametrize(("size", "position", "score"), AFTER_24_MOVES)
def test_a_wide_board_is_played_and_reviewed_exactly_after_24_moves(size, position, score):
    game = sized(*size)
    state = Match(game, position).state
    for agent in load_agent("master", game, 1), Reviewer(game):
        clear_table()
        # A level's own clock would cut the search short on a busy machine.
        thought = agent.think(state, Limits(time=600, nodes=game.kit.kernels.review_nodes))
        assert thought.scores[thought.move] == as_score(game, state, score)


@pytest.mark.parametrize("position", ["4455", "7788"])
def test_the_highest_scores_fit_the_table(position):
    """On 9x9, an open three on the fifth move wins with 38 points."""
    game = sized(9, 9)
    solver, state = Prover(game, NO_BOOK, lambda nodes: False), Match(game, position).state
    clear_table()
    assert [solver.bound(state, target) for target in (38, 39, 38, 39)] == [38] * 4


@pytest.mark.parametrize(("words", "bits"), [(1, 63), (2, 90)])
def test_no_entry_answers_for_another_position(words, bits):
    """Not even in the same bucket, nor when half of it is from another thread's write."""

    @numba.njit
    def bounds(table, scratch, position, floor):
        key = bits_at(position, 0)
        digest = digest_of(key, bits_at(position, 1))
        if floor:
            store(table, key, digest, floor, 40, 1 << 40)
            note(scratch, key, digest, floor, 40)
        found = probe(table, key, digest), recall(scratch, key, digest)
        return found, bucket_of(table, digest), entry_of(digest)

    def look_up(key, rest, floor=0):
        return bounds(table, scratch, slots_of([key, rest], words), floor)

    clear_table()
    table, scratch = shared_table(sized(4, 4).geometry, words), empty_slots(SCRATCH_SLOTS, words)
    rng, nothing = random.Random(0), (-UNBOUNDED, UNBOUNDED)
    key, rest = rng.getrandbits(bits), rng.getrandbits(bits)
    found, bucket, entry = look_up(key, rest, floor=-41)
    assert found == ((-41, 40), (-41, 40))
    kept, noted = table[bucket : bucket + 2].copy(), scratch[entry : entry + 2].copy()
    for bit in (1 << place for place in range(bits)):
        for other in (key ^ bit, rest), (key, rest ^ bit), (key ^ bit, rest ^ bit):
            _, bucket, entry = look_up(*other)
            table[bucket : bucket + 8 // words] = 0
            assert look_up(*other, floor=3)[0][0] == (3, 40)
            own = table[bucket : bucket + 2].copy().ravel()
            table[bucket : bucket + 2], scratch[entry : entry + 2] = kept, noted
            assert look_up(*other)[0] == (nothing, nothing)
            # The last word has the bounds.
            for mixed in itertools.product(*zip(own[:-1], kept.ravel(), strict=False)):
                table[bucket : bucket + 2].flat = *mixed, kept.flat[-1]
                assert look_up(*other)[0][0] == nothing
    clear_table()


def test_only_a_wide_board_loads_the_two_word_search_and_finds_it_in_the_cache():
    program = """
import ast, sys, inarow
for spec in "connect4:width=8,height=7", "connect4:width=9,height=9":
    game = inarow.load_game(spec)
    inarow.load_agent("master:time=0.01", game).think(game.start())
    print(bool(wide := sys.modules.get("inarow.games.connect4.wide.search")))
print(len(wide.advance.stats.cache_hits))
solver, state = inarow.load_agent("solver", game), ast.literal_eval(sys.argv[1])
print(solver.exact(state, inarow.Budget(inarow.Limits()), True))
"""
    game = sized(9, 9)
    (state,) = endings(game, 12, 1)
    done = subprocess.run(
        [sys.executable, "-c", program, repr(state)], capture_output=True, text=True
    )
    assert done.stdout.splitlines() == ["False", "True", "1", str(brute_force(game, state))], (
        done.stderr
    )
    assert kernel_packages()[-1] == sized(9, 7).kit.kernels.package


@pytest.mark.parametrize("size", [*IN_64_BITS[:3], *WIDER[:3]])
def test_what_the_tree_proves_is_true_and_its_line_reaches_the_end(size):
    game = sized(*size)
    for state in endings(game, 9, 5):
        truth = brute_force(game, state)
        thought = load_agent("mcts:sims=100000", game, 1).think(state)
        assert thought.score.proven
        assert thought.score.value == max(truth.values()).value
        assert all(s.value == truth[m].value for m, s in thought.scores.items() if s.proven)
        for move in thought.line:
            state = game.play(state, move)
        assert game.outcome(state) is not None


@pytest.mark.parametrize(
    ("width", "height", "value"), [(4, 4, 0), (6, 4, -1), (5, 5, 0), (4, 7, 0), (5, 6, 0)]
)
def test_small_boards_have_the_values_that_john_tromp_published(width, height, value):
    game = sized(width, height)
    (score,) = load_agent("solver", game).exact(game.start(), Budget(Limits()), False).values()
    assert (score.proven, score.value) == (True, value)


def test_sizes_with_the_same_bits_do_not_share_scores():
    scores = [
        Prover(game, NO_BOOK, lambda nodes: False).score(game.start())
        for game in (sized(6, 4), sized(6, 4, 3), sized(6, 4, 5), sized(6, 4))
    ]
    assert [(score > 0) - (score < 0) for score in scores] == [-1, 1, 0, -1]


@pytest.mark.parametrize("threads", [2, 5])
@pytest.mark.parametrize("size", [(7, 6), (9, 9)])
def test_threads_give_the_same_scores_and_all_end(size, threads, monkeypatch):
    monkeypatch.setattr(prover, "SLICE", 64)
    game, running = sized(*size), threading.active_count()
    states, scores = [*endings(game, 28, 6)], []
    for count in (1, threads):
        clear_table()
        scores.append([*map(Prover(game, NO_BOOK, lambda nodes: False, count).score, states)])
    assert scores[0] == scores[1]
    with pytest.raises(OutOfBudgetError):
        Prover(game, NO_BOOK, lambda nodes: nodes > 5000, threads).score(game.start())
    assert threading.active_count() == running


@pytest.mark.parametrize(
    ("spec", "threads"), [("master", 1), ("master:threads=2", 2), ("solver:threads=9", 3)]
)
def test_a_player_gets_the_threads_that_it_asks_for_and_the_machine_has(spec, threads, monkeypatch):
    asked, game = [], sized(4, 4)
    monkeypatch.setattr(agents, "Prover", lambda *given: asked.append(given[-1]) or Prover(*given))
    monkeypatch.setattr(agents, "cores", lambda: 3)
    load_agent(spec, game).think(game.start())
    assert asked == [threads]


@pytest.mark.parametrize("nodes", [10, 10**6])
def test_the_table_of_another_size_is_freed_without_the_garbage_collector(nodes):
    game = sized(5, 4)
    clear_table()
    table = weakref.ref(shared_table(game.geometry, 1))
    gc.disable()
    try:
        load_agent("solver", game).think(game.start(), Limits(nodes=nodes))
        shared_table(sized(9, 9).geometry, 2)
        assert table() is None
    finally:
        gc.enable()


def test_a_mirror_image_is_answered_from_the_table():
    clear_table()
    game, nodes = sized(6, 5), []
    for position in ("332", "445"):
        solver = Prover(game, NO_BOOK, lambda nodes: False)
        solver.score(Match(game, position).state)
        nodes.append(solver.nodes)
    assert nodes[0] > 1000
    assert nodes[1] == 0


@pytest.mark.parametrize("size", [(8, 7, 4), (9, 9, 4)])
@pytest.mark.parametrize("player", ["mcts:sims=1", "mcts", "expert", "master:time=0.02,threads=2"])
def test_a_win_is_taken_and_a_threat_blocked(size, player):
    game = sized(*size)
    agent = load_agent(player, game, 1)
    assert agent.think(Match(game, "818182").state).move == 7
    assert agent.think(Match(game, "81818").state).move == 7


def test_the_tree_counts_its_simulations_and_follows_its_seed():
    game = sized(9, 7)
    first, again, other = (
        load_agent("mcts:sims=3000", game, seed).think(game.start()) for seed in (1, 1, 2)
    )
    assert first.nodes == sum(first.visits.values()) == 3000
    assert first.scores == again.scores != other.scores


@pytest.mark.parametrize("size", [(8, 7, 4), (9, 7, 4)])
def test_review_finds_the_blunder_with_no_book(size):
    review = review_game(Match(sized(*size), "4 4 5 5 3 1 6"))
    assert review.thoughts[4].score == Score.win(3)
    assert len(review.thoughts[0].scores) == size[0]
    assert review.thoughts[3].scores[4] == Score.loss(4)
