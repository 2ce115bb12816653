"""The lobby and its client, over socket pairs."""

import asyncio
import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from inarow_saves import Record, Seat, Store
from inarow_tui.lobby.server import lobby as server
from inarow_tui.lobby.server import people
from inarow_tui.lobby.server import rate_limit as allowance
from tests.tui.lobby.house import play


async def test_a_watched_game_lands_once_in_both_libraries_and_reveals_no_id(house):
    ada, bo = await house.game("14")
    cy = await house.enter("cy")
    cy.ask("watch", id=cy.hall["tables"][0]["id"])
    await ada.until(lambda: ada.table["watchers"] == 1 and cy.table)
    assert ada.playing and house.lobby.is_playing(bo.visitor.id)
    assert await cy.refused_here("resign") == "You are only watching."
    await play(ada, bo, "253")
    await cy.until(lambda: cy.table["result"] == "1-0")
    assert not ada.playing and not house.lobby.is_playing(bo.visitor.id)
    await house.restart()
    for key in ("ada", "bo"):
        (game,) = house.games(key)
        assert (game.moves, game.result, [*game.tags]) == (tuple("14253"), "1-0", ["Table"])
    assert house.games("cy") == house.games("lobby") == []
    told = json.dumps([ada.heard, bo.heard, cy.heard])
    assert "secret" not in told and str(house.folder) not in told


async def test_moves_out_of_turn_out_of_date_or_against_the_rules_are_refused(house):
    ada, bo = await house.game("5")
    assert await ada.refused_here("move", ply=1, move="1") == "It is not your turn."
    assert "has changed" in await bo.refused_here("move", ply=0, move="1")
    for move in ("5", "0", "\x1b[2J", "1 2"):
        assert (await bo.refused_here("move", ply=1, move=move)).startswith("Not there")
    assert "cannot be done" in await bo.refused_here("rematch")
    assert "at the table" in await bo.refused_here("claim")
    assert "another game" in await bo.refusal("challenge", game="connect4", side=0, private=False)
    assert ada.table["moves"] == ["5"]


async def test_malformed_requests_are_refused_and_the_connection_goes_on(house):
    ada = await house.enter("ada")
    for value in ([], {}, 7, 1.0, "nothing", "ultimate:tiebreak=x"):
        assert await ada.refusal("challenge", game=value, side=0, private=False)
        assert await ada.refusal("challenge", game="tictactoe", side=value, private=False)
        for do in ("accept", "watch", "move"):
            assert await ada.refusal(do, id=value, table=value)
    assert (await ada.offer("ultimate:tiebreak=boards"))["game"] == "ultimate:tiebreak=boards"


@pytest.mark.parametrize("line", [b"\xff\n", b"[]\n", b"[" * 5000 + b"\n", b"x" * 70_000])
async def test_a_line_that_is_no_message_ends_that_connection(house, line):
    sock, _, served = await house.connect("eve")
    with sock:
        sock.sendall(line)
        await asyncio.wait_for(served, 5)
    assert (await house.enter("ada")).hall["people"] == [["Ada", "lobby"]]


async def test_a_visitor_who_does_not_read_is_dropped(house, monkeypatch):
    monkeypatch.setattr(people, "MOST_UNREAD", 500)
    sock, _, served = await house.connect("eve")
    with sock:
        sock.sendall(b"{}\n" * 60)
        await asyncio.wait_for(served, 5)
    assert (await house.enter("ada")).hall["people"] == [["Ada", "lobby"]]


async def test_a_private_match_needs_its_code_and_cannot_be_watched(house):
    ada, bo, eve = [await house.enter(key) for key in ("ada", "bo", "eve")]
    mine = await ada.offer(side=1, private=True)
    assert "no longer open" in await eve.refusal("accept", id=mine["id"])
    assert "your own" in await ada.refusal("join", code=mine["code"])
    for _ in range(5):
        assert "No match" in await eve.refusal("join", code="00000")
    assert "Too many" in await eve.refusal("join", code=mine["code"])
    bo.ask("join", code=f" {mine['code'].lower()} ")
    await eve.until(lambda: ["Bo", "playing"] in eve.hall["people"])
    assert bo.table["names"] == ["Bo", "Ada"] and eve.hall["tables"] == []
    assert await eve.refusal("watch", id=bo.table["id"])
    assert mine["code"] not in json.dumps(eve.heard)


async def test_namesakes_are_told_apart_and_leavers_take_their_challenge_along(house):
    ada, other = await house.enter("ada"), await house.enter("other", "ADA")
    assert (await house.enter("ada", "Again")).hall["you"] == "Ada"
    await other.offer()
    await ada.until(lambda: [c["name"] for c in ada.hall["challenges"]] == ["ADA (2)"])
    await other.hang_up()
    await ada.until(lambda: ada.hall["people"] == [["Ada", "lobby"]])
    assert ada.hall["challenges"] == []


def test_a_long_namesake_is_shortened_so_that_its_number_shows():
    taken = ["Bartholomew-the-long", "Bartholo (2)"]
    assert people.distinct_name("Bartholomew-the-long", taken) == "Bartholo (3)"


async def test_a_draw_takes_two_and_a_rematch_swaps_sides(house):
    ada, bo = await house.game("5")
    ada.act("draw")
    await bo.until(lambda: bo.table["offer"] == 0)
    await play(ada, bo, "1")
    assert ada.table["offer"] is None
    bo.act("draw")
    assert "already" in await bo.refused_here("draw")
    ada.act("draw")
    await bo.until(lambda: bo.table["result"] == "1/2-1/2")
    ada.act("rematch")
    bo.act("rematch")
    await ada.until(lambda: ada.table["names"] == ["Bo", "Ada"])
    ada.act("resign")
    await bo.until(lambda: bo.table["result"] == "1-0")
    await house.close()
    assert [g.termination for g in house.games("bo")] == [
        "Ada resigned.",
        "Agreed by both players.",
    ]


