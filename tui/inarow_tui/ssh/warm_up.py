"""Loading, once and for all visitors, what their apps would each load and work out.

Whatever stays in memory here is shared by every app. So it must hold for any terminal, and no
thread or open file may stay behind.
"""

import asyncio
import os
import socket
import tempfile
from importlib import import_module
from pathlib import Path

from textual.pilot import Pilot

from inarow import load_game
from inarow_saves import Record, Seat, Store
from inarow_tui import routes
from inarow_tui.app import InarowApp
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.ssh.visit import pool_engine
from inarow_tui.ui.page import Page
from inarow_tui.visit import Visit

_GAMES = "tictactoe", "ultimate", "connect4"
_IMPORTED_LATE = (
    "engine.connection",
    "home.palette",
    "home.tiles",
    "lobby.home_news",
    "match.opening",
    "terminal.unix_driver",
    "ui.help",
)


def load() -> None:
    """Import every screen."""
    for name in routes.SCREENS:
        routes.screen_class(name)
    for module in _IMPORTED_LATE:
        import_module(f"inarow_tui.{module}")


def rehearse() -> None:
    """Go through the commonest screens, to fill the caches of styles and of boards' tiles.

    It is headless, because Rich keeps a style's escape codes whatever terminal they were made for.
    """
    for terminal in {"TERM": "xterm-256color"}, {"COLORTERM": "truecolor"}:
        os.environ.update(terminal)
        asyncio.run(_visit())
        for name in terminal:
            del os.environ[name]


async def _visit() -> None:
    (engine, no_pool), (lobby, no_lobby) = socket.socketpair(), socket.socketpair()
    folder = tempfile.TemporaryDirectory()
    with engine, no_pool, lobby, no_lobby, folder, Store(Path(folder.name)) as store:
        app = InarowApp(store, pool_engine(engine), visit=Visit("", False, LobbyClient(lobby)))
        await app.run_async(headless=True, size=(80, 24), auto_pilot=_look_around)


async def _look_around(pilot: Pilot[object]) -> None:
    app = pilot.app
    await pilot.pause(0)
    home = app.screen
    assert isinstance(home, Page)

    async def leave() -> None:
        await pilot.pause(0)
        await app.pop_screen()

    for name in "setup", "lobby":
        routes.open_screen(home, name)
        await leave()
    for name in _GAMES:
        game = load_game(name)
        move = game.format_move(game.moves(game.start())[0])
        routes.open_match(home, Record(name, Seat("A"), Seat("B"), (move,)))
        await leave()
    app.exit()
