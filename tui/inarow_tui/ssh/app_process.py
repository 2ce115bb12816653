"""A visitor's app: a process of its own, on a pty."""

import asyncio
import fcntl
import os
import signal
import struct
import sys
import termios
import tty
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from inarow_tui.ssh.limits import EXIT_SECONDS, MAX_COLUMNS, MAX_ROWS

_COMMAND = sys.executable, "-P", "-c", "from inarow_tui.ssh.visit import main; main()"
_CHUNK = 1 << 16
_MAX_ERROR_BYTES = 4000


class AppProcess:
    """`show` gets what the app draws, and `hold` whether typed bytes are waiting for it."""

    def __init__(self, show: Callable[[bytes], None], hold: Callable[[bool], None]) -> None:
        self._show = show
        self._hold = hold
        self._loop = asyncio.get_running_loop()
        self._typed = bytearray()
        self._process: asyncio.subprocess.Process | None = None
        self.errors = b""
        """The end of what it wrote to standard error, which the visitor never sees."""
        # The slave stays open here too, so that the app's last bytes outlive it on any Unix.
        self._master, self._slave = os.openpty()
        os.set_blocking(self._master, False)
        tty.setraw(self._slave)  # Keys typed before the app is up are neither echoed nor signals.

    async def start(self, folder: Path, env: dict[str, str], descriptors: Sequence[int]) -> None:
        self._process = await asyncio.create_subprocess_exec(
            *_COMMAND,
            stdin=self._slave,
            stdout=self._slave,
            stderr=asyncio.subprocess.PIPE,
            cwd=folder,
            env=env,
            pass_fds=descriptors,
            umask=0o077,
            start_new_session=True,
            preexec_fn=partial(fcntl.ioctl, 0, termios.TIOCSCTTY, 0),
        )
        self.listen(True)

    async def wait(self) -> int:
        assert self._process is not None and self._process.stderr is not None
        while data := await self._process.stderr.read(_CHUNK):
            self.errors = (self.errors + data)[-_MAX_ERROR_BYTES:]
        return await self._process.wait()

    def stop(self) -> None:
        """Ask it to save and exit, and kill it if it does not."""
        self._signal(signal.SIGTERM)
        self._loop.call_later(EXIT_SECONDS, self._signal, signal.SIGKILL)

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
        if self._process is not None and self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, number)
