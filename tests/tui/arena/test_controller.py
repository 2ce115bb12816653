import asyncio
import threading

from inarow import load_game
from inarow_tui.arena.controller import NOTICE_PAUSE, TournamentController
from tests.tui.timer import FakeTimer
from tests.tui.user import OnDemandEngine, until


async def test_a_learner_plays_like_any_other_and_quick_games_are_told_of_together(store, engine):
    players, timer, told = ["learner", "learner:brain=other"], FakeTimer(), []
    tournament = TournamentController(load_game("tictactoe"), players, 4, store, engine, timer)
    tournament.on_change = lambda: told.append(len(tournament.records))
    tournament.begin()
    await until(lambda: not tournament.is_running("games"))
    await timer.advance(NOTICE_PAUSE)
    assert told == [0, 4]
    assert not any(record.termination for record in tournament.records)
    assert (tournament.keep(), tournament.keep(), len(store.games())) == (4, 0, 4)


async def test_a_question_that_was_on_its_way_at_the_close_starts_nothing(store, monkeypatch):
    game, loop, ended = load_game("tictactoe"), asyncio.get_running_loop(), threading.Event()
    tournament = TournamentController(
        game, ["learner", "easy"], 1, store, OnDemandEngine(), FakeTimer()
    )

    def play_late(pairing, load, stop):
        loop.call_soon_threadsafe(tournament.close)
        stop.wait()
        try:
            load("learner", game, 0).search(game.start(), None)
        finally:
            ended.set()

    monkeypatch.setattr("inarow_tui.arena.controller.play_pairing", play_late)
    tournament.begin()
    await until(ended.is_set)
    assert not tournament.is_running("notice")
