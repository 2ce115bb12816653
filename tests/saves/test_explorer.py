import random
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from inarow import Match, load_game
from inarow.games.tictactoe import TicTacToe
from inarow_saves import Record, Seat, Store, explorer, import_games
from inarow_saves.explorer import Explorer, MoveResults, Results, position_keys

GAME = load_game("tictactoe")


@pytest.fixture
def store(home):
    with Store(home) as store:
        yield store


def game(moves, result, owner=None, spec="tictactoe", **more):
    return Record(spec, Seat("A"), Seat("B"), tuple(moves.split()), result, owner=owner, **more)


def explore(store, position="", rules=GAME):
    found = Explorer(store, rules)
    while found.share_counted() < 1:
        found.count_more()
    return found.moves(Match(rules, position))


def test_own_results_are_told_from_others_across_transpositions(store):
    store.save(game("1 5 9 2 8", "1-0", owner=1))
    store.save(game("9 5 1 2", "1/2-1/2", owner=1))
    store.save(game("9 5 1 2", "1-0", owner=0))
    store.save(game("3", "1-0", owner=1, start="x../.o./..x"))
    store.save(game("1 5 9 4", "*", owner=1))
    import_games(store, [game("1 5 9 2 4", "0-1", owner=1)])
    assert explore(store, "1 5 9") == explore(store, "x../.o./..x")
    assert explore(store, "1 5 9") == [
        MoveResults("2", Results(0, 1, 1), Results(1, 0, 0), Results(1, 1, 2)),
        MoveResults("3", Results(0, 0, 1), Results(), Results(0, 0, 1)),
    ]
    assert explore(store, "1 5 9")[0].played.score == 0.25


def test_each_size_has_its_own_counts_whenever_it_is_first_explored(store):
    wide = load_game("connect4:width=8")
    store.save(game("4", "1-0", spec="connect4"))
    store.save(game("5", "1-0", spec=wide.spec))
    assert [row.move for row in explore(store, rules=load_game("connect4"))] == ["4"]
    assert [row.move for row in explore(store, rules=wide)] == ["5"]


def test_counting_waits_for_no_other_app(store):
    store.save(game("5", "1-0"))
    with closing(sqlite3.connect(store.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        Explorer(store, GAME).count_more()
        assert (store.problem, Explorer(store, GAME).share_counted()) == (None, 0)
    assert [row.move for row in explore(store)] == ["5"]


def test_a_damaged_game_is_passed_over(store):
    for moves in "1", "2", "3":
        store.save(game(moves, "1-0"))
    with store.database.transaction() as connection:
        connection.execute('UPDATE games SET moves = \'["1", "1"]\' WHERE id = 1')
        connection.execute("UPDATE games SET moves = 7 WHERE id = 2")
    assert [row.move for row in explore(store)] == ["3"]


def test_the_counts_stay_right_through_saves_edits_deletions_and_their_undoing(store, monkeypatch):
    monkeypatch.setattr(explorer, "STEP_MOVES", 12)
    chance, counting, deleted = random.Random(1), Explorer(store, GAME), []
    with store.database.transaction() as connection:  # So that the games span two segments.
        connection.execute("REPLACE INTO sqlite_sequence VALUES ('games', 490)")

    def random_game():
        moves = " ".join(chance.sample("1235", chance.randint(1, 4)))
        return game(moves, chance.choice(["1-0", "0-1", "1/2-1/2", "*"]), chance.randrange(2))

    for step in range(240):
        stored, roll = store.games(), chance.randrange(6)
        if roll < 2 or not stored:
            store.save(random_game())
        elif roll == 2:
            old = chance.choice(stored)
            store.save(replace(random_game(), id=old.id, revision=old.revision))
        elif roll == 3:
            deleted.append(store.delete(chance.choice(stored)))
        elif roll == 4 and deleted:
            store.restore(deleted.pop(chance.randrange(len(deleted))))
        else:
            counting.count_more()
        if step % 40 == 39:
            here, expected = Match(GAME, "1 2 3").state, Counter()
            for record in filter(lambda record: record.finished, store.games(1000)):
                expected["", record.moves[0]] += 1
                if len(record.moves) > 3 and record.match().states[3] == here:
                    expected["1 2 3", record.moves[3]] += 1
            found = {(p, r.move): r.total.games for p in ("", "1 2 3") for r in explore(store, p)}
            assert found == expected
    for record in store.games(1000):
        store.delete(record)
    assert explore(store) == list(store.database.read("SELECT * FROM explorer")) == []


def test_the_stored_keys_do_not_change():
    """A release that changes how a game holds its state must empty the explorer's tables."""
    lines = {"tictactoe": "5 1", "connect4": "4 4 5", "ultimate": "MM,TL TL,MM", "gomoku": "h8 i9"}
    keys = [position_keys(Match(load_game(name), line), [2])[0] for name, line in lines.items()]
    assert keys == [
        5040555077992994776,
        556717941489258781,
        -6490956409603352160,
        539044175438365897,
    ]


@pytest.mark.parametrize("name", ["tictactoe", "connect4", "ultimate", "gomoku"])
def test_a_board_has_the_key_of_the_moves_that_led_to_it(name):
    rules, chance = load_game(name), random.Random(2)
    match = Match(rules)
    while not match.outcome and len(match.moves) < 45:
        board = Match(rules, rules.format_board(match.state))
        assert position_keys(board, [0]) == position_keys(match, [len(match.moves)])
        match.play(chance.choice(rules.moves(match.state)))


def test_a_state_of_a_plug_ins_own_class_goes_by_its_moves():
    class Opaque(TicTacToe):
        def start(self):
            return object()

        def moves(self, state):
            return [0, 1]

        def play(self, state, move):
            return object()

    first, again, other = (position_keys(Match(Opaque(), line), [1]) for line in "112")
    assert first == again != other
