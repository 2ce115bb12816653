"""A visit: one account's app on one terminal, whichever transport that terminal came by.

A transport proves a key, asks `Services.account_for` whose it is, and calls `Services.run_visit`
with a `Terminal`. The limits, the bans and the warm parent are all applied from there.
"""

import asyncio
import gc
import ipaddress
import logging
import os
import socket
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Protocol

from inarow.coach.puzzles import daily_solution
from inarow.engine.link import MAX_LINE
from inarow_server.apps.admission import (
    CLEAN_EXIT,
    UNSAVED_EXIT,
    Admission,
    client_encoding,
    client_environment,
)
from inarow_server.apps.app_process import AppProcess, ForkServer
from inarow_server.home import Home
from inarow_server.limits import (
    EXIT_SECONDS,
    MAX_ARRIVALS,
    MAX_COLUMNS,
    MAX_ROWS,
    STOP_NOTICE_SECONDS,
    IdleWatch,
    ServerLimits,
    TokenBucket,
)
from inarow_server.lobby.accounts import SHORT_ID, Account
from inarow_server.lobby.lobby import Lobby
from inarow_server.pool import Pool
from inarow_tui.lobby.messages import ServerMessage, encode

log = logging.getLogger(__name__)

BANNED = "Your key is banned from this server."
STOPPING = "The server is stopping. Your games are kept, and their clocks wait for you."
_NO_APP = "The server could not start the app. Try again later."
_ENTER_SCREEN, _LEAVE_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
# Undoes what a killed app leaves on: held drawing, the keyboard protocol, mouse, focus, paste
# and size reports, no wrapping, colours, a hidden cursor and the second screen.
_RESTORE = (
    b"\x1b[?2026l\x1b[<u\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l\x1b[?1004l"
    b"\x1b[?2004l\x1b[?2048l\x1b[?7h\x1b[0m\x1b[?25h" + _LEAVE_SCREEN
)
_RESIZE_COST = 32  # In bytes of input.
_VISITS_A_COLLECTION = 25
"""A closed SSH connection is a cycle of few but large objects, which Python is slow to collect."""

