"""Listening for SSH: the host key, and for each connection, who it is.

A connection gets one session and nothing else. asyncssh refuses every kind of forwarding unless a
method of `Login` allows it, and none does.
"""

import asyncio
import ipaddress
import logging
import socket
import time
from pathlib import Path

import asyncssh

from inarow_server.apps.admission import FROM_CLIENT
from inarow_server.home import ServeError, cannot_listen
from inarow_server.limits import (
    EXIT_SECONDS,
    KEEPALIVE_SECONDS,
    KEEPALIVES_MISSED,
    MAX_LOGIN_TRIES,
    MAX_UNSENT_BYTES,
)
from inarow_server.transports.ssh.authorized_keys import AuthorizedKeys, KeyCheck, restriction
from inarow_server.transports.ssh.session import SshSession
from inarow_server.visits import STOPPING, Services

log = logging.getLogger(__name__)

_WINDOW = 1 << 16  # What a client may send ahead of an app that is not reading.


def host_key(server_folder: Path) -> asyncssh.SSHKey:
    path = server_folder / "host_key"
    if not path.exists():
        draft = path.with_suffix(".new")
        draft.touch(0o600)
        draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.replace(path)
    path.chmod(0o600)
    try:
        return asyncssh.read_private_key(path)
    except ValueError as error:
        raise ServeError(
            f"cannot read the host key {path} ({error}); restore it, or remove it for a new one"
        ) from None


class SshTransport:
    def __init__(
        self,
        services: Services,
        authorized: AuthorizedKeys | None,
        addresses: list[str],
        port: int,
        host_name: str | None = None,
    ) -> None:
        """`host_name` is what people call a server that listens on every address."""
        self._host_name = host_name or socket.gethostname()
        self.logins: set[Login] = set()
        self._services, self._authorized = services, authorized
        # Asked for any free port, each address would take a different one.
        self._addresses, self._port = addresses if port else addresses[:1], port
        self._listeners: list[asyncssh.SSHAcceptor] = []

    async def listen(self) -> list[str]:
        key = host_key(self._services.home.folder)
        for address in self._addresses:
            self._listeners.append(await self._listen(address, self._port, key))
        address, port = self._addresses[0], self._listeners[0].get_port()
        host = self._host_name if ipaddress.ip_address(address).is_unspecified else address
        entrances = self._services.lobby.entrances
        entrances.needs_listed_key = self._authorized is not None
        entrances.ssh = host if port == 22 else f"-p {port} {host}"
        who = "anyone who can connect" if self._authorized is None else "only the listed keys"
        return [
            f"Listening on {address}, port {port}, for {who}. Ctrl+C stops it.",
            f"Data: {self._services.home.folder}",
            f"Host key: {key.get_fingerprint()} ({key.get_algorithm()})",
            f"To play: ssh {entrances.ssh}",
        ]

    def check(self, now: float) -> None:
        """A fault in checking one connection ends that one alone."""
        for login in list(self.logins):
            try:
                login.check(now)
            except Exception:
                log.exception("a connection could not be checked")
                login.connection.abort()

    def stop_listening(self) -> None:
        while self._listeners:
            self._listeners.pop().close()

    async def close(self) -> None:
        self.stop_listening()
        for login in list(self.logins):
            if login.session is None or not login.session.started:
                login.refuse(STOPPING)
        # Clients hang up once they have shown their last line.
        closing = [asyncio.create_task(login.connection.wait_closed()) for login in self.logins]
        if closing:
            await asyncio.wait(closing, timeout=1)
        for login in list(self.logins):
            login.connection.abort()

    async def _listen(self, address: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                address,
                port,
                config=None,
                server_factory=lambda: Login(self._services, self._authorized, self.logins),
                server_host_keys=[key],
                server_version="inarow",
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                compression_algs=["none"],
                # asyncssh takes no SHA-1 signature, but would still use SHA-1 for these.
                kex_algs="-*-sha1",
                mac_algs="-hmac-sha1*",
                accept_env=FROM_CLIENT,
                max_auth_tries=MAX_LOGIN_TRIES,
                # Its default drops some of any 11 who come at once. `Login` has its own limits.
                max_startups=None,
                window=_WINDOW,
                login_timeout=0,  # `Login.check` covers more, and says why.
                keepalive_interval=KEEPALIVE_SECONDS,
                keepalive_count_max=KEEPALIVES_MISSED,
            )
        except OSError as error:
            raise cannot_listen(address, port, error) from None


