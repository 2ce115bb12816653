import asyncio
import random

import pytest

from inarow import Thought
from inarow_saves import import_games, read_text
from inarow_saves.series import Series, next_round, to_continue
from inarow_tui.engine.client import EngineError
from inarow_tui.match.local import LocalMatch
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

    async def think(self, match, player=None, *, ply=None, seed=0, progress=None, **limits):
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
        local = LocalMatch(Setup(game, first, second, **more).record(moves), store, held, seed=1)
        local.pace.speed = 5
        local.begin()
        return local

    return begin


async def test_every_move_is_stored_before_it_is_announced(begin, store):
    local, seen = begin(), []
    local.on_change = lambda: seen.append((local.match.position, store.unfinished().moves))
    local.play(4)
    await until(lambda: local.can_move)
    assert {(shown, " ".join(stored)) for shown, stored in seen} == {("5", "5"), ("5 1", "5 1")}


@pytest.mark.parametrize("interrupt", [LocalMatch.undo, LocalMatch.restart])
async def test_a_move_thought_out_before_an_interruption_never_lands(begin, held, interrupt):
    held.released.clear()
    local = begin()
    local.play(4)
    await asyncio.sleep(0)
    interrupt(local)
    held.released.set()
    await asyncio.sleep(0.02)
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


async def test_two_agents_pause_and_step(begin):
    local = begin("random", "random")
    local.toggle_pause()
    local.step()
    await until(lambda: local.match.moves)
    await asyncio.sleep(0.02)
    assert local.match.position == "1"
    local.toggle_pause()
    await until(lambda: local.record.finished)


async def test_two_agents_play_out_a_series_with_a_running_score(begin, store):
    local = begin("random", "odds", rounds=3, order="swap")
    await until(lambda: Series.after(local.record).played == 3)
    assert [record.first.name for record in store.games()] == ["Random", "Odds", "Random"]
    assert Series.after(local.record).wins == (2, 1)
    assert to_continue(store) is None
    assert Series.before(next_round(local.record, random.Random())) == Series(3, "swap")


async def test_a_series_can_be_continued_between_rounds(begin, store):
    local = begin(second="human", moves="1 4 2 5 3", rounds=2)
    assert to_continue(store) == local.record


async def test_an_agent_that_fails_is_reported(begin, held):
    held.failure = "out of ideas"
    local = begin("random", "human")
    await until(lambda: local.notice)
    assert local.notice == "Random cannot move: out of ideas."


@pytest.mark.parametrize("stored", [5, {"game": "chess"}, {"first": 3}, {"rounds": "x"}, {"a": 1}])
def test_remembered_choices_that_make_no_match_give_the_defaults(store, stored):
    store.set_setting("setup", stored)
    assert Setup.recall(store) == Setup()


async def test_master_thinks_on_the_persons_time(begin, held):
    local = begin(second="master")
    local.play(4)
    await until(lambda: "5 1" in held.pondered)
    assert held.pondered == ["5 1"]


async def test_the_wait_for_scores_is_known_and_ends(begin, held):
    held.released.clear()
    local = begin(second="human")
    local.adviser.toggle_scores()
    assert local.adviser.working
    local.adviser.toggle_scores()
    assert not local.adviser.working
    local.adviser.toggle_scores()
    held.released.set()
    await until(lambda: local.adviser.advice)
    assert not local.adviser.working


async def test_an_import_does_not_hide_a_series_between_rounds(begin, store):
    local = begin(second="human", moves="1 4 2 5 3", rounds=3)
    import_games(store, read_text("1212121", "connect4"))
    assert to_continue(store) == local.record
