"""Textual's Unix driver, made to survive any input and to leave when its terminal does."""

import os
import select
import signal
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from inarow_tui.terminal.decoder import Decoder

POLL_SECONDS = 0.1  # How soon the input thread notices that it should stop.
GRACE_SECONDS = 3.0  # How long an app that was told to exit may take.


class _Output:
    """A file that never raises: were the writer thread to die, the app would wait on its queue."""

    def __init__(self, descriptor: int, on_loss: Callable[[], None]) -> None:
        self._descriptor = descriptor
        self._on_loss = on_loss
        self._parts: list[str] = []

    def fileno(self) -> int:
        return self._descriptor

    def write(self, text: str) -> None:
        self._parts.append(text)
        if len(self._parts) > 64:
            self.flush()

    def flush(self) -> None:
        data = memoryview("".join(self._parts).encode(errors="replace"))
        self._parts.clear()
        while data:
            try:
                data = data[os.write(self._descriptor, data) :]
            except BlockingIOError:
                select.select([], [self._descriptor], [])
            except OSError:
                self._on_loss()
                return


class UnixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        assert self._file is not None
        self._file = _Output(self._file.fileno(), self._leave)  # type: ignore[assignment]
        self._leaving = threading.Lock()
        for number in signal.SIGHUP, signal.SIGTERM:
            signal.signal(number, lambda number, _: self._leave(128 + number))

    def run_input_thread(self) -> None:
        decoder = Decoder()
        heard = time.monotonic()
        while not self.exit_event.is_set():
            patience = decoder.patience
            left = POLL_SECONDS if patience is None else heard + patience - time.monotonic()
            if select.select([self.fileno], [], [], min(max(left, 0), POLL_SECONDS))[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except BlockingIOError:
                    continue
                except OSError:
                    data = b""
                if not data:
                    self._leave()
                    return
                messages = decoder.feed(data)
                heard = time.monotonic()
            else:
                messages = decoder.expire() if left <= 0 else []
            for message in messages:
                self.process_message(message)

    def _leave(self, status: int = 0) -> None:
        """Ask the app to exit, once, from any thread or a signal handler."""
        if not self._leaving.acquire(blocking=False):
            return
        with suppress(RuntimeError):  # The loop has closed, so the app has exited already.
            self._loop.call_soon_threadsafe(self._app.exit, None, status)
        timer = threading.Timer(GRACE_SECONDS, self._abandon, [status])
        timer.daemon = True
        timer.start()

    def _abandon(self, status: int) -> None:
        """End an app stuck behind a terminal that has stopped reading. Its moves are saved."""
        if self.attrs_before is not None:
            with suppress(termios.error):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)
        os._exit(status)
