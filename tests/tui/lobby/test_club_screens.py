"""Tournaments, profiles, the account and moves that are set ahead, as a member sees them."""

from inarow_tui import routes
from inarow_tui.lobby.messages import Accept, GamePace, Move, SignUp
from tests.server.house import play
from tests.tui.user import until


async def test_an_organiser_creates_a_tournament_and_is_seated_and_brought_back(house, in_lobby):
    bo = await house.enter("bo")
    async with in_lobby() as user:
        await house.host("organiser", member="ada", is_one=True)
        await until(lambda: user.app.visit.lobby.summary.organiser)
        await user.press("T", "n")
        await user.click("Tic-tac-toe")
        await user.click("Create it")
        await user.sees("J joins.")
        await user.press("J")
        await user.sees("You are in.")
        bo.ask(SignUp(*(listing.id for listing in await house.host("listings"))))
        await user.sees("2 players")
        await user.press("G")
        await user.sees("Round 1 begins")
        await house.timer.advance(31)
        await user.sees("round 1 ·")
        await until(lambda: bo.table)
        await user.press("x", "y")
        await user.sees("keeps you in the tournament")
        await user.press("escape")
        await user.sees("0-1*")
        assert routes.name_of(user.app.screen) == "tournament"


async def test_sitting_out_is_asked_about_first(house, in_lobby):
    await house.host(
        "create",
        name="Cup",
        system="swiss",
        game="tictactoe",
        pace={"clock": "3+2"},
        rounds=3,
        starts_in=None,
    )
    async with in_lobby() as user:
        await user.sees("Cup")
        await user.press("T")
        await user.sees("where you can join")
        await user.press("enter")
        await user.sees("J joins.")
        await user.press("J")
        await user.sees("You are in.")
        await user.press("x", "n")
        await user.sees("You are in.")
        await user.press("x", "y")
        await user.sees("J joins.")


async def test_a_profile_leads_to_the_review_of_another_members_game(house, in_lobby):
    bo, cy = await house.enter("bo"), await house.enter("cy")
    cy.ask(Accept((await bo.offer(pace=GamePace("3+2", rated=True))).id))
    await until(lambda: bo.table and cy.table)
    await play(bo, cy, "14253")
    async with in_lobby() as user:
        await user.click("Bo")
        await user.sees("1 won, 0 drawn, 0 lost")
        await user.click("v Cy")
        await user.sees("inarow › Review")
        assert not user.app.store.games()


async def test_a_member_gets_a_code_and_changes_their_name(house, in_lobby):
    async with in_lobby() as user:
        await user.press("a", "n")
        await user.sees("ssh HOST link")
        await user.press("escape", "r", *"Zed", "enter")
        await user.sees("You are Zed.")


async def test_a_move_is_set_while_waiting_and_withdrawn_or_played(house, in_lobby):
    bo = await house.enter("bo")
    await bo.offer(side=0)
    async with in_lobby() as user:
        await user.click("Bo  ")
        await user.sees("Bo to move")
        await user.press("5")
        await user.sees("Your next move is set.")
        await user.press("escape", "1")
        bo.act(Move, 0, "9")
        await bo.until(lambda: bo.table.moves == ("9", "1"))
        await user.sees("Bo to move")
        await user.press("2")
        bo.act(Move, 2, "2")
        await user.sees("cannot be played now")
        assert len(bo.table.moves) == 3


async def test_twenty_people_fit_and_each_can_be_clicked(house, in_lobby):
    for number in range(20):
        await house.enter(f"pupil{number:02}")
    async with in_lobby() as user:
        await user.sees("Here: 21")
        assert all(f"Pupil{number:02}" in user.text for number in range(20))
        await user.click("Pupil18")
        await user.sees("Your score against them")
        assert user.app.screen.heading() == ("Profile", "Pupil18")
