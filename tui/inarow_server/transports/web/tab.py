"""One tab of a browser, as the `Terminal` of a visit. It outlasts a websocket that drops.

Binary messages are the terminal's bytes, both ways. Text messages are JSON:

page    [COLUMNS, ROWS]                  the terminal has a new size
server  {}                               the connection is alive
server  {"end": WORDS, "again": BOOL}    the visit is over; `again` if another can begin at once
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from inarow_server.limits import AWAY_SECONDS, EXIT_SECONDS, RELOAD_SECONDS
from inarow_server.lobby.accounts import Account
from inarow_server.visits import HostedVisit, Services

Cells = Annotated[int, msgspec.Meta(ge=1, le=65_535)]
_BEAT_SECONDS = 5.0
_HIGH_WATER = 1 << 16
# What an app turns on as it starts, and a page that was reloaded has lost: the second screen, a
# hidden cursor, no wrapping, and mouse and paste reports. The first byte cancels any
# sequence that the drop cut short.
_MODES = b"\x18\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h"
_LEFT = "You have left. This browser keeps your account."
_TAKEN = "This visit has moved to another tab."


class _Outbox:
    """Sends a websocket its messages in order, and closes it after the last."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.on_full: Callable[[bool], None] = lambda _: None
        self.socket, self._transport = socket, transport
        self._messages: deque[bytes | str | None] = deque()
        self._unsent = 0
        self._has_messages = asyncio.Event()

    def put(self, message: bytes | str | None) -> None:
        """None closes the socket."""
        self._messages.append(message)
        self._count(len(message or b""))
        self._has_messages.set()

    def end(self, words: str, again: bool = False) -> None:
        """A page that does not take these last words is cut off."""
        asyncio.get_running_loop().call_later(EXIT_SECONDS, self._transport.abort)
        self.put(msgspec.json.encode({"end": words, "again": again}).decode())
        self.put(None)

    async def run(self) -> None:
        with suppress(ConnectionError):
            while await self._has_messages.wait() and (message := self._take()) is not None:
                if isinstance(message, str):
                    await self.socket.send_str(message)
                else:
                    await self.socket.send_bytes(message)
                self._count(-len(message))
            await self.socket.close()

    def _take(self) -> bytes | str | None:
        if len(self._messages) == 1:
            self._has_messages.clear()
        return self._messages.popleft()

    def _count(self, size: int) -> None:
        was_full = self._unsent > _HIGH_WATER
        self._unsent += size
        if (self._unsent > _HIGH_WATER) != was_full:
            self.on_full(not was_full)


async def turn_away(
    socket: web.WebSocketResponse, transport: asyncio.Transport, reason: str
) -> None:
    outbox = _Outbox(socket, transport)
    outbox.end(reason)
    await outbox.run()


class Tab:
    term = "xterm-256color"
    variables = {b"COLORTERM": b"truecolor"}

    def __init__(self, services: Services, account: Account, address: str, code: str) -> None:
        self.account, self.address = account, address
        self.size = 0, 0
        self.finished = False
        self._services, self._code = services, code
        self._visit: HostedVisit | None = None
        self._outbox: _Outbox | None = None
        self._may_read, self._answered = asyncio.Event(), asyncio.Event()
        self._may_read.set()
        self._dropped = math.inf
        self._patience = 0.0
        self._last_beat = time.monotonic()

    async def serve(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, size: tuple[int, int]
    ) -> None:
        """Begin the visit or go on with it, until this socket closes or another takes its place."""
        if self._outbox is not None:
            self._let_go().end(_TAKEN)
        self._outbox = outbox = _Outbox(socket, transport)
        outbox.on_full = self._pause_output
        self.size, self._dropped = size, math.inf
        sending = asyncio.create_task(outbox.run())
        if self._visit is None:
            self._visit = self._services.run_visit(self.account, self, self._code)
        else:
            self.write(_MODES)
            self._visit.resized()
            self._visit.repaint()
        try:
            await self._receive(outbox)
        finally:
            sending.cancel()
            asyncio.get_running_loop().call_later(EXIT_SECONDS, transport.abort)
            if self._outbox is outbox:
                self._let_go()
                has_left = socket.close_code in (WSCloseCode.OK, WSCloseCode.GOING_AWAY)
                self._dropped = time.monotonic()
                self._patience = RELOAD_SECONDS if has_left else AWAY_SECONDS

    def check(self, now: float) -> None:
        """In a live game the visit ends soon, so that the opponent sees who is away."""
        is_playing = self._services.lobby.is_playing(self.account.id)
        if self._visit and now - self._dropped > (RELOAD_SECONDS if is_playing else self._patience):
            self._visit.end("The connection was closed.")
        if self._outbox and now - self._last_beat > _BEAT_SECONDS:
            self._last_beat = now
            self._outbox.put("{}")

    @property
    def can_go_on(self) -> bool:
        return self._visit is not None and not (self.finished or self._visit.is_ending)

    async def _receive(self, outbox: _Outbox) -> None:
        socket, visit = outbox.socket, self._visit
        with suppress(ConnectionError, msgspec.DecodeError):
            async for message in socket:
                if visit is None or self._outbox is not outbox:
                    continue  # It is about to be closed.
                if message.type == WSMsgType.BINARY:
                    visit.type(message.data)
                elif message.type == WSMsgType.TEXT:
                    self.size = msgspec.json.decode(message.data, type=tuple[Cells, Cells])
                    visit.resized()
                elif message.type == WSMsgType.PING:
                    await socket.pong(message.data)
                elif message.type == WSMsgType.PONG:
                    self._answered.set()
                await self._may_read.wait()

    def _let_go(self) -> _Outbox:
        """With nobody to draw for, the app runs on and its output is dropped."""
        assert self._outbox is not None
        outbox, self._outbox = self._outbox, None
        outbox.on_full = lambda _: None
        self._pause_output(False)
        return outbox

    def _pause_output(self, paused: bool) -> None:
        if self._visit:
            self._visit.pause_output(paused)

    # What the visit calls.

    def write(self, data: bytes) -> None:
        if self._outbox:
            self._outbox.put(data)

    def pause_input(self, paused: bool) -> None:
        if paused:
            self._may_read.clear()
        else:
            self._may_read.set()

    async def ping(self) -> None:
        self._answered.clear()
        if self._outbox:
            with suppress(ConnectionError):
                await self._outbox.socket.ping()
        await self._answered.wait()

    def close(self, status: int, reason: str | None) -> None:
        self.finished = True
        self._may_read.set()
        accounts = self._services.lobby.accounts
        is_linked = accounts.has_moved(self.account) and accounts.is_member(self.account.key)
        if self._outbox:
            self._outbox.end(reason or _LEFT, is_linked or self._services.stopping.is_set())
