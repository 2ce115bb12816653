"""The lobby as a visitor's app sees it: the latest news, and a way to ask for things."""

import asyncio
import socket
import time
from collections.abc import Callable
from contextlib import suppress

from inarow_tui.engine.wire import MAX_LINE, Message, decode, encode

LOST = "The lobby is out of reach. Connect again to go on."


class LobbyClient:
    def __init__(self, sock: socket.socket) -> None:
        self.playing = False
        """Whether the visitor has an unfinished refereed game."""
        self.on_game: Callable[[], None] = lambda: None
        """Called when `playing` changes."""
        self.listeners: list[Callable[[Message], None]] = []
        """Each is given every message, once the attributes here reflect it."""
        self.hall: Message | None = None
        self.table: Message | None = None
        self.claim_at: float | None = None
        """When, by `time.monotonic`, an absent opponent's time is up."""
        self.lost = False
        self._socket = sock
        self._writer: asyncio.StreamWriter | None = None
        self._early: list[bytes] = []
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._task = asyncio.create_task(self._listen())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        if not self._writer:
            self._socket.close()

    def ask(self, do: str, **details: object) -> None:
        line = encode({"do": do, **details})
        if not self._writer:
            self._early.append(line)
        elif not self._writer.is_closing():
            self._writer.write(line)

    async def _listen(self) -> None:
        with suppress(OSError, ValueError):
            reader, self._writer = await asyncio.open_connection(sock=self._socket, limit=MAX_LINE)
            try:
                self._writer.write(b"".join(self._early))
                while line := await reader.readline():
                    self._hear(decode(line))
            finally:
                self._writer.close()
        self.lost = True
        self._hear({"refused": LOST})

    def _hear(self, message: Message) -> None:
        self.hall = message.get("hall", self.hall)
        if "table" in message:
            self.table = message["table"]
            wait = self.table["claim_in"] if self.table else None
            self.claim_at = None if wait is None else time.monotonic() + wait
        if message.get("playing", self.playing) != self.playing:
            self.playing = not self.playing
            self.on_game()
        for listener in list(self.listeners):
            listener(message)
