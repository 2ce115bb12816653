import asyncio

import pytest

from inarow.engine.client import Engine
from inarow_saves.reviews import load_summaries
from inarow_tui.match.setup import Setup
from inarow_tui.review.controller import AUTOPLAY_PAUSE
from inarow_tui.review.screen import ReviewScreen
from inarow_tui.review.summary import Graph
from inarow_tui.study.exercise import Stage
from inarow_tui.study.lines import PAUSE
from tests.tui.solver import Solver
from tests.tui.timer import FakeTimer
from tests.tui.user import match, until

# O's reply to the corner loses by force: only the centre draws.
LOST = "1 2 5 9 7 4 3"


@pytest.fixture
def reviewing(open_app, store, monkeypatch):
    monkeypatch.setattr(Engine, "start", lambda engine: None)
    monkeypatch.setattr(Engine, "think", Solver().think)
    monkeypatch.setattr(Engine, "ponder", Solver().ponder)

    def reviewing(moves=LOST, game="tictactoe", first="master"):
        record = store.save(Setup(game, first, "human:name=Bo").record(moves))
        return open_app(lambda app: app.push_screen(ReviewScreen(record)))

    return reviewing


async def analysed(user):
    await until(lambda: not user.app.screen.controller.review.pending())


async def test_the_card_at_the_end_has_the_first_lesson_and_v_opens_the_summary(open_app, store):
    async with open_app(match("connect4", "hard", "human:name=Bo", "4 1 5 1 3 1 6")) as user:
        await user.sees("Move 4: Fork")
        assert load_summaries(store, [store.games()[0].id])
        await user.press("v")
        await user.sees("% accurate")
        await user.click("4. Fork")
        await user.sees("Key moment 1 of")
        picture = user.app.screen.board.picture
        assert (picture.played, picture.better in (2, 5), bool(picture.lit)) == (0, True, True)
        await user.press("escape")
        await user.sees("Hard wins")


async def test_n_jumps_to_the_turning_point_and_s_plays_its_line(reviewing):
    async with reviewing() as user:
        await analysed(user)
        await user.press("n")
        await user.sees("Move 2  2?? Blunder")
        await user.sees("Better: 5, draw")
        user.app.screen.controller.timer = timer = FakeTimer()
        await user.press("s")
        await timer.advance(9 * PAUSE)
        assert user.app.screen.controller.shown.outcome
        await user.press("escape", "w")
        await user.sees("Neither side has a threat")


async def test_a_click_on_the_graph_or_a_move_steps_there(reviewing):
    async with reviewing() as user:
        await user.press("end")
        await user.click_at(*user.app.screen.query_one(Graph).content_region.offset)
        await user.sees("The start")
        await user.click("5. 7")
        await user.sees("Move 5")
        await user.hover("4. 9")
        assert user.app.screen.board.picture.pointed == "9"


async def test_autoplay_runs_through_the_game(reviewing):
    async with reviewing("1 2 5") as user:
        user.app.screen.controller.timer = timer = FakeTimer()
        await user.press("a")
        await user.sees("The start")
        await timer.advance(3 * AUTOPLAY_PAUSE + 0.01)
        await user.sees("Move 3")


async def test_try_again_refutes_a_wrong_move_and_counts_what_is_played_out(reviewing):
    async with reviewing() as user:
        await analysed(user)
        user.app.screen.controller.timer = timer = FakeTimer()
        await user.press("t")
        await user.sees("Bo played 2?? at move 2")
        retry = user.app.screen.exercise
        assert user.app.screen.board.picture.scores == {}
        await user.press("9")
        await user.sees(" No ")
        await user.click("space go on")
        await user.press("5")
        await user.sees("5 is the best move")
        while retry.stage is not Stage.SOLVED:
            if retry.stage is Stage.ASKING:
                retry.answer(retry.judge.thought(retry.match).move)
            await timer.advance(PAUSE)
            await user.pilot.pause()
        await user.sees("You held the draw")
        await user.press("space")
        await user.sees("you put right 1 of 1")


async def test_a_side_line_is_judged_and_leaves_the_record_alone(reviewing, store):
    async with reviewing() as user:
        await user.press("home", "right", "5", "9")
        await user.sees("Side line, move 3  9 ")
        await user.sees("For O: draw")
        await user.press("m", *"[b]", "enter", "d", "u")
        await user.sees("[b]")
        await user.sees("2. 5   3. 9*")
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


async def test_the_smallest_screen_has_the_board_of_a_match_and_the_graph(
    open_app, store, monkeypatch
):
    monkeypatch.setattr(Engine, "think", lambda *_, **__: asyncio.Event().wait())
    record = store.save(Setup("connect4", "easy", "human:name=Bo").record("44"))
    async with open_app(lambda app: app.push_screen(ReviewScreen(record))) as user:
        screen = user.app.screen
        assert screen.board.areas(screen.board.size)[0, 0].size == (7, 3)
        assert screen.query_one(Graph).size.height == 3


@pytest.mark.usefixtures("reviewing")
async def test_a_click_on_the_end_cards_lesson_opens_the_review(open_app):
    async with open_app(match("tictactoe", "master", "human:name=Bo", LOST)) as user:
        await user.click("Your accuracy")
        await user.sees("Summary")


async def test_the_bar_has_few_keys_and_the_graph_a_middle_line(reviewing):
    async with reviewing() as user:
        await analysed(user)
        await user.press("n", "right")
        await user.sees("t retry")
        bar = user.text.rstrip().splitlines()[-1]
        assert not any(word in bar for word in ("explore", "auto", "copy", "summary"))
        graph = user.app.screen.query_one(Graph)
        rows = [graph.render_line(y).text for y in range(graph.size.height)]
        assert ["─" in row for row in rows] == [False, True, False]


async def test_connect_fours_moves_are_cells_in_every_sentence_and_list(reviewing):
    async with reviewing("4 1 5 1 3 1 6", "connect4") as user:
        await analysed(user)
        await user.press("space")
        await user.sees("a2?? Blunder")
        await user.sees("Played: a2, loss in 2")
        await user.sees("a2 c1 b1 f1")
        await user.press("right")
        await user.sees("4. a2??")
