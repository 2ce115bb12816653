"""The app as one visitor runs it, in a process that has just been forked from the warm parent."""

import asyncio
import fcntl
import os
import socket
import sys
import termios
from functools import partial

import msgspec

from inarow.engine.client import Engine
from inarow.engine.link import MAX_LINE, Link
from inarow_server.apps.admission import Admission
from inarow_tui.launch import launch
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.landing import begin_visit
from inarow_tui.visit import Visit


def run_app(terminal: int, engine: int, lobby: int) -> None:
    """The arguments are descriptors. Python itself has seeded `random` anew at the fork."""
    _take_terminal(terminal)
    os.write(2, b"%d\n" % os.getpid())
    with open(2, "rb", closefd=False) as server:
        told = msgspec.json.decode(server.readline(), type=Admission)
    os.chdir(told.folder)
    os.environ.update(told.variables, INAROW_HOME=os.fsdecode(told.folder))
    screen = open(1, "w", encoding=told.encoding, errors="replace", closefd=False)  # noqa: SIM115
    sys.stdout = sys.__stdout__ = screen  # type: ignore[misc]
    client = LobbyClient(socket.socket(fileno=lobby))
    is_led = told.is_new or told.code
    launch(
        opening=partial(begin_visit, is_new=told.is_new, code=told.code) if is_led else None,
        engine=pool_engine(socket.socket(fileno=engine)),
        visit=Visit(told.name, told.guest, client, told.entrances, told.in_browser),
        most_games=told.most_games,
    )


def pool_engine(line: socket.socket) -> Engine:
    """The server's pool, as an engine. It has no process of its own to wait for."""

    async def link() -> Link:
        reader, writer = await asyncio.open_connection(sock=line, limit=MAX_LINE)
        # Closing would wait for a server that is stopped to take what is still unsent.
        return Link(reader, writer, writer.transport.abort, lambda: asyncio.sleep(0))

    return Engine(link, shared=True)


def _take_terminal(terminal: int) -> None:
    """In a session of its own, the app gets SIGHUP when the server's end closes."""
    os.setsid()
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    os.dup2(terminal, 0)
    os.dup2(terminal, 1)
    os.close(terminal)
