"""A server's folder as version 0.3 left it, but for its host key.

It has all that version 0.2's has. Besides, Eve's game against Di is void, Ada is an organiser, Zoë
has a browser, Gus has an invitation, and a Swiss is between its two rounds. Fay is still owed her
copy of its first game.
"""

import hashlib
import shutil

import pytest

from inarow import Player, Termination
from inarow_saves.club.schema import MIGRATIONS
from inarow_saves.club.store import ClubStore
from inarow_server.lobby import overview
from inarow_server.lobby.tournaments import COUNTDOWN_SECONDS, RETURN_SECONDS
from inarow_server.transports.ssh.authorized_keys import key_id
from inarow_tui.lobby.messages import DailyRow, GamePace, ScoreRow, Watch
from tests.server.house import play
from tests.server.lobby.test_second_folder import BEGUN, IDS, enter, open_house, past_games
from tests.server.lobby.test_tournaments import first_wins, next_round
from tests.test_promises import FIXTURES

FOLDER = FIXTURES / "server-0.3"
FAY, BROWSER = key_id(b"Fay"), key_id(b"a browser")
CUP, INVITATION = "CUP234", "ACDEFHJKMNPR"
SCHEMA_HASHES = ["2bf8b8d41b32e450", "f85b3abf64dd4688"]


@pytest.fixture
async def house(tmp_path, monkeypatch):
    monkeypatch.setattr(overview, "GATHERING_SECONDS", 0)
    house = await open_house(shutil.copytree(FOLDER, tmp_path / "server"), BEGUN + 600)
    yield house
    await house.close()


def test_released_steps_of_the_clubs_schema_are_frozen():
    steps = (" ".join(";".join(step).split()) for step in MIGRATIONS)
    assert [hashlib.sha256(step.encode()).hexdigest()[:16] for step in steps] == SCHEMA_HASHES


def test_it_has_a_row_in_every_table(tmp_path):
    shutil.copyfile(FOLDER / "club.db", tmp_path / "club.db")
    with ClubStore(tmp_path) as club:
        read = club.database.read
        tables = [name for (name,) in read("SELECT name FROM sqlite_master WHERE type = 'table'")]
        assert "pairings" in tables
        assert [name for name in tables if not list(read(f"SELECT 1 FROM {name}"))] == []


async def test_its_members_keep_their_ratings_keys_and_rights(house):
    members = {
        m["name"]: (m["keys"], m["ratings"], m["organiser"], m["banned"])
        for m in await house.host("members")
    }
    assert members == {
        "Ada": (1, {"connect4": 1662, "tictactoe": 1338}, True, False),
        "Bo": (1, {"connect4": 1338}, False, False),
        "Di": (1, {}, False, False),
        "Eve": (1, {}, False, True),
        "Fay": (1, {"tictactoe": 1662}, False, False),
        "Gus": (0, {}, False, False),
        "Zoë": (2, {}, False, False),
    }
    accounts = house.lobby.accounts
    assert (accounts.id_for_key(BROWSER), accounts.key(BROWSER).browser) == (IDS["Zoë"], True)
    assert accounts.is_sponsored(BROWSER, lambda _: False)
    assert house.lobby.membership.link(key_id(b"Gus"), INVITATION, "Gus") == "Gus"
    standings = await (await enter(house, "Ada")).ranking()
    assert set(standings.scores) == {ScoreRow("Bo", 1, 0, 0), ScoreRow("Fay", 0, 0, 1)}
    assert standings.daily == {"tictactoe": [DailyRow(1, "Zoë", 1, 20)]}


async def test_its_offer_chat_mute_welcome_and_void_game_hold(house):
    zoe, bo, di = [await enter(house, name) for name in ("Zoë", "Bo", "Di")]
    await house.settle(di)
    assert bo.summary.muted == ("Zoë",)
    (offer,) = zoe.overview.challenges
    assert (offer.name, offer.game, offer.pace) == ("Ada", "gomoku", GamePace(days=7))
    assert [(line.name, line.text) for line in zoe.chat] == [("Ada", "Hello, [b]all[/b].")]
    assert (await house.host("status"))["welcome"] == "Club night is on Friday."
    assert "The host has voided the game Eve v Di." in di.alerts
    assert past_games(house, "Di") == [("connect4", "0-1", Termination.RESIGNATION, False)]


async def test_its_games_go_on_and_the_copy_that_was_owed_is_made(house):
    bo, di, zoe = [await enter(house, name) for name in ("Bo", "Di", "Zoë")]
    await house.settle(bo)
    assert (bo.table.moves, bo.table.clocks) == (("4", "4"), (170, 180))
    await play(bo, di, "55667")
    (game,) = zoe.summary.games
    assert (game.moves, game.your_move) == (("MM,TL", "TL,MM", "MM,BR"), True)
    zoe.ask(Watch(game.id))
    await house.settle(zoe)
    assert (zoe.table.offer, zoe.chat[0].text) == (Player.FIRST, "Take your time.")
    await house.close()
    assert past_games(house, "Bo") == [("connect4", "1-0", Termination.RULES, True)] * 2
    assert [(game.tags["Event"], game.result) for game in house.games(FAY)] == [("Cup", "1-0")]
    assert house.owed() == set()


async def test_its_tournament_goes_on_to_its_end(house):
    callers = {name: await enter(house, name) for name in ("Ada", "Zoë")}
    callers["Fay"] = await house.enter(FAY, "Fay")
    await house.timer.advance(RETURN_SECONDS - COUNTDOWN_SECONDS)  # A restart puts the round off.
    game, bye = (await next_round(house, CUP)).boards
    assert (game.names, bye.names[0]) == (("Zoë", "Fay"), "Ada")
    await first_wins(callers, game)
    await house.lobby.settled()
    view = await house.host("standings", code=CUP)
    assert view.listing.finished
    assert {row.name: row.points for row in view.standings} == {"Zoë": 2, "Fay": 1, "Ada": 1}
