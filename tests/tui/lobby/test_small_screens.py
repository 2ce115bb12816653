"""The lobby, a table and the standings at 40x24, by taps alone."""

from inarow_tui.lobby.messages import Move, SignUp
from tests.tui.phone import PHONE, Phone


async def test_a_phone_reads_the_standings_and_plays_and_talks_at_a_table(house, in_lobby):
    bo = await house.enter("bo")
    terms = {"system": "swiss", "game": "tictactoe", "pace": {"clock": "3+2"}, "rounds": 3}
    bo.ask(SignUp(await house.host("create", name="Club night", **terms)))
    await bo.offer(side=1)
    async with in_lobby() as user:
        phone = Phone(user.pilot)
        await phone.pilot.resize_terminal(*PHONE)
        await phone.tap("Club night")
        await phone.tap_bar("join")
        await phone.sees("2 players")
        await phone.tap_bar("back")
        await phone.from_menu("Ratings and scores")
        await phone.sees("Leaderboard")
        await phone.tap_bar("back")
        await phone.tap("People: 2")
        await phone.sees("Here: 2")
        await phone.tap("Play")
        await phone.tap("Bo  ")
        await phone.sees("Your move")
        await phone.tap_move("5")
        await bo.until(lambda: bo.table and bo.table.moves == ("5",))
        bo.act(Move, 1, "1")
        await phone.tap("tap to talk")
        await phone.write("Hello\r")
        await phone.sees("Ada: Hello")
        await phone.tap_bar("back")  # It closes the chat, and stays at the table.
        await phone.tap_bar("resign")
        await phone.tap_bar("yes, resign")
        await phone.sees("by resignation")
        await phone.is_whole()
