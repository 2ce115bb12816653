from dataclasses import replace
from datetime import date, timedelta

import pytest

from inarow import Player, Score, Termination
from inarow.coach.exercise import Aim
from inarow.coach.remark import Motif
from inarow_saves.mistakes import due_mistakes
from inarow_saves.reviews import load_summaries
from inarow_tui.match.setup import Setup
from inarow_tui.review.controller import AUTOPLAY_PAUSE, ReviewController
from inarow_tui.review.retry import RetrySession, mistakes
from inarow_tui.study.exercise import Stage
from tests.tui.solver import Solver
from tests.tui.timer import FakeTimer
from tests.tui.user import until

# O's reply to the corner loses by force: only the centre draws.
LOST = "1 2 5 9 7 4 3"


@pytest.fixture
def solver():
    return Solver()


@pytest.fixture
async def review(store, solver):
    record = store.save(Setup("tictactoe", "master", "human:name=Bo").record(LOST))
    review = ReviewController(record, store, solver, FakeTimer())
    yield review
    review.close()


@pytest.fixture
async def analysed(review):
    review.begin()
    await review.timer.advance(0)
    return review


async def test_autoplay_makes_a_move_at_each_pause_until_it_is_stopped(review):
    review.toggle_autoplay()
    await review.timer.advance(AUTOPLAY_PAUSE - 0.01)
    assert review.ply == 0
    await review.timer.advance(2 * AUTOPLAY_PAUSE)
    assert review.ply == 2
    review.step(-1)
    await review.timer.advance(10 * AUTOPLAY_PAUSE)
    assert review.ply == 1


async def test_one_key_walks_from_the_summary_through_your_own_lessons_in_order(analysed):
    assert analysed.on_summary and analysed.key_moments[0].side == Player.SECOND
    seen = []
    for _ in analysed.key_moments:
        analysed.next_key_moment()
        seen.append(analysed.node.ply)
        assert len(analysed.shown.moves) == analysed.node.ply - 1
    assert seen[0] == 2 and seen == sorted(ply for ply in analysed.review.lessons if ply % 2 == 0)
    analysed.next_key_moment()
    assert analysed.on_summary


async def test_the_winner_is_shown_the_move_that_won(analysed):
    analysed.record = replace(analysed.record, owner=Player.FIRST)
    assert analysed.review.winning_move in [moment.ply for moment in analysed.key_moments]
    assert analysed.story.startswith("O's move 2") and "You were winning" in analysed.story


async def test_a_move_made_on_a_lesson_replaces_the_mistake(analysed):
    analysed.next_key_moment()
    analysed.play(4)
    assert (analysed.in_side_line, analysed.shown.position) == (True, "1 5")


async def test_the_accuracy_is_stored_for_other_screens(analysed, store):
    summary = load_summaries(store, [analysed.record.id])[analysed.record.id]
    assert summary.accuracy == tuple(map(analysed.review.accuracy, Player))


async def test_going_deeper_asks_again_only_where_there_is_an_estimate(analysed, solver):
    analysed.deepen()
    assert "exact already" in analysed.notice
    thought = analysed.review.thoughts[1]
    analysed.review.add(1, replace(thought, scores={**thought.scores, 8: Score(0.2)}))
    solver.asked.clear()
    analysed.deepen()
    await analysed.timer.advance(0)
    assert solver.asked == [("1", True)]


async def test_trying_again_never_accepts_the_mistake_or_a_worse_move(analysed):
    retry = RetrySession(analysed, mistakes(analysed))
    for move, score in analysed.review.thoughts[1].scores.items():
        if score <= retry.mistake.score:
            retry.exercise.answer(move)
            await retry.timer.advance(0)
            assert retry.exercise.stage is Stage.WRONG
            retry.exercise.try_again()
    assert (retry.next(), retry.put_right) == (False, 0)


async def test_an_engine_that_fails_is_reported(review, solver):
    solver.broken = True
    review.begin()
    await review.timer.advance(0)
    assert review.notice == "No analysis: the engine is gone."


async def test_an_opening_that_is_too_deep_to_work_out_is_put_right_by_one_move(engine, store):
    record = Setup("connect4", "human", "easy").record("1 4")
    review = ReviewController(record, store, engine)
    review.begin()
    await until(lambda: not review.review.pending())
    retry = RetrySession(review, mistakes(review))
    assert (retry.mistake.motif, retry.judge.aim) == (Motif.OPENING, Aim.MOVE)
    retry.exercise.answer(3)
    await until(lambda: retry.exercise.stage is Stage.SOLVED)
    review.close()


@pytest.mark.parametrize(
    ("moves", "result", "how", "ending"),
    [
        ("1 2", "0-1", Termination.RESIGNATION, "You resigned in a won position, where"),
        ("1 2 5", "0-1", Termination.TIME, "You ran out of time in a won position."),
        ("1 2", "1/2-1/2", Termination.AGREEMENT, "You agreed to a draw in a won position, "),
        ("1 5", "1-0", Termination.RESIGNATION, "O resigned in a drawn position."),
        ("1 5", "1/2-1/2", Termination.AGREEMENT, ""),
        ("1 2", "1-0", Termination.RESIGNATION, ""),
    ],
)
async def test_the_story_says_what_an_early_end_gave_up(store, solver, moves, result, how, ending):
    record = Setup("tictactoe", "human:name=Ada", "easy").record(moves)
    review = ReviewController(
        replace(record, result=result, ended_by=how), store, solver, FakeTimer()
    )
    review.begin()
    await review.timer.advance(0)
    added = review.story.removeprefix(review.review.story_for(Player.FIRST)).strip()
    assert added.startswith(ending) and bool(added) == bool(ending)
    assert added.endswith("gives a win in 3.") == ("," in ending)
    review.close()


async def test_a_mistake_that_is_put_right_is_not_due_again_that_day(analysed, store):
    assert len(due_mistakes(store, "tictactoe", date.today())) == 1
    retry = RetrySession(analysed, mistakes(analysed))
    while (exercise := retry.exercise).stage is not Stage.SOLVED:
        exercise.answer(retry.judge.solution(exercise.match, exercise.found)[0])
        await retry.timer.advance(1)
    assert not due_mistakes(store, "tictactoe", date.today())
    assert due_mistakes(store, "tictactoe", date.today() + timedelta(30))