class Login(asyncssh.SSHServer):
    connection: asyncssh.SSHServerConnection

    def __init__(
        self, services: Services, authorized: AuthorizedKeys | None, logins: set["Login"]
    ) -> None:
        """It is among `logins` for as long as its connection is open."""
        self._services = services
        self._authorized = authorized
        self._logins = logins
        self._came = time.monotonic()
        self._finished: float | None = None
        self._key: asyncssh.SSHKey | None = None
        self._key_check: KeyCheck | None = None
        self._is_trying = False
        """Whether it has begun to log in, and has neither got in nor been told why not."""
        self._address = ""
        self._crowded: str | None = None
        """The refusal for a connection whose address has too many."""
        self.session: SshSession | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        peer = conn.get_extra_info("peername")
        if not (peer and self._services.add_connection(self, peer[0])):
            conn.abort()
            return
        self._logins.add(self)
        self._address = peer[0]
        self._crowded = self._services.address_refusal(self._address)
        if self._authorized is not None and not self._crowded:
            self._key_check = KeyCheck(self._authorized, conn, self._note_key)
            conn.set_authorized_keys(self._key_check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._logins.discard(self)
        self._services.remove_connection(self)
        if self._key_check is not None and self._is_trying:
            if self._key is None:
                log.info("%s refused: it offered no key", self._address)
            else:
                last = self._key.get_fingerprint()
                log.info(
                    "%s refused: none of its keys may come in, such as %s", self._address, last
                )

    def auth_completed(self) -> None:
        self._is_trying = False

    def begin_auth(self, username: str) -> bool:
        self._is_trying = True
        if self._crowded:
            self.refuse(self._crowded)
        self.connection.set_authorized_keys(self._key_check)  # Each new user name resets it.
        return True

    # Each attempt cancels the one before and sets `_key` anew, so after a success `_key` is the
    # one whose signature was verified, or None for a guest, whatever keys were offered first.
    def public_key_auth_supported(self) -> bool:
        return not self._crowded

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Asked about any key that `KeyCheck` has not accepted."""
        self._note_key(key)
        return self._authorized is None

    def _note_key(self, key: asyncssh.SSHKey) -> None:
        self._key = key

    def kbdint_auth_supported(self) -> bool:
        return self._authorized is None and not self._crowded

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._key = None
        return self.kbdint_auth_supported()

    def session_requested(self) -> SshSession:
        if self.session is not None:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "A connection has only one session."
            )
        if self._authorized is not None and (reason := restriction(self.connection)):
            log.info("%s refused: %s", self._address, reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, reason)
        self.session = SshSession(self._services, self._address, self._key)
        return self.session

    def check(self, now: float) -> None:
        """Apply the limits that only time reveals."""
        session, seconds = self.session, self._services.limits.login_time
        # asyncssh buffers without bound for a client that grants a window and does not read.
        transport = self.connection._transport
        if transport is not None and transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.refuse("Your client is not reading.")
        elif session is None or not session.started:
            if now - self._came > seconds:
                self.refuse(f"No session was started within {seconds:g} s.")
        elif not session.finished:
            return
        elif self._finished is None:
            self._finished = now
        elif now - self._finished > EXIT_SECONDS:
            self.connection.abort()

    def refuse(self, reason: str) -> None:
        self._is_trying = False
        log.info("%s refused: %s", self._address, reason)
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
