import asyncio

import pytest

from inarow_tui.history.screen import HistoryScreen
from inarow_tui.home.rules_screen import RulesScreen


@pytest.mark.parametrize("screen", [RulesScreen, HistoryScreen])
async def test_a_screen_may_be_removed_at_any_moment_of_its_opening(open_app, screen):
    async with open_app() as user:
        for turns in range(6):
            user.app.push_screen(opening := screen())
            for _ in range(turns):
                await asyncio.sleep(0)
            opening.remove()
            await user.app.pop_screen()
            await user.sees("New match")
