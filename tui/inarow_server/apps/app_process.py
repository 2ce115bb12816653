"""The server's side of a visitor's app: asking the warm parent for a process, and its pty."""

import asyncio
import fcntl
import logging
import os
import signal
import socket
import struct
import sys
import termios
import tty
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from inarow_server.apps.admission import Admission, server_environment
from inarow_server.limits import EXIT_SECONDS, MAX_COLUMNS, MAX_ERROR_BYTES, MAX_ROWS, START_SECONDS

log = logging.getLogger(__name__)

_COMMAND = sys.executable, "-P", "-c", "from inarow_server.apps.warm_parent import main; main()"


@dataclass(frozen=True)
class Forked:
    """A new process that waits for its `Admission`. It closes its end of the line by exiting."""

    pid: int
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


@dataclass
class _Parent:
    process: asyncio.subprocess.Process
    requests: socket.socket
    has_forked: bool = False

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()


class ForkServer:
    """The parent is started by exec, so it has nothing of the server's memory."""

    def __init__(self) -> None:
        self._parent: _Parent | None = None
        self._watcher: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self._closed = False

    async def start(self) -> None:
        """Have a parent warm up before anyone comes."""
        async with self._turn:
            await self._living_parent()

    async def close(self) -> None:
        self._closed = True
        async with self._turn:
            if self._parent is not None:
                self._parent.kill()
        if self._watcher is not None:
            await self._watcher

    async def fork(self, descriptors: Sequence[int]) -> Forked:
        """A process that has `descriptors`. If the parent is dead or stuck, another gets a try."""
        async with self._turn:
            for _ in range(2):
                parent = await self._living_parent()
                if forked := await _ask(parent, descriptors):
                    parent.has_forked = True
                    return forked
                parent.kill()
                await parent.process.wait()
        raise OSError("the parent of the apps does not answer")

    async def _living_parent(self) -> _Parent:
        if self._closed:
            raise OSError("the server is stopping")
        if self._parent is None or self._parent.process.returncode is not None:
            self._parent = await _start_parent()
            self._watcher = asyncio.create_task(self._watch(self._parent))
        return self._parent

    async def _watch(self, parent: _Parent) -> None:
        assert parent.process.stderr is not None
        errors = await read_tail(parent.process.stderr)
        status = await parent.process.wait()
        parent.requests.close()
        if self._closed:
            return
        log.error("the parent of the apps ended with status %d: %a", status, errors)
        # One that never worked is tried again only when a visitor comes, and not in a loop.
        if parent.has_forked:
            with suppress(OSError):
                await self.start()


async def read_tail(reader: asyncio.StreamReader) -> str:
    """The last of what a process writes, once it has gone."""
    tail = b""
    with suppress(ConnectionError):
        while data := await reader.read(MAX_ERROR_BYTES):
            tail = (tail + data)[-MAX_ERROR_BYTES:]
    return tail.decode("latin-1")


async def _start_parent() -> _Parent:
    ours, theirs = socket.socketpair()
    with theirs:
        process = await asyncio.create_subprocess_exec(
            *_COMMAND,
            stdin=theirs.fileno(),
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
            cwd="/",
            env=server_environment(),
            umask=0o077,
            start_new_session=True,  # Ctrl+C is for the server, which stops the rest in order.
        )
    return _Parent(process, ours)


async def _ask(parent: _Parent, descriptors: Sequence[int]) -> Forked | None:
    ours, theirs = socket.socketpair()
    reader, writer = await asyncio.open_connection(sock=ours)
    try:
        with theirs:
            socket.send_fds(parent.requests, [b"f"], [theirs.fileno(), *descriptors])
        pid = int(await asyncio.wait_for(reader.readline(), START_SECONDS))
    except (OSError, ValueError):
        writer.close()
        return None
    return Forked(pid, reader, writer)


_CHUNK = 1 << 16


class AppProcess:
    """`show` gets what the app draws, and `hold` whether typed bytes are waiting for it."""

    def __init__(self, show: Callable[[bytes], None], hold: Callable[[bool], None]) -> None:
        self._show = show
        self._hold = hold
        self._loop = asyncio.get_running_loop()
        self._typed = bytearray()
        self._process: Forked | None = None
        """Set only while it runs, since its id may then go to another process."""
        # The slave stays open here too, so that the app's last bytes outlive it on any Unix.
        self._master, self._slave = os.openpty()
        os.set_blocking(self._master, False)
        tty.setraw(self._slave)  # Keys typed before the app is up are neither echoed nor signals.

    async def start(self, parent: ForkServer, told: Admission, sockets: Sequence[int]) -> None:
        self._process = await parent.fork([self._slave, *sockets])
        self._process.writer.write(msgspec.json.encode(told) + b"\n")
        self.listen(True)

    async def wait(self) -> str:
        """The end of what it wrote to standard error, which the visitor never sees."""
        process = self._process
        assert process is not None
        errors = await read_tail(process.reader)
        self._process = None
        process.writer.close()
        # A server that is process 1, as in a container, inherits the apps of a dead parent.
        with suppress(ChildProcessError):
            os.waitpid(process.pid, 0)
        return errors

    def stop(self) -> None:
        """Ask it to save and exit, and kill it if it does not."""
        self._signal(signal.SIGTERM)
        self._loop.call_later(EXIT_SECONDS, self._signal, signal.SIGKILL)

    def repaint(self) -> None:
        """An app that is told to continue draws all of its screen again."""
        self._signal(signal.SIGCONT)

    def close(self) -> None:
        """Pass on what it drew last, and free the pty."""
        self._signal(signal.SIGKILL)
        while self._read():
            pass
        self.listen(False)
        self._loop.remove_writer(self._master)
        os.close(self._master)
        os.close(self._slave)

    def listen(self, wanted: bool) -> None:
        """While nobody listens, the pty fills and the app waits."""
        if wanted:
            self._loop.add_reader(self._master, self._read)
        else:
            self._loop.remove_reader(self._master)

    def resize(self, columns: int, rows: int) -> None:
        size = min(rows or 24, MAX_ROWS), min(columns or 80, MAX_COLUMNS)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))

    def type(self, data: bytes) -> None:
        self._typed += data
        self._write()

    def _write(self) -> None:
        with suppress(BlockingIOError):
            del self._typed[: os.write(self._master, self._typed)]
        if self._typed:
            self._loop.add_writer(self._master, self._write)
        else:
            self._loop.remove_writer(self._master)
        self._hold(bool(self._typed))

    def _read(self) -> bool:
        try:
            data = os.read(self._master, _CHUNK)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if data:
            self._show(data)
        else:
            self.listen(False)
        return bool(data)

    def _signal(self, number: int) -> None:
        if self._process is not None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, number)
