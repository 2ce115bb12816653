"""The lobby as a visitor's app sees it: the latest news, and a way to ask for things."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from msgspec import UNSET, DecodeError

from inarow import Match
from inarow_tui.controller import Timer
from inarow_tui.lobby.messages import News, Overview, Request, TableView, decode_news, encode

LOST = "The lobby is out of reach. Connect again to go on."
SHUT = "Engines, the coach and the analysis board are shut until your live game ends."
_MAX_NEWS_BYTES = 1 << 22


class LobbyClient:
    def __init__(self, sock: socket.socket, timer: Timer | None = None) -> None:
        self.timer = timer or Timer()
        self.playing = False
        """Whether the visitor has an unfinished refereed game."""
        self.on_game: Callable[[], None] = lambda: None
        """Called when `playing` changes."""
        self.listeners: list[Callable[[News], None]] = []
        """Each is given all news, once the attributes here reflect it."""
        self.overview: Overview | None = None
        self.table: TableView | None = None
        self.claim_at: float | None = None
        """When, by the timer, an absent opponent's time is up."""
        self.lost = False
        self._socket = sock
        self._writer: asyncio.StreamWriter | None = None
        self._early: list[bytes] = []
        self._task: asyncio.Task[None] | None = None

    def refusal(self, match: Match | None = None) -> str:
        return SHUT if self.playing else ""

    def start(self) -> None:
        self._task = asyncio.create_task(self._listen())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        if not self._writer:
            self._socket.close()

    def ask(self, request: Request) -> None:
        if not self._writer:
            self._early.append(encode(request))
        elif not self._writer.is_closing():
            self._writer.write(encode(request))

    async def _listen(self) -> None:
        with suppress(OSError, ValueError, DecodeError):
            reader, self._writer = await asyncio.open_connection(
                sock=self._socket, limit=_MAX_NEWS_BYTES
            )
            try:
                self._writer.write(b"".join(self._early))
                while line := await reader.readline():
                    self._hear(decode_news(line))
            finally:
                self._writer.close()
        self.lost = True
        self._hear(News(refused=LOST))

    def _hear(self, news: News) -> None:
        if news.overview is not UNSET:
            self.overview = news.overview
        if news.table is not UNSET:
            self.table = news.table
            wait = self.table.claim_in if self.table else None
            self.claim_at = None if wait is None else self.timer.now() + wait
        if news.playing is not UNSET and news.playing != self.playing:
            self.playing = news.playing
            self.on_game()
        for listener in list(self.listeners):
            listener(news)
