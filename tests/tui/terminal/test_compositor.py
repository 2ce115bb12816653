"""A partial repaint sends just what Textual's own compositor would."""

import random
import re

from textual._compositor import Compositor
from textual.geometry import Region

from inarow_saves import Store
from inarow_tui.app import InarowApp

WRITING_NOTHING = re.compile(r"\x1b\[[\d;]+H(\x1b\[[\d;]+m)*(?=\x1b\[[\d;]+H|\n|$)")


async def test_any_part_of_a_match_under_a_notice_is_drawn_as_textual_draws_it(home, monkeypatch):
    chance = random.Random(0)
    with Store(home) as store:
        async with InarowApp(store).run_test(notifications=True) as pilot:
            await pilot.press("n", "enter")
            pilot.app.notify("Over the board")
            await pilot.pause()
            compositor = pilot.app.screen._compositor

            def repaint(regions):
                compositor._dirty_regions = set(regions)
                sent = compositor.render_partial_update().render_segments(pilot.app.console)
                return WRITING_NOTHING.sub("", sent)

            def region():
                x, y = chance.randrange(80), chance.randrange(24)
                return Region(x, y, chance.randint(1, 80 - x), chance.randint(1, 24 - y))

            changes = [[region() for _ in range(chance.randint(1, 2))] for _ in range(60)]
            ours = list(map(repaint, changes))
            monkeypatch.setattr(type(compositor), "_get_renders", Compositor._get_renders)
            assert ours == list(map(repaint, changes))
