from datetime import date

from inarow.coach.puzzles import daily_puzzle
from inarow_tui import routes
from inarow_tui.boards import MiniBoard
from tests.tui.user import until


async def test_todays_puzzle_goes_from_home_to_a_line_to_share(open_app, monkeypatch):
    monkeypatch.setattr("inarow_tui.study.exercise.REPLY_PAUSE", 0)
    async with open_app() as user:
        await user.click("Today's puzzle")
        await user.sees("gives a hint")
        play = user.app.screen.exercise
        for move in daily_puzzle("connect4", date.today()).solution[::2]:
            await until(lambda: play.picture().playable)
            await user.press(move)
        await user.sees("copies this line")
        await user.press("c", "escape")
        assert user.app.clipboard.endswith("solved at the first try.")
        await user.sees("Solved at the first try")


async def test_the_menu_leads_to_each_game_and_a_route_to_a_theme(open_app):
    async with open_app() as user:
        await user.press("p", "right")
        await user.sees("Two grids in a line")
        await user.click("Your mistakes")
        await user.sees("No mistake is due")
        await user.click("Rated")
        await user.press("s")
        await user.sees("The solution")
        await user.click("goes on")
        await user.sees("gives a hint")
        session = user.app.screen.session
        await user.press("b", "y")
        await until(lambda: routes.name_of(user.app.screen) == "board")
        assert session.attempt.solved is False
        routes.open_puzzles(user.app.screen, "connect4", "stack")
        await user.sees("Stacked threats")
        routes.open_puzzles(user.app.screen, "connect4", "opening")
        await user.sees("inarow › Openings")


async def test_an_idea_with_no_puzzles_says_so(open_app):
    async with open_app() as user:
        routes.open_puzzles(user.app.screen, "connect4", "vcf")
        await user.sees("That idea has no puzzles")


async def test_an_open_menu_has_the_new_days_puzzle_after_midnight(open_app, monkeypatch):
    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.fromordinal(date.today().toordinal() + 1)

    async with open_app() as user:
        await user.press("p")
        await user.sees("By theme")
        shown = []
        monkeypatch.setattr(MiniBoard, "show", lambda _, game, state, last: shown.append(state))
        monkeypatch.setattr("inarow_tui.puzzles.menu_screen.date", Tomorrow)
        user.app.screen.new_day()
        assert shown[-1] == daily_puzzle("connect4", Tomorrow.today()).match().state
