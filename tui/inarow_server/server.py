"""The server's life: it checks the host's options, runs its transports, and stops in good order."""

import asyncio
import gc
import ipaddress
import logging
import resource
import signal
import socket
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from inarow_saves import data_folder
from inarow_server import control
from inarow_server.home import Home, ServeError
from inarow_server.limits import MAX_ARRIVALS, ServerLimits
from inarow_server.transports.ssh.authorized_keys import AuthorizedKeys
from inarow_server.transports.ssh.listener import SshTransport
from inarow_server.visits import Services

if TYPE_CHECKING:
    from inarow_server.transports.web.site import WebOptions

log = logging.getLogger(__name__)

_SENT_TOO_LATE = "socket.send() raised exception."
_CHECK_SECONDS = 0.25
_FILES_PER_VISITOR = 6  # The connection, the two ends of the pty, and three sockets.
_SPARE_FILES = 100


class Transport(Protocol):
    """A way in, such as SSH. It hands each visitor to `Services.run_visit`."""

    async def listen(self) -> list[str]:
        """Start taking connections. Gives the lines that tell the host how to reach it."""

    def check(self, now: float) -> None:
        """Apply its own limits to its connections. It is called four times a second."""

    def stop_listening(self) -> None: ...

    async def close(self) -> None:
        """Stop listening, and close the connections that are left once the visits have ended."""


async def run(services: Services, transports: Sequence[Transport]) -> None:
    """Serve until SIGTERM, SIGINT or SIGHUP."""
    stopping = services.stopping
    for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    # The stack unwinds from its last entry: the listeners close, and then the visits end.
    async with AsyncExitStack() as stack:
        stack.push_async_callback(services.lobby.close)
        lines = []
        for transport in transports:
            stack.push_async_callback(transport.close)
            lines += await transport.listen()
        stack.callback((await control.listen(services.home.folder, services.lobby)).close)
        await services.fork_server.start()
        stack.push_async_callback(services.fork_server.close)
        services.pool.start()
        stack.push_async_callback(services.pool.close)
        stack.push_async_callback(services.end_visits)
        for transport in transports:
            stack.callback(transport.stop_listening)
        stack.callback(asyncio.create_task(_follow_bans(services)).cancel)
        gc.freeze()  # A collection then looks only at what has come since the start.
        print(*lines, sep="\n", flush=True)
        while not stopping.is_set():
            now = time.monotonic()
            services.check_visits(now)
            for transport in transports:
                transport.check(now)
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), _CHECK_SECONDS)
        await services.warn_of_stop()
    log.info("stopped")


async def _follow_bans(services: Services) -> None:
    """This is a task of its own, so that a slow disk delays no other check."""
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        await services.lobby.read_bans()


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


def allow_open_files(visitors: int) -> None:
    """The usual soft limit, of 256 or 1,024, is too low for a full house."""
    wanted = _FILES_PER_VISITOR * visitors + 2 * MAX_ARRIVALS + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):  # The kernel may have a lower limit still.
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        soft = allowed
    if soft < wanted:
        log.warning("%d visitors need %d open files, but the limit is %d", visitors, wanted, soft)


def start_log() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("inarow_server").setLevel(logging.INFO)
    # asyncio warns of each packet that was still being sent when a client hung up.
    logging.getLogger("asyncio").addFilter(lambda record: record.msg != _SENT_TOO_LATE)


async def serve(
    host: str,
    port: int,
    keys: Path | None,
    public: bool,
    limits: ServerLimits,
    web: "WebOptions | None" = None,
) -> None:
    if public and keys is not None:
        raise ServeError("--public lets in anyone and --authorized-keys does not: give only one")
    addresses = addresses_of(host, public or keys is not None)
    authorized = None if keys is None else AuthorizedKeys(keys)
    allow_open_files(limits.visitors)
    home = Home(data_folder() / "server", limits.known_keys)
    try:
        services = Services(home, limits)
        name = web.url.raw_host if web and web.url else None
        transports: list[Transport] = [SshTransport(services, authorized, addresses, port, name)]
        if web:  # Its libraries are an extra.
            from inarow_server.transports.web.listener import WebTransport

            is_listed = authorized.lists if authorized else None
            transports.append(WebTransport(services, is_listed, addresses, web))
        await run(services, transports)
    finally:
        home.close()
