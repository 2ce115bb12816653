"""Input that comes faster than screens open and close, and terminals with no room at all."""

import asyncio

import pytest
from textual import events
from textual.content import Content

from inarow_tui.history.screen import HistoryScreen
from inarow_tui.home.rules_screen import RulesScreen
from inarow_tui.ui.text import Line, strip_of
from tests.tui.user import until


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


@pytest.mark.parametrize("turns", range(0, 12, 2))
@pytest.mark.parametrize("asked", [False, True])
async def test_keys_typed_while_quitting_do_no_harm(open_app, turns, asked):
    async with open_app() as user:
        for key in ("g", "question_mark", "z", "escape", "z") * 3:
            user.app.post_message(events.Key(key, None))
        for _ in range(turns):
            await asyncio.sleep(0)
        if asked:
            user.app.exit()
            await until(lambda: not user.app.is_running)
    assert not user.app.return_code


async def test_a_line_can_be_drawn_in_no_width(open_app):
    async with open_app() as user:
        await user.app.screen.mount(line := Line())
        line.styles.width = 0
        await user.pilot.pause()
        assert strip_of(line, Content("words")).text == ""