async def test_a_game_survives_a_drop_and_a_restart_and_can_be_claimed_after_the_wait(house):
    ada, bo = await house.game("51")
    await bo.hang_up()
    assert "more to come back" in await ada.refused_here("claim")
    assert (await house.enter("bo", "Renamed")).table["moves"] == ["5", "1"]
    await ada.until(lambda: ada.claim_at is None)
    await house.restart(claim_after=0.2)
    await asyncio.sleep(0.2)
    ada = await house.enter("ada")
    assert ada.playing and ada.table["moves"] == ["5", "1"] and ada.table["claim_in"] > 0
    await asyncio.sleep(0.2)
    ada.act("claim")
    await ada.until(lambda: not ada.playing)
    await house.close()
    assert [(g.result, g.termination) for g in house.games("bo")] == [("1-0", "Bo left the game.")]


async def test_a_guest_who_has_left_loses_at_once_and_nothing_is_written_for_them(house):
    ada, bo = await house.game("5", guest=True)
    await bo.hang_up()
    ada.act("claim")
    await ada.until(lambda: not ada.playing)
    await house.close()
    assert len(house.games("ada")) == 1 and not bo.visitor.folder.exists()


async def test_an_abandoned_game_expires(house, monkeypatch):
    await house.game("5")
    monkeypatch.setattr(server, "ABANDONED_AFTER", 0)
    await house.restart()
    assert not house.lobby.is_playing("secret-ada")
    await house.close()
    assert [g.termination for g in house.games("ada")] == ["Abandoned by both players."]


async def test_a_library_that_cannot_be_written_gets_its_game_at_the_next_start(house):
    (house.folder / "bo").write_text("in the way")
    await house.game("14253")
    await house.close()
    (house.folder / "bo").unlink()
    shutil.rmtree(house.folder / "ada")
    await house.restart()
    await house.close()
    assert [len(house.games(key)) for key in ("ada", "bo", "lobby")] == [0, 1, 0]


@pytest.mark.parametrize("away", [False, True])
async def test_a_full_library_goes_without_and_its_owner_is_told_once(house, away):
    with Store(house.folder / "bo") as store:
        store.save(Record("connect4", Seat("A"), Seat("B"), ("4",)))
    await house.restart(most_games=1)
    ada, bo = await house.game("1425")
    if away:
        await bo.hang_up()
    ada.act("move", ply=4, move="3")
    await ada.until(lambda: not ada.playing)
    await ada.hang_up()  # This waits for the disk.
    again = [await house.enter("bo") for _ in range(2)]
    await house.close()
    told = [json.dumps(caller.heard).count("not kept") for caller in (ada, bo, *again)]
    assert told == [0, not away, away, 0]
    assert [len(house.games(key)) for key in ("ada", "bo", "lobby")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("module", "absent"), [("client", "lobby.server"), ("server.lobby", "textual")]
)
def test_each_side_imports_only_what_it_needs(module, absent):
    code = f"import sys, inarow_tui.lobby.{module}; print(*sys.modules)"
    assert absent not in subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.fixture
def clock(monkeypatch):
    """The allowances' clock, which moves only when a test moves it."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(allowance, "time", clock)
    return clock


def test_an_allowance_refills_but_not_past_its_burst(clock):
    bucket = allowance.Allowance(burst=100, rate=10)
    assert bucket.spend(100)
    clock.now = 1
    assert bucket.spend(10)
    clock.now = 1000
    assert not bucket.spend(101)


async def test_requests_past_sixty_at_once_wait_their_turn_and_none_is_lost(
    house, clock, monkeypatch
):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(server, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    ada = await house.enter("ada")
    for _ in range(62):
        ada.ask("dance")
    await ada.until(lambda: sum("refused" in message for message in ada.heard) == 62)
    assert pauses == pytest.approx([0] * 60 + [0.05, 0.1, 0.15])


async def test_an_eleventh_game_at_once_is_refused_until_six_seconds_pass(house, clock):
    ada, bo = await house.game()
    for number in range(1, 11):
        table = ada.table["id"]
        ada.act("resign")
        await ada.until(lambda: not ada.playing and not bo.playing)
        if number < 10:
            ada.act("rematch")
            bo.act("rematch")
            await ada.until(lambda old=table: old not in (ada.table["id"], bo.table["id"]))
    refusal = await ada.refusal("challenge", game="tictactoe", side=0, private=False)
    assert refusal.startswith("Too many games too quickly.")
    clock.now += 6.1
    ada.ask("stand")
    assert (await ada.offer())["game"] == "tictactoe"


async def test_a_full_server_refuses_a_game_until_a_table_stands_empty(house, monkeypatch):
    monkeypatch.setattr(server, "MOST_TABLES", 1)
    ada, bo = await house.game("5")
    cy, di = await house.enter("cy"), await house.enter("di")
    offer = await cy.offer()
    assert await di.refusal("accept", id=offer["id"]) == "All 1 tables are in use."
    ada.ask("stand")
    bo.ask("stand")
    await ada.until(lambda: not ada.table and not bo.table)
    di.ask("accept", id=offer["id"])
    await di.until(lambda: cy.table and di.table)
    assert not house.lobby.is_playing(ada.visitor.id)
