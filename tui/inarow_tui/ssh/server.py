"""The server: it listens, shares the engines and the lobby, and stops in good order."""

import asyncio
import ipaddress
import logging
import os
import signal
import socket
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import asyncssh
from asyncssh.auth_keys import SSHAuthorizedKeys

from inarow_saves import data_folder
from inarow_tui.lobby.server.lobby import Lobby
from inarow_tui.ssh.home import Home, ServeError
from inarow_tui.ssh.limits import KEEPALIVE_SECONDS, KEEPALIVES_MISSED, MOST_ARRIVALS, Limits
from inarow_tui.ssh.login import Login
from inarow_tui.ssh.pool import Pool
from inarow_tui.ssh.session import Session

log = logging.getLogger(__name__)

_STOPPING = "The server is stopping."
_CHECK_SECONDS = 0.25
_WINDOW = 1 << 16  # What a client may send ahead of an app that is not reading.


class Server:
    def __init__(self, home: Home, limits: Limits, authorized: SSHAuthorizedKeys | None) -> None:
        self.home = home
        self.limits = limits
        self.authorized = authorized
        self.lobby = Lobby(home.lobby, claim_after=limits.claim_after, most_games=limits.games)
        self.pool = Pool(limits.engines, is_playing=self.lobby.is_playing)
        self.logins: set[Login] = set()
        self._visits: dict[Session, asyncio.Task[None]] = {}
        self._stopping = asyncio.Event()

    def is_besieged(self) -> bool:
        return len(self.logins) - len(self._visits) >= MOST_ARRIVALS

    def refusal(self) -> str | None:
        """Why no other visitor may come in now."""
        if self._stopping.is_set():
            return _STOPPING
        if len(self._visits) >= self.limits.visitors:
            return f"The server is full; its limit on visitors is {self.limits.visitors}."
        return None

    def host(self, session: Session, visit: Coroutine[None, None, None]) -> None:
        self._visits[session] = task = asyncio.create_task(visit)
        task.add_done_callback(lambda _: self._visits.pop(session))

    def check(self) -> None:
        """Hold each connection to the limits. A fault in one ends that one alone."""
        for login in list(self.logins):
            try:
                login.check(time.monotonic())
            except Exception:
                log.exception("a connection could not be checked")
                login.connection.abort()

    async def run(self, addresses: list[str], port: int) -> None:
        """Serve until SIGTERM, SIGINT or SIGHUP."""
        for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                asyncio.get_running_loop().add_signal_handler(number, self._stopping.set)
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.lobby.close)
            key = self.home.host_key()
            listener = await self._listen(addresses, port, key)
            self.pool.start()
            stack.push_async_callback(self.pool.close)
            stack.push_async_callback(self._see_out)
            stack.callback(listener.close)
            self._announce(addresses[0], listener.get_port(), key)
            while not self._stopping.is_set():
                self.check()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopping.wait(), _CHECK_SECONDS)
        log.info("stopped")

    async def _listen(
        self, addresses: list[str], port: int, key: asyncssh.SSHKey
    ) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                addresses if port else addresses[:1],  # Each would take a different free port.
                port,
                config=None,
                server_factory=lambda: Login(self),
                server_host_keys=[key],
                server_version="inarow",
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                compression_algs=["none"],
                window=_WINDOW,
                login_timeout=0,  # `Login.check` covers more, and says why.
                keepalive_interval=KEEPALIVE_SECONDS,
                keepalive_count_max=KEEPALIVES_MISSED,
            )
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise ServeError(f"cannot listen on {addresses[0]}, port {port}: {cause}") from None

    def _announce(self, address: str, port: int, key: asyncssh.SSHKey) -> None:
        host = socket.gethostname() if ipaddress.ip_address(address).is_unspecified else address
        who = "anyone who can connect" if self.authorized is None else "only the listed keys"
        print(f"Listening on {address}, port {port}, for {who}. Ctrl+C stops it.")
        print(f"Data: {self.home.folder}")
        print(f"Host key: {key.get_fingerprint()} ({key.get_algorithm()})")
        print(f"To play: ssh {'' if port == 22 else f'-p {port} '}{host}", flush=True)

    async def _see_out(self) -> None:
        self._stopping.set()
        for session in self._visits:
            session.end(_STOPPING)
        await asyncio.gather(*self._visits.values(), return_exceptions=True)
        for login in list(self.logins):
            if login.session is None or not login.session.started:
                login.refuse(_STOPPING)
        # Clients hang up once they have shown their last line.
        closing = [asyncio.create_task(login.connection.wait_closed()) for login in self.logins]
        if closing:
            await asyncio.wait(closing, timeout=1)
        for login in list(self.logins):
            login.connection.abort()


def addresses_of(host: str, may_be_public: bool) -> list[str]:
    """Where to listen. A name is resolved once, so that what is checked is what is bound."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise ServeError(f"--host {host!r} is not an address or a known name") from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not may_be_public and not all(ipaddress.ip_address(a).is_loopback for a in addresses):
        raise ServeError(
            f"other machines can reach {host}: add --authorized-keys FILE to let in only those "
            "keys, or --public to let in anyone"
        )
    return addresses


def _read_keys(path: Path) -> SSHAuthorizedKeys:
    try:
        return asyncssh.read_authorized_keys(str(path))
    except OSError as error:
        cause = error.strerror
    except ValueError:
        cause = "it should hold public keys, one a line, as in ~/.ssh/id_ed25519.pub"
    raise ServeError(f"cannot read keys from {path}: {cause}")


async def serve(host: str, port: int, keys: Path | None, public: bool, limits: Limits) -> None:
    if public and keys is not None:
        raise ServeError("--public lets in anyone and --authorized-keys does not: give only one")
    addresses = addresses_of(host, public or keys is not None)
    authorized = None if keys is None else _read_keys(keys)
    home = Home(data_folder() / "server", limits.known_keys)
    try:
        await Server(home, limits, authorized).run(addresses, port)
    finally:
        home.close()
