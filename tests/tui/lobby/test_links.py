"""The links to a private game, a table and a tournament, and where each of them lands."""

import re

import pytest
import segno

from inarow_tui.lobby.landing import begin_visit, place_of
from inarow_tui.lobby.link_screen import qr_lines
from inarow_tui.lobby.messages import Accept, GamePace, Join, SignUp
from inarow_tui.visit import Entrances
from tests.server.lobby.test_tournaments import next_round

URL = "https://club.example"


def serve_browsers(user):
    user.app.visit.entrances = Entrances("-p 2222 club.example", URL)


async def code_shown(user):
    await user.sees(f"{URL}/join/")
    code = re.search(r"/join/(\w+)", user.text)[1]
    await user.sees(f"ssh -t -p 2222 club.example join {code}")
    await user.sees(qr_lines(f"{URL}/join/{code}")[5])
    return code


def test_the_qr_code_draws_each_light_module_within_a_quiet_zone():
    lines = qr_lines(URL)
    rows = [[int(cell not in lit) for cell in line] for line in lines for lit in ("█▀", "█▄")]
    assert [bytearray(row[2:-2]) for row in rows[2:-3]] == list(segno.make_qr(URL).matrix)
    assert not any(rows[0] + rows[1] + rows[-3] + rows[-2])


async def test_a_private_games_link_is_shown_at_once_and_again_and_then_begins_it(house, in_lobby):
    bo = await house.enter("bo")
    async with in_lobby() as user:
        serve_browsers(user)
        await user.press("p", "enter")
        code = await code_shown(user)
        await user.press("c")
        assert user.app.clipboard == f"{URL}/join/{code}"
        await user.press("escape")
        await user.click(f"Code {code}")
        assert await code_shown(user) == code
        await user.press("escape", "L")
        assert await code_shown(user) == code
        bo.ask(Join(code))
        await user.sees("private")
        assert place_of(user.app) == bo.table.id
        await user.press("L")
        assert "/join/" not in user.text
        bo.ask(Join(code))  # A second tap on the link is no error.
        await house.settle(bo)
        assert bo.table and "No match has that code." not in bo.refusals


async def test_a_tables_link_seats_a_watcher_unless_the_game_is_private(house, in_lobby):
    bo, cy, di = [await house.enter(name) for name in ("bo", "cy", "di")]
    async with in_lobby() as user:
        serve_browsers(user)
        user.app.visit.lobby.ask(Accept((await bo.offer("connect4")).id))
        await user.sees("Moves")
        await user.press("L")
        cy.ask(Join((await code_shown(user)).upper()))
        await cy.until(lambda: cy.table)
        assert (cy.table.id, cy.table.side) == (bo.table.id, None)
    di.ask(Join((await cy.offer("connect4", private=True)).code))
    await di.until(lambda: di.table)
    assert (
        await (await house.enter("ed")).answer(Join(di.table.id), "refused") == "That game is over."
    )


async def test_a_tournaments_link_enters_it_and_takes_no_player_from_their_table(house, in_lobby):
    pace = {"clock": GamePace("3+2").clock}
    await house.host("create", name="Night", system="round-robin", game="tictactoe", pace=pace)
    bo = await house.enter("bo")
    async with in_lobby() as user:
        serve_browsers(user)
        await user.click("Night")
        await user.sees("Standings")
        await user.press("J", "L")
        code = await code_shown(user)
        assert await bo.answer(Join(code), "land") == code
        await house.host("start", code=code)
        await next_round(house, code)
        await user.sees("round 1")
        user.app.visit.lobby.ask(Join(code))
        await house.settle(bo)
        await user.press("L")
        assert await code_shown(user) == bo.table.id


async def test_a_server_without_a_web_port_shows_only_the_ssh_line(in_lobby):
    async with in_lobby("p", "enter") as user:
        await user.sees("ssh -t HOST join ")
        assert "█" not in user.text and "http" not in user.text


@pytest.mark.parametrize("place", ["@lobby", "@game7", "@gamex", "@game" + "9" * 30])
async def test_a_place_that_has_gone_lands_in_the_lobby(in_lobby, place):
    async with in_lobby("escape") as user:
        assert place_of(user.app) == ""
        begin_visit(user.app, False, place)
        await user.sees("Quick game")
        assert place_of(user.app) == "@lobby" and "No match" not in user.text


async def test_leaving_a_rounds_table_leads_to_the_standings(house, in_lobby):
    terms = {"system": "round-robin", "game": "gomoku", "pace": {"clock": "3+2"}}
    code, bo = await house.host("create", name="Night", **terms), await house.enter("bo")
    async with in_lobby() as user:
        await bo.answer(Join(code), "land")
        user.app.visit.lobby.ask(SignUp(code))
        await user.sees("Night")
        await house.settle(bo)
        await house.host("start", code=code)
        await next_round(house, code)
        await user.sees("round 1")
        await user.press("d", "4", "escape")
        await user.sees("Standings")
        assert bo.table.offer is None
