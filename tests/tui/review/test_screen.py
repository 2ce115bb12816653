import pytest

from inarow_saves.reviews import load_review
from inarow_tui.match.setup import Setup
from inarow_tui.review.controller import AUTOPLAY_PAUSE
from inarow_tui.review.graph import Graph
from inarow_tui.review.screen import ReviewScreen
from inarow_tui.review.wording import percents
from tests.tui.timer import FakeTimer
from tests.tui.user import match, until

# O's reply to the corner loses by force: only the centre draws.
LOST = "1 2 5 9 7 4 3"


@pytest.fixture
def reviewing(open_app, store):
    def reviewing(moves=LOST, game="tictactoe", first="master"):
        record = store.save(Setup(game, first, "human:name=Bo").record(moves))
        return open_app(lambda app: app.push_screen(ReviewScreen(record)))

    return reviewing


async def analysed(user):
    await until(lambda: not user.app.screen.controller.review.pending())


async def test_v_opens_a_review_that_is_stored_complete(open_app, store):
    async with open_app(match("connect4", moves="1212121")) as user:
        await user.press("v")
        await analysed(user)
        await user.sees("accurate")
        await user.press("escape")
        await user.sees("Ada wins")
    assert load_review(store, store.games()[0]).pending() == []


async def test_n_jumps_to_the_turning_point_and_gives_the_better_move(reviewing):
    async with reviewing() as user:
        await analysed(user)
        await user.press("n")
        await user.sees("Move 2  2?? Blunder")
        await user.sees("Better: 5, draw")


async def test_a_click_on_the_graph_or_a_move_steps_there(reviewing):
    async with reviewing() as user:
        await user.click_at(*user.app.screen.query_one(Graph).content_region.offset)
        await user.sees("The start")
        await user.click("5. 7")
        await user.sees("Move 5")


async def test_autoplay_runs_through_the_game(reviewing):
    async with reviewing("1 2 5") as user:
        user.app.screen.controller.timer = timer = FakeTimer()
        await user.press("a")
        await user.sees("The start")
        await timer.advance(3 * AUTOPLAY_PAUSE + 0.01)
        await user.sees("Move 3")


async def test_try_again_refutes_a_wrong_move_and_accepts_a_right_one(reviewing):
    async with reviewing() as user:
        await analysed(user)
        await user.press("t")
        await user.sees("Bo played 2?? here")
        assert user.app.screen.board.picture.scores == {}
        await user.press("9")
        await user.sees(" No ")
        await user.click("space go on")
        await user.press("2")
        await user.sees(" No ")
        await user.press("space", "5")
        await user.sees("5 is the best move")
        await user.press("space")
        await user.sees("you put right 1 of 1")


@pytest.mark.parametrize("corner", "1379")
async def test_try_again_accepts_every_move_as_good_as_the_best(reviewing, corner):
    async with reviewing("5 2") as user:
        await analysed(user)
        await user.press("t", corner)
        await user.sees(" Right ")


async def test_a_side_line_is_judged_and_leaves_the_record_alone(reviewing, store):
    async with reviewing() as user:
        await user.press("home", "right", "5", "9")
        await user.sees("Side line  9 ")
        await user.sees("For O: draw")
        await user.press("escape")
        await user.sees("Move 1")
    assert [" ".join(record.moves) for record in store.games()] == [LOST]


async def test_playing_on_starts_a_new_game_from_the_position(reviewing, store):
    async with reviewing() as user:
        await user.press("home", "right", "p", "enter")
        await user.sees("Bo to move")
    new, old = store.games()
    assert (new.moves, new.first.player, " ".join(old.moves)) == (("1",), "master", LOST)


async def test_the_game_and_the_position_can_be_copied(reviewing):
    async with reviewing() as user:
        await user.press("left", "C")
        assert user.app.clipboard == LOST[:-2]
        await user.press("c")
        assert '[Second "Bo"]' in user.app.clipboard


def test_estimated_chances_add_up_and_rule_nothing_out():
    assert percents((0.001, 0.62, 0.379)) == [1, 61, 38]
    assert sum(percents((1 / 3, 1 / 3, 1 / 3))) == 100
