"""A server's folder as version 0.2 left it, but for its host key and its empty folders.

It has two finished rated games, a correspondence game and a live one under way, an offer of a
correspondence game, chat, a mute, a solved daily puzzle and a ban.
"""

import shutil
from datetime import datetime
from pathlib import Path

import pytest

from inarow import Player, Termination
from inarow_server.transports.ssh.authorized_keys import key_id
from inarow_tui.lobby.messages import DailyRow, Draw, GamePace, ScoreRow, Watch
from tests.server.house import House, play

FOLDER = Path(__file__).parents[2] / "fixtures" / "server-0.2"
DAY = "2026-03-08"
BEGUN = datetime.fromisoformat(f"{DAY}T10:00:00Z").timestamp()
IDS = {name: key_id(name.encode()) for name in ("Ada", "Bo", "Zoë", "Di", "Eve")}


async def open_house(folder, calendar_start):
    house = House(folder, calendar_start)
    await house.restart(daily_solution=lambda game, day: ("5",))
    return house


async def enter(house, name, login=None):
    return await house.enter(IDS[name], login or name)


@pytest.fixture
async def house(tmp_path):
    house = await open_house(shutil.copytree(FOLDER, tmp_path / "server"), BEGUN + 600)
    yield house
    await house.close()


def past_games(house, name):
    games = house.games(IDS[name])
    return [(game.game, game.result, game.ended_by, game.rated) for game in games]


async def test_its_ratings_scores_names_and_ban_hold(house):
    assert house.lobby.accounts.banned == {IDS["Eve"]}
    standings = await (await enter(house, "Ada", "New")).ranking()
    ratings = sorted((row.name, row.rating, row.games) for row in standings.ratings["connect4"])
    assert ratings == [("Ada", "1662?", 1), ("Bo", "1338?", 1), ("Di", "1662?", 1)]
    assert standings.scores == [ScoreRow("Bo", 1, 0, 0)]
    assert standings.daily == {"tictactoe": [DailyRow(1, "Zoë", 1, 20)]}
    assert past_games(house, "Eve") == [("connect4", "0-1", Termination.RESIGNATION, True)]


async def test_its_offer_chat_and_mute_hold(house):
    zoe, bo = await enter(house, "Zoë", "New"), await enter(house, "Bo", "New")
    await house.settle(zoe)
    assert (zoe.overview.you, bo.summary.muted) == ("Zoë", ("Zoë",))
    (offer,) = zoe.overview.challenges
    assert (offer.name, offer.game, offer.pace) == ("Ada", "gomoku", GamePace(days=7))
    assert [(line.name, line.text) for line in zoe.chat] == [("Ada", "Hello, [b]all[/b].")]


async def test_its_games_go_on_to_their_ends(house):
    bo, di, zoe = [await enter(house, name) for name in ("Bo", "Di", "Zoë")]
    await house.settle(bo)
    assert (bo.table.moves, bo.table.clocks) == (("4", "4"), (170, 180))
    await play(bo, di, "55667")
    (game,) = zoe.summary.games
    assert (game.moves, game.your_move, game.hours_left) == (("MM,TL", "TL,MM", "MM,BR"), True, 72)
    zoe.ask(Watch(game.id))
    await house.settle(zoe)
    assert (zoe.table.offer, zoe.chat[0].text) == (Player.FIRST, "Take your time.")
    zoe.act(Draw)
    await house.settle(zoe)
    await house.close()
    won = "connect4", "1-0", Termination.RULES, True
    assert past_games(house, "Ada") == [("ultimate", "1/2-1/2", Termination.AGREEMENT, True), won]
    assert past_games(house, "Bo") == [won, won]
    assert house.under_way() == []
