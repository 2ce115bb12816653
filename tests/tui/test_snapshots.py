"""A few screens, held to the letter. `INAROW_UPDATE_SNAPSHOTS=1` rewrites them."""

import os
from pathlib import Path

import pytest

from tests.tui.user import match

SCREENS = {
    "setup": (None, ["n"], (80, 24)),
    "options": (None, ["n", "m"], (80, 24)),
    "match": (match("connect4", moves="44453", clock="3+2"), [], (80, 24)),
    "match-large": (match("tictactoe", moves="5", clock="10+5", rounds=3), [], (120, 36)),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_a_screen_matches_its_snapshot(open_app, monkeypatch, name):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("inarow_tui.controller.Timer.now", lambda timer: 0.0)
    opening, keys, size = SCREENS[name]
    async with open_app(opening, size) as user:
        await user.press(*keys)
        # The title line tells of the engine, which may be compiling.
        shown = "".join(f"{line.rstrip()}\n" for line in user.text.split("\n")[1:])
    path = Path(__file__).with_name("snapshots") / f"{name}.txt"
    if os.environ.get("INAROW_UPDATE_SNAPSHOTS"):
        path.write_text(shown, "utf-8")
    assert shown == path.read_text("utf-8")
