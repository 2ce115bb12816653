"""The app as one visitor runs it. The server starts this on a pty, and describes the visit."""

import asyncio
import gc
import os
import socket

import msgspec

from inarow_tui.engine.link import MAX_LINE, Link
from inarow_tui.visit import Visit

VARIABLE = "INAROW_VISIT"


class Admission(msgspec.Struct, tag=True, frozen=True):
    """What the server tells an app, as JSON in `VARIABLE`."""

    name: str
    guest: bool
    most_games: int
    engine_fd: int
    lobby_fd: int


async def _link(line: socket.socket) -> Link:
    """The line to the pool. It has no process of its own to wait for."""
    reader, writer = await asyncio.open_connection(sock=line, limit=MAX_LINE)
    # Closing would wait for a server that is stopped to take what is still unsent.
    return Link(reader, writer, writer.transport.abort, lambda: asyncio.sleep(0))


def main() -> None:
    gc.disable()  # As in `launch`, whose imports these are too.
    from inarow_tui.engine.client import Engine
    from inarow_tui.launch import launch
    from inarow_tui.lobby.client import LobbyClient

    told = msgspec.json.decode(os.environ.pop(VARIABLE), type=Admission)
    line = socket.socket(fileno=told.engine_fd)
    visit = Visit(told.name, told.guest, LobbyClient(socket.socket(fileno=told.lobby_fd)))
    engine = Engine(lambda: _link(line), shared=True)
    launch(engine=engine, visit=visit, most_games=told.most_games)