_Service = Callable[[Account, asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]


class Terminal(Protocol):
    """The visitor's screen and keyboard, as a transport provides them."""

    @property
    def address(self) -> str:
        """Where the visitor is, for the log."""

    @property
    def term(self) -> str:
        """The type of terminal, as in `TERM`."""

    @property
    def variables(self) -> Mapping[bytes, bytes]:
        """The environment that the client sent. The visit checks it before any use."""

    @property
    def size(self) -> tuple[int, int]:
        """Its columns and rows now."""

    def write(self, data: bytes) -> None:
        """Show the app's output. After the visitor has gone, this does nothing."""

    def pause_input(self, paused: bool) -> None:
        """Stop taking keys from the network while the app is not reading them, or go on."""

    async def ping(self) -> None:
        """Return after one round trip to the visitor's machine, for lag compensation."""

    def close(self, status: int, reason: str | None) -> None:
        """End the session, and tell the visitor the reason if there is one. It is called once."""


def origin(address: str) -> str:
    """What counts as one address. In IPv6, one machine may hold a whole /64."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


class Services:
    """What every transport shares: the folder, engines and lobby, and the room for visitors."""

    def __init__(self, home: Home, limits: ServerLimits) -> None:
        self.home = home
        self.limits = limits
        self.lobby = Lobby(
            home.folder,
            limits.claim_after,
            limits.games,
            chat=limits.chat,
            daily_solution=daily_solution,
        )
        self.pool = Pool(limits.engines, self.lobby.engine_refusal, threads=limits.threads)
        self.fork_server = ForkServer()
        self.stopping = asyncio.Event()
        self.exporting: set[str] = set()
        """The accounts whose games are being sent."""
        self._visits: dict[asyncio.Task[None], HostedVisit] = {}
        self._origins: dict[object, str] = {}
        self._ended_since_collection = 0

    def add_connection(self, connection: object, address: str) -> bool:
        """Count a network connection until `remove_connection`.

        False means that it must be closed at once. Telling it why would cost a handshake.
        """
        place = origin(address)
        arrivals = len(self._origins) - len(self._visits)
        if self._count_from(place) >= 2 * self.limits.per_address or arrivals >= MAX_ARRIVALS:
            return False
        self._origins[connection] = place
        return True

    def remove_connection(self, connection: object) -> None:
        self._origins.pop(connection, None)

    def address_refusal(self, address: str) -> str | None:
        """Why a connection that has just been added may not log in."""
        if self._count_from(origin(address)) > self.limits.per_address:
            return (
                f"Too many connections from your address; the limit is {self.limits.per_address}."
            )
        return None

    def account_for(self, name: str, key: str = "") -> Account:
        """The account of the key that a visitor has proved, by its id. With none, a guest's."""
        return self.home.account(name, key and self.lobby.accounts.id_for_key(key), key)

    def is_banned(self, account: Account) -> bool:
        """A key that plays as a guest, because the server has no room for it, can be banned too."""
        accounts = self.lobby.accounts
        return (accounts.id_for_key(account.key) if account.key else account.id) in accounts.banned

    def run_visit(
        self, account: Account, terminal: Terminal, code: str = ""
    ) -> "HostedVisit | None":
        """Start the account's app on the terminal, which is closed when the visit ends.

        The transport passes its events to the visit that is returned. A visitor who is refused
        is told why, and None is returned. With a `code`, they land in that game or tournament.
        """
        if refusal := self._refusal(account, terminal):
            log.info("%s refused: %s", terminal.address, refusal)
            terminal.close(1, refusal)
            return None
        try:
            self.home.make_folder(account)
        except OSError as error:
            log.error("%s got no app: %s", terminal.address, error)
            terminal.close(1, _NO_APP)
            return None
        visit = HostedVisit(self, account, terminal, code)
        task = asyncio.create_task(visit.run())
        self._visits[task] = visit
        task.add_done_callback(self._forget_visit)
        return visit

    def _forget_visit(self, task: asyncio.Task[None]) -> None:
        del self._visits[task]
        self._ended_since_collection += 1
        if self._ended_since_collection == _VISITS_A_COLLECTION:
            self._ended_since_collection = 0
            gc.collect()

    def check_visits(self, now: float) -> None:
        """Apply the bans, and the limits that only time reveals."""
        for visit in list(self._visits.values()):
            try:
                visit.check(now)
            except Exception:
                log.exception("a visit could not be checked")
                visit.end("The server met an error. Connect again to carry on.")
        self.lobby.membership.copy_stores(self._is_visiting)

    def _is_visiting(self, account_id: str) -> bool:
        return any(visit.account.id == account_id for visit in self._visits.values())

    async def warn_of_stop(self) -> None:
        if self.lobby.has_live_players:
            self.lobby.announce(
                f"The server stops in {STOP_NOTICE_SECONDS:g} s. Your games are kept, and their "
                "clocks wait for you."
            )
            await asyncio.sleep(STOP_NOTICE_SECONDS)

    async def end_visits(self) -> None:
        self.stopping.set()
        # The lobby closes first, or its clocks would run while the players' apps are ending.
        await self.lobby.close()
        for visit in self._visits.values():
            visit.end(STOPPING)
        await asyncio.gather(*self._visits, return_exceptions=True)

    def _count_from(self, place: str) -> int:
        return sum(other == place for other in self._origins.values())

    def _refusal(self, account: Account, terminal: Terminal) -> str | None:
        columns, rows = terminal.size
        if self.is_banned(account):
            return BANNED
        if columns > MAX_COLUMNS or rows > MAX_ROWS:
            return f"Your terminal is {columns}x{rows}; the limit is {MAX_COLUMNS}x{MAX_ROWS}."
        if self.stopping.is_set():
            return STOPPING
        if len(self._visits) >= self.limits.visitors:
            return f"The server is full; its limit on visitors is {self.limits.visitors}."
        return None


class HostedVisit:
    """Carries bytes between a terminal and its app, within the limits."""

    def __init__(self, services: Services, account: Account, terminal: Terminal, code: str) -> None:
        self._code = code
        self._services, self.account, self._terminal = services, account, terminal
        self._limits = limits = services.limits
        self._idle = IdleWatch(limits.idle_time, time.monotonic())
        self._input_limit = TokenBucket(limits.input_burst, limits.input_rate)
        self._stalled: float | None = None
        self._app: AppProcess | None = None
        self._typed_early = bytearray()
        self._reason: str | None = None
        """Why the visit is ending, unless the visitor has quit."""
        self._tail = b""
        self._on_second_screen = False

    def type(self, data: bytes) -> None:
        if self._spend(len(data)):
            if self._app is None:
                self._typed_early += data
            else:
                self._app.type(data)

    def resized(self) -> None:
        if self._spend(_RESIZE_COST) and self._app is not None:
            self._app.resize(*self._terminal.size)

    def repaint(self) -> None:
        if self._app is not None:
            self._app.repaint()

    @property
    def is_ending(self) -> bool:
        return self._reason is not None

    def pause_output(self, paused: bool) -> None:
        """Make the app wait while the network takes no more, or let it go on."""
        self._stalled = time.monotonic() if paused else None
        if self._app is not None:
            self._app.listen(not paused)

    def end(self, reason: str) -> None:
        """Stop the app, and then tell the visitor why."""
        if self._reason is None:
            self._reason = reason
            if self._app is not None:
                self._app.stop()

    def check(self, now: float) -> None:
        """End a visit that is banned, idle or stalled, or whose key has left its account."""
        accounts = self._services.lobby.accounts
        if self._services.is_banned(self.account):
            self.end(BANNED)
        elif accounts.has_moved(self.account):
            name = accounts.stored(accounts.id_for_key(self.account.key)).name
            linked = f"This key now belongs to {name}. Connect again."
            self.end(linked if name else "This key has been removed from its account.")
        elif self._stalled is not None and now - self._stalled > self._limits.stall_time:
            self.end(f"Your terminal took no output for {self._limits.stall_time:g} s.")
        elif reason := self._idle.check(now):
            self.end(reason)

    @property
    def _who(self) -> str:
        """For the log: a member's own name, once they have confirmed one, and their id."""
        account = self.account
        stored = self._services.lobby.accounts.stored(account.id)
        name = stored.name if stored.owns_name else account.name
        return f"{name!a} ({'guest' if account.guest else account.id[:SHORT_ID]})"

    async def run(self) -> None:
        account, address, status = self.account, self._terminal.address, 1
        try:
            async with AsyncExitStack() as stack:
                stack.callback(self._services.home.release, account)
                log.info("%s %s came", address, self._who)
                report = await self._run_app(stack)
                if report.endswith(UNSAVED_EXIT):  # The app has told the visitor itself.
                    log.warning("%s %s has changes that could not be saved", address, self._who)
                elif self._reason is None and report.endswith(CLEAN_EXIT):
                    status = 0
                elif self._reason is None:
                    log.error("an app failed: %a", report or "it was killed")
                    self._reason = "The app stopped unexpectedly. Connect again to carry on."
                log.info("%s %s left: %s", address, self._who, self._reason or "Quit.")
        except OSError as error:
            log.error("%s got no app: %s", address, error)
            self._reason = _NO_APP
        finally:
            if self._on_second_screen:
                self._terminal.write(_RESTORE)
            self._terminal.close(status, self._reason)

    async def _run_app(self, stack: AsyncExitStack) -> str:
        """Gives the end of what the app wrote to standard error."""
        with (
            await self._connect(self._services.pool.serve, stack) as engine,
            await self._connect(self._serve_lobby, stack) as lobby,
        ):
            app = AppProcess(self._show, self._terminal.pause_input)
            stack.callback(app.close)
            app.resize(*self._terminal.size)
            sockets = engine.fileno(), lobby.fileno()
            await app.start(self._services.fork_server, self._admission(), sockets)
        self._app = app
        try:
            if self._reason is None:
                app.resize(*self._terminal.size)
                app.type(bytes(self._typed_early))
            else:
                app.stop()
            return await app.wait()
        finally:
            self._app = None

    def _spend(self, size: int) -> bool:
        self._idle.hear(time.monotonic())
        if not self._input_limit.spend(size):
            self.end(
                f"You sent too much: the limit is {self._limits.input_burst} bytes at once, "
                f"then {self._limits.input_rate} a second."
            )
        return self._reason is None

    def _admission(self) -> Admission:
        account, sent = self.account, self._terminal.variables
        lobby = self._services.lobby
        return Admission(
            name=lobby.name_for(account),
            is_new=not (account.guest or lobby.accounts.stored(account.id).owns_name),
            code=self._code,
            guest=account.guest,
            in_browser=account.browser,
            entrances=lobby.entrances,
            most_games=self._limits.games,
            folder=os.fsencode(account.folder),
            variables=client_environment(self._terminal.term, sent),
            encoding=client_encoding(sent),
        )

    async def _serve_lobby(
        self, account: Account, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        lobby = self._services.lobby
        self._idle.waiting = partial(lobby.is_waiting, account.id)
        self._idle.warn = lambda words: writer.write(encode(ServerMessage(alert=words)))
        await lobby.serve(account, reader, writer, ping=self._terminal.ping)

    async def _connect(self, service: _Service, stack: AsyncExitStack) -> socket.socket:
        """The app's end of a socket that `service` answers until `stack` is left."""
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours, limit=MAX_LINE)

        async def answer() -> None:
            try:
                await service(self.account, reader, writer)
            except ConnectionError:
                pass
            except Exception:
                log.exception("a visitor's request failed")
            finally:
                writer.transport.abort()

        stack.push_async_callback(_finish, asyncio.create_task(answer()))
        return theirs

    def _show(self, data: bytes) -> None:
        seen = self._tail + data
        entered, left = seen.rfind(_ENTER_SCREEN), seen.rfind(_LEAVE_SCREEN)
        if entered != left:
            self._on_second_screen = entered > left
        self._tail = seen[-len(_ENTER_SCREEN) :]
        self._terminal.write(data)


async def _finish(task: asyncio.Task[None]) -> None:
    """Let a service notice that the app has gone, and cancel one that does not."""
    with suppress(TimeoutError):
        await asyncio.wait_for(task, EXIT_SECONDS)
