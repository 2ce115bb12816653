"""Where a visit begins: at the name's screen, in a link's game, or where the last app was."""

from contextlib import suppress

from inarow import InarowError
from inarow_saves.record import UNFINISHED
from inarow_tui.lobby.account_screens import NameScreen
from inarow_tui.lobby.presence import client_of
from inarow_tui.lobby.screen import LobbyScreen
from inarow_tui.lobby.table_screen import RemoteMatchScreen
from inarow_tui.match.opening import local_screen
from inarow_tui.match.screen import MatchScreen
from inarow_tui.ui.base_app import BaseApp
from inarow_tui.ui.page import Page

_LOBBY, _LOCAL_GAME = "@lobby", "@game"


def begin_visit(app: BaseApp, is_new: bool, code: str) -> None:
    """Have a new member confirm their name, and then land at a `code` or a `place_of`."""

    def land() -> None:
        if code:
            app.push_screen(_screen_at(app, code))

    if is_new:
        app.push_screen(NameScreen(land))
    else:
        land()


def place_of(app: BaseApp) -> str | None:
    """The code by which another app would land where this one is. None before it has landed."""
    for screen in reversed(app.screen_stack):
        if isinstance(screen, NameScreen):
            return None
        if isinstance(screen, RemoteMatchScreen):
            table = client_of(app).table
            return table.id if table and table.result == UNFINISHED else _LOBBY
        if isinstance(screen, MatchScreen) and (id := screen.controller.record.id):
            return f"{_LOCAL_GAME}{id}"
        if isinstance(screen, LobbyScreen):
            return _LOBBY
    return ""


def _screen_at(app: BaseApp, code: str) -> Page:
    with suppress(InarowError, ValueError, OverflowError):
        if code.startswith(_LOCAL_GAME):
            record = app.store.get(int(code.removeprefix(_LOCAL_GAME)))
            if record is not None:
                return local_screen(app, record)
    return LobbyScreen("" if code.startswith("@") else code)
