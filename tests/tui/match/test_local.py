import random

import pytest

from inarow import Player
from inarow.errors import ForfeitError
from inarow_saves import import_games, read_text
from inarow_saves.series import Series, next_round, to_continue
from inarow_tui.match.local import LocalMatch
from inarow_tui.match.setup import Setup

BOARD = ".../.x./..."


async def play_out(timer):
    for _ in range(30):
        await timer.advance(0)


async def test_every_move_is_stored_before_it_is_announced(begin, timer, store):
    local, seen = begin(), []
    local.on_change = lambda: seen.append((local.match.position, store.unfinished().moves))
    local.play(4)
    await timer.advance(0)
    assert {(shown, " ".join(stored)) for shown, stored in seen} == {("5", "5"), ("5 1", "5 1")}


@pytest.mark.parametrize("interrupt", [LocalMatch.undo, LocalMatch.restart])
async def test_a_move_thought_out_before_an_interruption_never_lands(begin, timer, held, interrupt):
    held.released.clear()
    local = begin()
    local.play(4)
    await timer.advance(0)
    interrupt(local)
    held.released.set()
    await timer.advance(1)
    assert local.match.position == ""


async def test_undo_and_redo_go_to_the_persons_own_turn(begin):
    local = begin(moves="5 1 9 2")
    local.undo()
    assert local.match.position == "5 1"
    local.redo()
    assert local.match.position == "5 1 9 2"


async def test_a_new_move_ends_redo(begin):
    local = begin(second="human", moves="5 1")
    local.undo()
    local.play(8)
    assert local.match.position == "5 9"
    assert "redo" not in local.actions()


async def test_the_agents_opening_move_cannot_be_undone(begin):
    local = begin("random", "human", moves="5")
    local.undo()
    assert (local.match.position, local.notice) == ("5", "There is no move to undo.")


async def test_looking_back_changes_nothing_and_plays_nothing(begin, store):
    local = begin(moves="5 1")
    local.view(0)
    assert local.state == local.match.game.start()
    local.play(8)
    assert (local.ply, store.unfinished().moves) == (2, ("5", "1"))


async def test_a_move_out_of_turn_is_refused(begin, held):
    held.released.clear()
    local = begin(moves="5")
    local.play(0)
    assert (local.match.position, local.notice) == ("5", "It is Random's turn.")
    local.close()


async def test_restart_keeps_the_abandoned_game(begin, store):
    begin(moves="5 1").restart()
    assert [record.moves for record in store.games()] == [("5", "1")]


async def test_two_agents_pause_and_step(begin, timer):
    local = begin("random", "random")
    local.toggle_pause()
    local.step()
    await timer.advance(1)
    assert local.match.position == "1"
    local.toggle_pause()
    await play_out(timer)
    assert local.record.finished


async def test_two_agents_play_out_a_series_with_a_running_score(begin, timer, store):
    local = begin("random", "odds", rounds=3, order="swap")
    await play_out(timer)
    assert Series.after(local.record).played == 3
    assert [record.first.name for record in store.games()] == ["Random", "Odds", "Random"]
    assert Series.after(local.record).wins == (2, 1)
    assert to_continue(store) is None
    assert Series.before(next_round(local.record, random.Random())) == Series(3, "swap")


async def test_a_series_can_be_continued_between_rounds(begin, store):
    local = begin(second="human", moves="1 4 2 5 3", rounds=2)
    assert to_continue(store) == local.record


async def test_an_agent_that_fails_is_reported(begin, timer, held):
    held.failure = "out of ideas"
    local = begin("random", "human")
    await timer.advance(0)
    assert local.notice == "Random cannot move: out of ideas."


@pytest.mark.parametrize(
    "stored",
    [5, {"game": "chess"}, {"first": 3}, {"rounds": "x"}, {"a": 1}, {"clock": 3}, {"clock": []}],
)
def test_remembered_choices_that_make_no_match_give_the_defaults(store, stored):
    store.set_setting("setup", stored)
    assert Setup.recall(store) == Setup()


async def test_master_thinks_on_the_persons_time(begin, timer, held):
    local = begin(second="master")
    local.play(4)
    await timer.advance(0)
    assert held.pondered == ["5 1"]


async def test_the_wait_for_scores_is_known_and_ends(begin, timer, held):
    held.released.clear()
    local = begin(second="human")
    local.adviser.toggle_scores()
    assert local.adviser.working
    local.adviser.toggle_scores()
    assert not local.adviser.working
    local.adviser.toggle_scores()
    held.released.set()
    await timer.advance(0)
    assert local.adviser.advice
    assert not local.adviser.working


async def test_an_import_does_not_hide_a_series_between_rounds(begin, store):
    local = begin(second="human", moves="1 4 2 5 3", rounds=3)
    import_games(store, read_text("1212121", "connect4"))
    assert to_continue(store) == local.record


async def test_a_game_from_a_board_keeps_it_through_undo_restart_and_rematch(begin, timer, store):
    local = begin("human", "random", moves=BOARD)
    await timer.advance(0)
    assert local.match.position == f"{BOARD} 1"
    local.play(8)
    local.undo()
    local.undo()
    assert (local.match.position, local.notice) == (f"{BOARD} 1", "There is no move to undo.")
    for again in local.restart, lambda: local.resign(Player.FIRST), local.rematch:
        again()
        await timer.advance(0)
    assert [record.match().position for record in store.games()] == [f"{BOARD} 1"] * 3


async def test_the_owner_is_the_only_person_and_changes_sides_with_them(begin):
    local = begin("random", "human", order="swap")
    assert local.record.owner is Player.SECOND
    local.resign(Player.SECOND)
    local.rematch()
    assert (local.record.owner, local.sides) == (Player.FIRST, (Player.FIRST,))
    assert begin(second="human").record.owner is None


async def test_a_program_that_fails_forfeits(begin, timer, held, store):
    held.failure = ForfeitError("no answer")
    begin("random", "human")
    await timer.advance(0)
    [record] = store.games()
    assert (record.result, record.termination) == ("0-1", "X forfeits: no answer")


async def test_nothing_can_be_taken_back_against_a_bot_that_keeps_its_own_board(begin, timer):
    local = begin(second="codingame:./bot")
    local.play(4)
    await timer.advance(0)
    assert "undo" not in local.actions() and "keeps its own board" in local.refusal("undo")
