"""Running an untrusted program that answers each question with one line."""

import json
import os
import re
import selectors
import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import Any

from inarow.errors import ForfeitError
from inarow.wording import quoted

if sys.platform != "win32":
    import fcntl
    import termios
    import tty

MAX_ANSWER = 1000
MAX_LOG = 1_000_000
"""Bytes of standard error: the most for one answer, and the most that is kept."""
_TICK = 0.01
_KEEPER = (sys.executable, "-I", "-S", str(Path(__file__).with_name("keeper.py")))


class _Keeper:
    def __init__(self) -> None:
        self.socket, theirs = socket.socketpair()
        with theirs:
            self.process = Popen(
                _KEEPER, stdin=theirs.fileno(), stdout=DEVNULL, start_new_session=True
            )
        self._replies = self.socket.makefile("rb", buffering=0)

    def receive(self) -> dict[str, Any]:
        """Its next message, or nothing if it has died."""
        with suppress(ConnectionError):
            return dict(json.loads(self._replies.readline() or "{}"))
        return {}

    def close(self) -> None:
        self._replies.close()
        self.socket.close()
        self.process.wait()


class Process:
    """A running command, given the three ends of its pipes. Starting may raise `OSError`."""

    reuse_keepers = False
    """A keeper takes some 30 ms to start, so an arena worker keeps idle ones for its next game."""
    _idle: list[_Keeper] = []

    def __init__(self, words: Sequence[str], pipes: Sequence[int], scratch: bool = False) -> None:
        """With `scratch`, the command gets a last word: a folder that lasts as long as it does."""
        self._keeper = keeper = self._take_keeper()
        request = {
            "words": words,
            "folder": str(Path.cwd()),
            "env": dict(os.environ),
            "scratch": scratch,
        }
        try:
            socket.send_fds(keeper.socket, [b" "], pipes)
            keeper.socket.sendall(json.dumps(request).encode() + b"\n")
            reply = keeper.receive()
            if "pid" not in reply:
                raise OSError(0, reply.get("error", "its keeper was killed"))
        except BaseException:
            keeper.close()
            raise
        self._pid: int = reply["pid"]

    def fileno(self) -> int:
        """What to wait on: it is ready to read once the process has ended."""
        return self._keeper.socket.fileno()

    def wait(self) -> int:
        """The exit status, or the negative of the signal that killed it."""
        return int(self._keeper.receive().get("status", -signal.SIGKILL))

    def close(self) -> None:
        """Kill the process and all that it started, and wait until they are gone."""
        keeper = self._keeper
        with suppress(ConnectionError):
            keeper.socket.sendall(b"\n")
        while "status" in (reply := keeper.receive()):
            pass
        if not reply:  # Someone killed the keeper.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)
        if reply and self.reuse_keepers:
            self._idle.append(keeper)
        else:
            keeper.close()

    def _take_keeper(self) -> _Keeper:
        while self._idle:
            keeper = self._idle.pop()
            if keeper.process.poll() is None:
                return keeper
            keeper.close()
        return _Keeper()


class StartError(ForfeitError):
    """A program that could not be run, or that ended before it had read anything."""


class LateError(ForfeitError):
    """A program that did not answer in time."""


def _read(pipe: int) -> bytes | None:
    """What is waiting in the pipe: None if nothing is, and empty at its end."""
    try:
        return os.read(pipe, 1 << 16)
    except BlockingIOError:
        return None
    except OSError:  # The end of a terminal.
        return b""


def _terminal() -> tuple[int, int]:
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    return ours, theirs


