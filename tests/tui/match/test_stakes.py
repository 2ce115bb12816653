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
async def test_help_acts_at_once_and_makes_the_game_unrated(play, store, action):
    local = await play("44")
    local.actions()[action]()
    assert (store.games()[0].assisted, store.games()[0].rated) == (True, False)
    await play("444", local=local)
    assert (local.record.result, changes(store)) == ("1-0", [])


@pytest.mark.parametrize(("columns", "result", "counted"), [("4", "*", []), ("44", "0-1", [False])])
async def test_a_restart_resigns_the_game_from_the_second_move(
    play, store, columns, result, counted
):
    local = await play(columns)
    local.restart()
    assert (store.games()[0].result, changes(store)) == (result, counted)
    assert ("counts as resigned" in local.notice) == bool(counted)
    assert (local.record.moves, local.record.rated) == ((), True)


async def test_a_new_game_of_the_same_kind_resigns_the_one_that_was_left(play, store):
    (await play("44")).close()
    await play(game="tictactoe")
    assert changes(store) == []
    local = await play()
    assert local.notice == "Your rated game against Easy counts as resigned."
    assert (store.games()[0].result, changes(store)) == ("0-1", [False])


async def test_a_game_that_was_left_counts_when_it_is_finished(play, store):
    (await play("44")).close()
    await play("44", record=store.unfinished())
    assert changes(store) == [True]


async def test_an_imported_game_that_is_played_on_does_not_count(play, store):
    local = await play("444")
    store.remove(local.record)
    import_games(store, read_text(format_record(local.record)))
    local = await play("4", record=store.unfinished())
    assert (local.record.result, changes(store)) == ("1-0", [])
