from inarow_saves import Record, Seat
from tests.tui.user import match


async def test_continue_restores_the_game(open_app):
    async with open_app(match("connect4")) as user:
        await user.press("4", "4", "5")
    async with open_app() as user:
        await user.click("Continue")
        await user.sees("Bo to move")
        assert user.app.screen.controller.match.position == "4 4 5"


async def test_a_stored_game_that_cannot_be_played_is_not_continued(open_app, store):
    store.save(Record("chess", Seat("A"), Seat("B"), ("e4",)))
    async with open_app() as user:
        await user.press("c")
        await user.sees("There is no unfinished game")
