"""Resigning, draws, what stays of a result, and the assisted mark."""

import pytest

from inarow import Player, Score, Termination
from inarow_saves.series import Series, to_continue

ADA, BO = "human:name=Ada", "human:name=Bo"
LOST = "1 4 2 5 9 6"


def do(local, *actions):
    for action in actions:
        local.actions()[action]()


async def test_resigning_must_be_confirmed(begin, store):
    local = begin(ADA, moves="5 1")
    do(local, "resign")
    assert set(local.actions()) == {"confirm", "cancel"}
    local.play(8)
    assert (local.resigning, local.record.moves) == (False, ("5", "1"))
    do(local, "resign", "confirm")
    [record] = store.games()
    assert (record.result, record.termination) == ("0-1", "Ada resigned.")


async def test_a_person_may_resign_while_the_agent_thinks(begin, timer, held):
    held.released.clear()
    local = begin(ADA, moves="5")
    do(local, "resign", "confirm")
    held.released.set()
    await timer.advance(1)
    assert (local.record.result, local.record.moves) == ("0-1", ("5",))


async def test_two_people_offer_decline_and_accept_a_draw(begin):
    local = begin(ADA, BO, moves="5 1")
    do(local, "draw", "decline")
    assert local.notice == "Bo declines the draw."
    do(local, "draw")
    assert local.notice == "Not now: you have offered a draw in this position already."
    local.play(8)
    do(local, "draw", "accept")
    assert (local.record.result, local.record.ended_by) == ("1/2-1/2", Termination.AGREEMENT)


@pytest.mark.parametrize(
    ("moves", "movers_score", "accepted"),
    [
        ("5 1", Score.win(3), True),
        ("5 1", Score.draw(), True),
        ("5 1", Score(-0.05), True),
        ("5 1", Score(-0.3), False),
        ("5 1", Score.loss(4), False),
        ("5 1", None, False),
        ("5", Score.loss(4), True),
        ("5", Score.win(3), False),
    ],
)
async def test_an_agent_accepts_a_draw_unless_it_is_better(
    begin, timer, held, moves, movers_score, accepted
):
    held.score = movers_score
    local = begin(ADA, moves=moves)
    do(local, "draw")
    await timer.advance(1)
    assert local.record.finished == accepted
    if not accepted:
        assert (local.notice, local.record.moves) == ("Random declines the draw.", ("5", "1"))


async def test_undo_after_the_end_makes_a_new_game_and_leaves_the_result(begin, store):
    local = begin(ADA, moves=LOST)
    lost = local.record
    local.undo()
    new, old = store.games()
    assert (old, old.assisted) == (lost, False)
    assert (new.moves, new.finished, new.assisted) == (lost.moves[:4], False, True)


@pytest.mark.parametrize("rounds", [1, 3])
async def test_winning_the_replay_leaves_the_standing(begin, store, rounds):
    local = begin(ADA, moves=LOST, rounds=rounds)
    local.undo()
    local.play(2)
    assert (local.record.result, Series.after(local.record).wins) == ("1-0", (0, 1))
    assert to_continue(store) == (local.record if rounds > 1 else None)
    local.rematch()
    assert Series.before(local.record) == Series(rounds, wins=(0, 1))
    assert not local.record.assisted


async def test_restart_after_the_end_leaves_the_standing(begin):
    local = begin(ADA, moves=LOST, rounds=3)
    local.restart()
    assert Series.before(local.record).wins == (0, 1)


async def test_redo_to_the_end_leaves_no_copy_of_the_game(begin, store):
    local = begin(ADA, moves=LOST)
    lost = local.record
    do(local, "undo", "undo", "redo", "redo")
    assert store.games() == [lost] == [local.record]


async def test_undo_after_a_resignation_plays_on_from_there(begin, store):
    local = begin(ADA, moves="5 1")
    do(local, "resign", "confirm", "undo")
    assert [(r.moves, r.result) for r in store.games()] == [(("5", "1"), r) for r in ("*", "0-1")]


@pytest.mark.parametrize("action", ["undo", "hint", "scores"])
async def test_help_is_marked_in_the_store_before_it_is_shown(begin, store, action):
    local, marks = begin(ADA, moves="5 1 9 2"), []
    local.on_change = lambda: marks.append(store.unfinished().assisted)
    do(local, action)
    assert marks
    assert all(marks)


async def test_a_hint_before_the_first_move_marks_the_game(begin, store):
    local = begin(ADA)
    do(local, "hint")
    local.play(4)
    assert store.unfinished().assisted


async def test_review_marks_only_an_unfinished_game(begin):
    assert begin(ADA, moves="5 1").record_to_review().assisted
    assert not begin(ADA, moves=LOST).record_to_review().assisted


async def test_scores_after_the_end_mark_neither_that_game_nor_the_next(begin, store):
    local = begin(ADA, moves=LOST)
    do(local, "scores", "rematch")
    local.play(4)
    assert [record.assisted for record in store.games()] == [False, False]


async def test_scores_that_stay_on_mark_the_next_game_too(begin):
    local = begin(ADA, moves="5 1")
    do(local, "scores", "restart")
    assert (local.adviser.show_scores, local.record.assisted) == (True, True)


async def test_looking_back_is_no_help(begin):
    local = begin(ADA, moves="5 1")
    local.view(0)
    assert (local.record.assisted, local.record.owner) == (False, Player.FIRST)
