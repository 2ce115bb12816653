import asyncio
import random

import pytest

from inarow import Thought
from inarow_saves import import_games, read_text
from inarow_saves.series import Series, next_round, to_continue
from inarow_tui.engine.client import EngineError
from inarow_tui.match.local import Flow
from inarow_tui.match.setup import Setup
from tests.tui.user import until


class HeldEngine:
    """Answers with the first legal move, but only while it is released."""

    def __init__(self):
        self.released = asyncio.Event()
        self.released.set()
        self.failure = None
        self.pondered = []

    async def ponder(self, match, player):
        self.pondered.append(match.position)

    async def think(self, match, player=None, *, ply=None, seed=0, progress=None):
        move = match.game.moves(match.states[-1 if ply is None else ply])[0]
        await self.released.wait()
        if self.failure:
            raise EngineError(self.failure)
        return Thought(move)


@pytest.fixture
async def held():
    return HeldEngine()


@pytest.fixture
def begin(store, held):
    def begin(first="human", second="random", moves="", game="tictactoe", **more):
        flow = Flow(Setup(game, first, second, **more).record(moves), store, held, seed=1)
        flow.speed = 5
        flow.begin()
        return flow

    return begin


async def test_every_move_is_stored_before_it_is_announced(begin, store):
    flow, seen = begin(), []
    flow.on_change = lambda: seen.append((flow.match.position, store.unfinished().moves))
    flow.play(4)
    await until(lambda: flow.person_to_move)
    assert {(shown, " ".join(stored)) for shown, stored in seen} == {("5", "5"), ("5 1", "5 1")}


@pytest.mark.parametrize("interrupt", [Flow.undo, Flow.restart])
async def test_a_move_thought_out_before_an_interruption_never_lands(begin, held, interrupt):
    held.released.clear()
    flow = begin()
    flow.play(4)
    await asyncio.sleep(0)
    interrupt(flow)
    held.released.set()
    await asyncio.sleep(0.02)
    assert flow.match.position == ""


async def test_undo_and_redo_go_to_the_persons_own_turn(begin):
    flow = begin(moves="5 1 9 2")
    flow.undo()
    assert flow.match.position == "5 1"
    flow.redo()
    assert flow.match.position == "5 1 9 2"


async def test_a_new_move_ends_redo(begin):
    flow = begin(second="human", moves="5 1")
    flow.undo()
    flow.play(8)
    flow.redo()
    assert (flow.match.position, flow.notice) == ("5 9", "There is no move to redo.")


async def test_the_agents_opening_move_cannot_be_undone(begin):
    flow = begin("random", "human", moves="5")
    flow.undo()
    assert (flow.match.position, flow.notice) == ("5", "There is no move to undo.")


async def test_looking_back_changes_nothing_and_plays_nothing(begin, store):
    flow = begin(moves="5 1")
    flow.view(0)
    assert flow.state == flow.match.game.start()
    flow.play(8)
    assert (flow.ply, store.unfinished().moves) == (2, ("5", "1"))


async def test_a_move_out_of_turn_is_refused(begin, held):
    held.released.clear()
    flow = begin(moves="5")
    flow.play(0)
    assert (flow.match.position, flow.notice) == ("5", "It is Random's turn.")
    flow.close()


async def test_restart_keeps_the_abandoned_game(begin, store):
    begin(moves="5 1").restart()
    assert [record.moves for record in store.games()] == [("5", "1")]


async def test_two_agents_pause_and_step(begin):
    flow = begin("random", "random")
    flow.toggle_pause()
    flow.step()
    await until(lambda: flow.match.moves)
    await asyncio.sleep(0.02)
    assert flow.match.position == "1"
    flow.toggle_pause()
    await until(lambda: flow.record.finished)


async def test_two_agents_play_out_a_series_with_a_running_score(begin, store):
    flow = begin("random", "odds", rounds=3, order="swap")
    await until(lambda: Series.after(flow.record).played == 3)
    assert [record.first.name for record in store.games()] == ["Random", "Odds", "Random"]
    assert Series.after(flow.record).wins == (2, 1)
    assert to_continue(store) is None
    assert Series.before(next_round(flow.record, random.Random())) == Series(3, "swap")


async def test_a_series_can_be_continued_between_rounds(begin, store):
    flow = begin(second="human", moves="1 4 2 5 3", rounds=2)
    assert to_continue(store) == flow.record


async def test_an_agent_that_fails_is_reported(begin, held):
    held.failure = "out of ideas"
    flow = begin("random", "human")
    await until(lambda: flow.notice)
    assert flow.notice == "Random cannot move: out of ideas."


@pytest.mark.parametrize("stored", [5, {"game": "chess"}, {"first": 3}, {"rounds": "x"}, {"a": 1}])
def test_remembered_choices_that_make_no_match_give_the_defaults(store, stored):
    store.set_setting("setup", stored)
    assert Setup.recall(store) == Setup()


async def test_master_thinks_on_the_persons_time(begin, held):
    flow = begin(second="master")
    flow.play(4)
    await until(lambda: "5 1" in held.pondered)
    assert held.pondered == ["5 1"]


async def test_the_wait_for_scores_is_known_and_ends(begin, held):
    held.released.clear()
    flow = begin(second="human")
    flow.toggle_scores()
    assert flow.advising
    flow.toggle_scores()
    assert not flow.advising
    flow.toggle_scores()
    held.released.set()
    await until(lambda: flow.advice)
    assert not flow.advising


async def test_an_import_does_not_hide_a_series_between_rounds(begin, store):
    flow = begin(second="human", moves="1 4 2 5 3", rounds=3)
    import_games(store, read_text("1212121", "connect4"))
    assert to_continue(store) == flow.record
