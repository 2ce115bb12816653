"""The app as one visitor runs it. The server starts this on a pty, and describes the visit."""

import asyncio
import gc
import json
import os
import socket
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from inarow_tui.engine.client import Link
    from inarow_tui.lobby.client import LobbyClient

VARIABLE = "INAROW_VISIT"


@dataclass(frozen=True)
class Visit:
    name: str
    guest: bool
    lobby: "LobbyClient"


async def _link(line: socket.socket) -> "Link":
    """The line to the pool. It has no process of its own to wait for."""
    from inarow_tui.engine.client import Link
    from inarow_tui.engine.wire import MAX_LINE

    reader, writer = await asyncio.open_connection(sock=line, limit=MAX_LINE)
    return Link(reader, writer, writer.close, lambda: asyncio.sleep(0))


def main() -> None:
    gc.disable()  # As in `launch`, whose imports these are too.
    from inarow_tui.engine.client import Engine
    from inarow_tui.launch import launch
    from inarow_tui.lobby.client import LobbyClient

    told = json.loads(os.environ.pop(VARIABLE))
    line = socket.socket(fileno=told["engine"])
    visit = Visit(told["name"], told["guest"], LobbyClient(socket.socket(fileno=told["lobby"])))
    engine = Engine(lambda: _link(line), shared=True)
    launch(engine=engine, visit=visit, most_games=told["most_games"])