class Program:
    """Every failure is a `ForfeitError`, after which the program is fit only to be closed.

    Its standard error is added to `log`. It has `start_seconds` to begin reading, and only then
    does the time for its first answer run. With `terminal`, it need not flush its answers.
    `scratch` is as for a `Process`. Lines of output that match `chatter` go to the log too.
    """

    def __init__(
        self,
        words: Sequence[str],
        log: bytearray,
        start_seconds: float,
        terminal: bool = False,
        scratch: bool = False,
        chatter: re.Pattern[bytes] | None = None,
    ) -> None:
        if sys.platform == "win32":
            raise StartError("outside programs cannot be run on Windows")
        self._log, self._start_seconds = log, start_seconds
        self._chatter = chatter
        self._unsent = self._answer = self._rest = b""
        self._written = 0
        self._reading = self._spoke = False
        with ExitStack() as ours, ExitStack() as theirs:
            # We keep both ends of its input, to see how much of it is still unread.
            self._unread, self._input = os.pipe()
            self._output, output = _terminal() if terminal else os.pipe()
            self._errors, errors = os.pipe()
            for pipe in (self._unread, self._input, self._output, self._errors):
                ours.callback(os.close, pipe)
            for pipe in (output, errors):
                theirs.callback(os.close, pipe)
            for pipe in (self._input, self._output, self._errors):
                os.set_blocking(pipe, False)
            try:
                self._process = Process(words, (self._unread, output, errors), scratch)
            except OSError as error:
                raise StartError(
                    f"could not run {quoted(words[0], 80)}: {error.strerror}"
                ) from None
            ours.callback(self._take_log)
            ours.callback(self._process.close)
            self._cleanup = ours.pop_all()

    def close(self) -> None:
        """End the program and all that it started."""
        self._cleanup.close()

    def send(self, text: str) -> None:
        """Ask a question, once the last one is answered."""
        unasked = self._without_chatter(_read(self._output) or b"") if self._reading else b""
        if unasked:
            raise self.failure(f"printed {quoted(unasked.decode(errors='replace'))} unasked")
        self._unsent, self._answer = f"{text}\n".encode(), b""

    def await_start(self, stopped: Callable[[], bool]) -> None:
        """Wait until it begins to read what it was sent."""
        self.answer(self._start_seconds, lambda: self._reading or stopped())

    def answer(
        self, timeout: float, stopped: Callable[[], bool], margin: float = 0.0
    ) -> str | None:
        """The line that it owes. None if stopped first: the line is then still owed."""
        began, logged = time.monotonic(), 0
        with selectors.DefaultSelector() as selector:
            for source in (self._output, self._errors, self._process.fileno()):
                selector.register(source, selectors.EVENT_READ)
            while not stopped():
                self._write()
                # The time is read first, so that a delay of ours cannot hide an answer.
                waited = time.monotonic() - began
                ready = {key.fd for key, _ in selector.select(_TICK)}
                ended = self._process.fileno() in ready
                if not self._reading and self._has_read():
                    self._reading, began, waited = True, time.monotonic(), 0.0
                if self._errors in ready or ended:
                    logged += self._take_log(selector)
                if logged > MAX_LOG:
                    raise self.failure(f"flooded standard error with over {MAX_LOG:,} bytes")
                if (self._output in ready or ended) and self._take_answer(selector):
                    self._reading = True
                    return self._answer.decode("utf-8-sig", "replace").strip()
                if ended:
                    raise self._death()
                if self._reading and waited > timeout + margin:
                    raise self.failure(f"gave no answer within {timeout:.3g} s", LateError)
                if not self._reading and waited > self._start_seconds:
                    raise self.failure(f"did not read its input within {self._start_seconds:g} s")
        return None

    def failure(self, reason: str, kind: type[ForfeitError] = ForfeitError) -> ForfeitError:
        """The reason, with the last line of standard error: the program's own account of itself."""
        self._take_log()
        tail = self._log[-MAX_ANSWER:] if self._spoke else b""
        said = tail.decode(errors="replace").strip().rpartition("\n")[2]
        return kind(f"{reason}, after saying {quoted(said, 140)}" if said else reason)

    def _death(self) -> ForfeitError:
        status = self._process.wait()
        how = "was killed by signal" if status < 0 else "exited with status"
        return self.failure(f"{how} {abs(status)}", ForfeitError if self._reading else StartError)

    def _write(self) -> None:
        if self._unsent:
            with suppress(BlockingIOError):
                size = os.write(self._input, self._unsent)
                self._unsent, self._written = self._unsent[size:], self._written + size

    def _has_read(self) -> bool:
        unread = fcntl.ioctl(self._unread, termios.FIONREAD, bytes(4))
        return int.from_bytes(unread, sys.byteorder) < self._written

    def _take_answer(self, selector: selectors.BaseSelector) -> bool:
        """Read its output, and say whether the line is whole."""
        self._answer += self._without_chatter(_take(self._output, selector))
        if len(self._answer) + len(self._rest) > MAX_ANSWER:
            raise self.failure(f"flooded its output with over {MAX_ANSWER:,} bytes")
        if b"\n" in self._answer[:-1]:
            raise self.failure("answered with more than one line")
        return self._answer.endswith(b"\n")

    def _without_chatter(self, output: bytes) -> bytes:
        """The whole lines that are no chatter. A line's beginning waits for its end."""
        if self._chatter is None:
            return output
        *lines, self._rest = (self._rest + output).split(b"\n")
        kept = b""
        for line in lines:
            if self._chatter.fullmatch(line + b"\n"):
                self._log += line + b"\n"
            else:
                kept += line + b"\n"
        del self._log[:-MAX_LOG]
        return kept

    def _take_log(self, selector: selectors.BaseSelector | None = None) -> int:
        text = _take(self._errors, selector)
        self._spoke |= bool(text)
        self._log += text
        del self._log[:-MAX_LOG]
        return len(text)


def _take(pipe: int, selector: selectors.BaseSelector | None) -> bytes:
    """What is waiting in the pipe. At its end, the selector stops watching it."""
    data = _read(pipe)
    if data == b"" and selector is not None and pipe in selector.get_map():
        selector.unregister(pipe)
    return data or b""
