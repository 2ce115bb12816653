"""A lobby in this process, and bare clients that reach it over socket pairs."""

import asyncio
import socket

from inarow_saves import Store
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.server.lobby import Lobby
from inarow_tui.lobby.server.visitor import Visitor
from tests.tui.user import until


class Caller(LobbyClient):
    def __init__(self, sock, visitor, served):
        super().__init__(sock)
        self.visitor, self.served, self.heard = visitor, served, []
        self.listeners.append(self.heard.append)

    async def until(self, condition):
        await until(condition, lambda: str(self.heard[-3:]), timeout=5)

    def act(self, do, **details):
        self.ask(do, table=self.table["id"], **details)

    async def refusal(self, do, **details):
        start = len(self.heard)
        self.ask(do, **details)
        await self.until(lambda: any("refused" in m for m in self.heard[start:]))
        return next(m["refused"] for m in self.heard[start:] if "refused" in m)

    async def refused_here(self, do, **details):
        return await self.refusal(do, table=self.table["id"], **details)

    async def offer(self, game="tictactoe", side=0, private=False):
        self.ask("challenge", game=game, side=side, private=private)
        await self.until(lambda: self.hall["mine"])
        return self.hall["mine"]

    async def hang_up(self):
        await self.close()
        await self.served


class House:
    def __init__(self, folder):
        self.folder, self.callers = folder, []
        self.lobby = Lobby(folder / "lobby")

    async def restart(self, **options):
        await self.close()
        self.lobby = Lobby(self.folder / "lobby", **options)

    async def close(self):
        await self.lobby.close()
        while self.callers:
            await self.callers.pop().hang_up()

    async def connect(self, key, name=None, guest=False):
        visitor = Visitor(f"secret-{key}", name or key.title(), guest, self.folder / key)
        ours, theirs = socket.socketpair()
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        streams = await asyncio.open_connection(sock=ours)
        return theirs, visitor, asyncio.create_task(self.lobby.serve(visitor, *streams))

    async def enter(self, *arguments, **options):
        caller = Caller(*await self.connect(*arguments, **options))
        self.callers.append(caller)
        caller.start()
        caller.ask("enter")
        await caller.until(lambda: caller.hall)
        return caller

    async def game(self, moves="", guest=False):
        ada, bo = await self.enter("ada"), await self.enter("bo", guest=guest)
        bo.ask("accept", id=(await ada.offer())["id"])
        await ada.until(lambda: ada.table and bo.table)
        await play(ada, bo, moves)
        return ada, bo

    def games(self, key):
        with Store(self.folder / key) as store:
            return store.games()


async def play(first, second, moves):
    for move in moves:
        ply = len(first.table["moves"])
        (first, second)[ply % 2].act("move", ply=ply, move=move)
        await first.until(lambda n=ply: all(len(c.table["moves"]) > n for c in (first, second)))
