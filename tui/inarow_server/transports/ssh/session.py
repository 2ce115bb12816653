"""One SSH session, as the `Terminal` of a visit."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import asyncssh

from inarow_server.limits import MAX_CODE_LENGTH, RequestRefusedError
from inarow_server.lobby.accounts import SHORT_ID, Account
from inarow_server.transports.ssh import commands
from inarow_server.transports.ssh.authorized_keys import key_id
from inarow_server.visits import HostedVisit, Services

log = logging.getLogger(__name__)


class SshSession(asyncssh.SSHServerSession[bytes]):
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, services: Services, address: str, key: asyncssh.SSHKey | None) -> None:
        self.address = address
        self.started = False
        self.finished = False
        self._services = services
        self._key_id = key_id(key.public_data) if key else ""
        self._visit: HostedVisit | None = None
        self._command: asyncio.Task[None] | None = None
        self._writable = asyncio.Event()
        self._writable.set()

    # What asyncssh calls.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        if self._visit:
            self._visit.end("The connection was closed.")
        if self._command:
            self._command.cancel()

    def eof_received(self) -> bool:
        if self._visit:
            self._visit.end("Your input has ended.")
        return True

    # Each is accepted, so that `session_started` can say why it refuses one.
    def shell_requested(self) -> bool:
        return not self.started

    def exec_requested(self, command: str) -> bool:
        return not self.started

    def subsystem_requested(self, subsystem: str) -> bool:
        return not self.started

    def session_started(self) -> None:
        self.started = True
        channel, connection = self._channel, self._channel.get_extra_info("connection")
        name = connection.get_key_option("name") or channel.get_extra_info("username", "")
        account = self._services.account_for(name, self._key_id)
        account = replace(account, sponsor=connection.get_key_option("listed-key", self._key_id))
        match (channel.get_command() or "").split():
            case _ if channel.get_subsystem() is not None:
                self._refuse(commands.UNKNOWN)
            case [] | ["join", _] if channel.get_terminal_type() is None:
                self._refuse("The app needs a terminal. Connect with ssh -t.")
            case []:
                self._visit = self._services.run_visit(account, self)
            case ["join", code]:
                self._visit = self._services.run_visit(account, self, code[:MAX_CODE_LENGTH])
            case words:
                self._command = asyncio.create_task(self._run(account, words))

    async def _run(self, account: Account, words: list[str]) -> None:
        try:
            advice = await commands.run(self._services, account, self.address, words, self._print)
        except RequestRefusedError as error:
            self._refuse(str(error))
        except TimeoutError:
            self._refuse("Your client took no output.")
        except Exception:
            log.exception("a command failed")
            self.close(1, "The server met an error.")
        else:
            log.info("%s %s ran %s", self.address, account.id[:SHORT_ID], words[0])
            self.close(0, None if self.term else advice)  # A terminal would mix it in.

    async def _print(self, data: bytes) -> None:
        self.write(data.replace(b"\n", b"\r\n") if self.term else data)
        await asyncio.wait_for(self._writable.wait(), self._services.limits.stall_time)

    def _refuse(self, reason: str) -> None:
        log.info("%s refused: %s", self.address, reason)
        self.close(1, reason)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._visit:
            self._visit.type(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._visit:
            self._visit.resized()

    def pause_writing(self) -> None:
        self._writable.clear()
        if self._visit:
            self._visit.pause_output(True)

    def resume_writing(self) -> None:
        self._writable.set()
        if self._visit:
            self._visit.pause_output(False)

    # What the visit calls.

    @property
    def term(self) -> str:
        return self._channel.get_terminal_type() or ""

    @property
    def variables(self) -> Mapping[bytes, bytes]:
        return self._channel.get_environment_bytes()

    @property
    def size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    def write(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def pause_input(self, paused: bool) -> None:
        if paused:
            self._channel.pause_reading()
        else:
            # Resuming delivers data at once, which must not re-enter the write that called this.
            asyncio.get_running_loop().call_soon(self._channel.resume_reading)

    async def ping(self) -> None:
        """A client answers even a request that it does not know."""
        if connection := self._channel.get_extra_info("connection"):
            await connection._make_global_request(b"keepalive@openssh.com")

    def close(self, status: int, reason: str | None) -> None:
        self.finished = True
        if reason is not None:
            with suppress(BrokenPipeError):
                self._channel.write_stderr(f"inarow: {reason}\r\n".encode())
        self._channel.exit(status)
