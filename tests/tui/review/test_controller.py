import pytest

from inarow import InarowError, load_agent
from inarow_tui.match.setup import Setup
from inarow_tui.review.controller import AUTOPLAY_PAUSE, ReviewController
from inarow_tui.review.drill import REFUTATION_PAUSE, Drill, Stage, mistakes
from tests.tui.timer import FakeTimer

# O's reply to the corner loses by force: only the centre draws.
LOST = "1 2 5 9 7 4 3"


class Solver:
    """Stands for the engine, and answers at once."""

    broken = False

    async def think(self, match, ply, review):
        if self.broken:
            raise InarowError("the engine is gone")
        return load_agent("alphabeta:depth=9", match.game).think(match.states[ply])


@pytest.fixture
def solver():
    return Solver()


@pytest.fixture
async def review(store, solver):
    record = store.save(Setup("tictactoe", "master", "human:name=Bo").record(LOST))
    review = ReviewController(record, store, solver, FakeTimer())
    yield review
    review.close()


async def test_autoplay_makes_a_move_at_each_pause_until_it_is_stopped(review):
    review.toggle_autoplay()
    await review.timer.advance(AUTOPLAY_PAUSE - 0.01)
    assert review.ply == 0
    await review.timer.advance(2 * AUTOPLAY_PAUSE)
    assert review.ply == 2
    review.step(-1)
    await review.timer.advance(10 * AUTOPLAY_PAUSE)
    assert review.ply == 1


async def test_a_wrong_answer_is_refuted_a_move_at_a_time(review):
    review.begin()
    await review.timer.advance(0)
    drill = Drill(review, mistakes(review))
    drill.ask()
    drill.answer(review.match.game.parse_move("9"))
    assert (drill.stage, len(review.side_line)) == (Stage.WRONG, 1)
    await review.timer.advance(REFUTATION_PAUSE)
    assert len(review.side_line) == 2
    drill.go_on()
    await review.timer.advance(10 * REFUTATION_PAUSE)
    assert (drill.stage, review.side_line) == (Stage.ASKING, ())


async def test_an_engine_that_fails_is_reported(review, solver):
    solver.broken = True
    review.begin()
    await review.timer.advance(0)
    assert review.notice == "No analysis: the engine is gone."
