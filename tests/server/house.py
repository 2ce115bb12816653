"""A lobby in this process, on a timer that tests move, and bare clients on socket pairs."""

import asyncio
import shutil
import socket
import tempfile
import time

from inarow_saves import Record, Seat, Store
from inarow_saves.club.games import deliveries, find_game, games_of, open_games
from inarow_saves.club.store import ClubStore, account_folder
from inarow_server.lobby.accounts import Account
from inarow_server.lobby.lobby import Lobby
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.messages import (
    UNTIMED,
    Accept,
    Challenge,
    Enter,
    Follow,
    Move,
    Rank,
    Watch,
    encode,
)
from tests.tui.timer import FakeTimer


def id_of(key):
    """A test calls an account by a short word, or by its whole id."""
    return key if len(key) == 64 else f"secret-{key}".encode().hex()


class Caller(LobbyClient):
    def __init__(self, sock, account, served, timer):
        super().__init__(sock, timer)
        self.account, self.served, self.heard = account, served, []
        self.listeners.append(self.heard.append)

    @property
    def transcript(self):
        return b"".join(map(encode, self.heard)).decode()

    @property
    def notices(self):
        return [message.notice for message in self.heard if message.notice]

    @property
    def refusals(self):
        return [message.refused for message in self.heard if message.refused]

    @property
    def alerts(self):
        return [message.alert for message in self.heard if message.alert]

    async def until(self, condition):
        end = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < end, f"timed out after {self.heard[-3:]}"
            await asyncio.sleep(0.001)

    def act(self, kind, *details):
        self.ask(kind(self.table.id, *details))

    async def refusal(self, request):
        """`request` may also be a dict, which is sent as it is."""
        before = len(self.refusals)
        self.ask(request)
        await self.until(lambda: len(self.refusals) > before)
        return self.refusals[before]

    async def refused_here(self, kind, *details):
        return await self.refusal(kind(self.table.id, *details))

    async def offer(self, game="tictactoe", side=0, private=False, pace=UNTIMED, to=""):
        before = self.summary.offers
        self.ask(Challenge(game, side, private, pace, to))
        await self.until(lambda: set(self.summary.offers) - set(before))
        return (set(self.summary.offers) - set(before)).pop()

    async def answer(self, request, field):
        """That field of the next message that has it."""
        before = len(self.heard)
        self.ask(request)
        await self.until(lambda: any(getattr(m, field) for m in self.heard[before:]))
        return next(filter(None, (getattr(m, field) for m in self.heard[before:])))

    async def ranking(self):
        self.standings = None
        self.ask(Rank())
        await self.until(lambda: self.standings)
        return self.standings

    async def hang_up(self):
        await self.close()
        await self.served


class House:
    def __init__(self, folder, calendar_start=0.0):
        self.folder, self.callers = folder, []
        self.timer = FakeTimer()
        self.calendar_start = calendar_start
        self.open()

    def open(self, max_games=1000, **options):
        self.lobby = Lobby(self.folder, 60.0, max_games, self.timer, self.calendar, **options)

    def calendar(self):
        return self.calendar_start + self.timer.now()

    async def restart(self, downtime=0, **options):
        await self.close()
        await self.timer.advance(downtime)
        self.open(**options)

    async def crash(self, downtime=0):
        """Start again from the files as they are now, with nothing that a clean stop would add."""
        await self.lobby._disk.settled()
        copy = shutil.copytree(self.folder, tempfile.mkdtemp(), dirs_exist_ok=True)
        await self.close()
        shutil.rmtree(self.folder)
        shutil.move(copy, self.folder)
        await self.restart(downtime)

    async def close(self):
        await self.lobby.close()
        while self.callers:
            await self.callers.pop().hang_up()

    async def settle(self, caller):
        """Wait until all that `caller` has asked for is on disk, and it has heard the outcome."""
        await caller.refusal(Watch("nothing"))
        await self.lobby._disk.settled()
        await caller.refusal(Watch("nothing"))

    async def host(self, command, /, **arguments):
        return await self.lobby.command(command, arguments)

    async def connect(self, key, name=None, guest=False, ping=None):
        id = self.lobby.accounts.id_for_key(id_of(key))
        folder, proved = account_folder(self.folder, id), "" if guest else id_of(key)
        account = Account(id, name or key.title(), guest, folder, proved)
        ours, theirs = socket.socketpair()
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        streams = await asyncio.open_connection(sock=ours)
        return theirs, account, asyncio.create_task(self.lobby.serve(account, *streams, ping))

    async def enter(self, *arguments, **options):
        caller = Caller(*await self.connect(*arguments, **options), self.timer)
        self.callers.append(caller)
        caller.start()
        caller.ask(Follow())
        caller.ask(Enter())
        await caller.until(lambda: caller.overview)
        return caller

    async def game(self, moves="", guest=False, pace=UNTIMED, game="tictactoe", ping=None):
        ada, bo = await self.enter("ada", ping=ping), await self.enter("bo", guest=guest)
        bo.ask(Accept((await ada.offer(game, pace=pace)).id))
        if pace.days:
            await bo.until(lambda: bo.table)
            ada.ask(Watch(bo.table.id))
        await ada.until(lambda: ada.table and bo.table)
        await play(ada, bo, moves)
        return ada, bo

    def folder_of(self, key):
        return account_folder(self.folder, id_of(key))

    def block(self, key):
        """Put a file where the account's folder should be, so that its store cannot be written."""
        self.folder_of(key).parent.mkdir(exist_ok=True)
        self.folder_of(key).write_text("in the way")

    def under_way(self):
        with ClubStore(self.folder) as club:
            return [game.record for game in open_games(club.database) if not game.record.finished]

    def archived(self, key):
        with ClubStore(self.folder) as club:
            found = games_of(club.database, id_of(key), id_of(key), 100)
            return [find_game(club.database, game.id).record for game in found]

    def owed(self):
        with ClubStore(self.folder) as club:
            return deliveries(club.database)

    def add_game(self, key):
        with Store(self.folder_of(key)) as store:
            store.save(Record("connect4", Seat("A"), Seat("B"), ("4",)))

    def games(self, key):
        with Store(self.folder_of(key)) as store:
            return store.games()


async def play(first, second, moves):
    for move in moves:
        ply = len(first.table.moves)
        (first, second)[ply % 2].act(Move, ply, move)
        await first.until(lambda n=ply: all(len(c.table.moves) > n for c in (first, second)))
