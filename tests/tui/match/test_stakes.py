from itertools import pairwise

import pytest

from inarow.level_ratings import first_rating
from inarow_saves import format_record, import_games, read_text
from inarow_saves.progress.changes import rating_history
from inarow_tui.match.local import LocalMatch
from inarow_tui.match.setup import Setup

START = first_rating("connect4").value


@pytest.fixture
async def play(store, held, timer):
    """Opens a rated match, and plays these columns. The level always plays the first."""
    opened = []

    async def play(columns="", record=None, game="connect4", local=None):
        if local is None:
            local = LocalMatch(record or Setup(game).record(), store, held, 1, timer, rated=True)
            opened.append(local)
            local.begin()
        for column in columns:
            local.play(int(column) - 1)
            await timer.advance(0)
        return local

    yield play
    for local in opened:
        local.close()


def changes(store):
    """Whether each counted result was a gain."""
    values = [START, *(r.value for r, _ in rating_history(store.database, "connect4", 10))]
    return [after > before for before, after in pairwise(values)]


async def test_each_round_counts_once_and_a_replay_not_at_all(play, store):
    local = await play("4444")
    local.undo()
    await play("4", local=local)
    assert local.record.finished
    assert changes(store) == [True]
    local.rematch()
    await play("2367", local=local)
    assert changes(store) == [True, False]


@pytest.mark.parametrize("action", ["hint", "undo", "scores", "threats"])
async def test_help_is_asked_about_and_then_counts_as_a_loss(play, store, action):
    local = await play("44")
    local.actions()[action]()
    local.actions()["think_again"]()
    assert (local.record.rated, local.record.assisted, changes(store)) == (True, False, [])
    local.actions()[action]()
    local.actions()["take_loss"]()
    assert (store.games()[0].assisted, changes(store)) == (True, [False])
    await play("444", local=local)
    assert (local.record.result, changes(store)) == ("1-0", [False])


async def test_help_before_the_second_move_is_free(play, store):
    local = await play("4")
    local.actions()["hint"]()
    await play("444", local=local)
    assert (local.record.result, local.record.rated, changes(store)) == ("1-0", False, [])


async def test_a_restart_resigns_the_game(play, store):
    local = await play("44")
    local.actions()["restart"]()
    assert local.record.moves
    local.actions()["take_loss"]()
    assert (store.games()[0].result, changes(store)) == ("0-1", [False])
    assert (local.record.moves, local.record.rated, local.stakes.question) == ((), True, None)


async def test_a_new_game_waits_until_the_one_that_was_left_is_resigned(play, store):
    (await play("44")).close()
    assert (await play(game="tictactoe")).can_move
    local = await play("4")
    assert (local.record.moves, changes(store)) == ((), [])
    local.actions()["take_loss"]()
    assert (store.games()[0].result, changes(store), local.can_move) == ("0-1", [False], True)


async def test_a_game_that_was_left_counts_when_it_is_finished_and_the_guard_keeps_out(play, store):
    (await play("44")).close()
    local = await play(record=store.unfinished())
    local.guard.on = True
    await play("44", local=local)
    assert changes(store) == [True]


async def test_an_imported_game_that_is_played_on_does_not_count(play, store):
    local = await play("444")
    store.remove(local.record)
    import_games(store, read_text(format_record(local.record)))
    local = await play("4", record=store.unfinished())
    assert (local.record.result, changes(store)) == ("1-0", [])
