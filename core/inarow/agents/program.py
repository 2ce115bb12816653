"""A running program that answers a line with a line, and is trusted with nothing."""

import os
import selectors
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import IO

from inarow.errors import ForfeitError, quoted

MAX_ANSWER = 1000
MAX_LOG = 1_000_000
"""Bytes of standard error for one answer."""
_TICK = 0.01

# The watchdog leads the program's process group, and reads a pipe that only we hold. However we
# end, the pipe closes, and it kills the group.
_WATCHDOG = ("/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0")


def _kill_group(leader: int) -> None:
    # The leader is not yet reaped, so its number cannot have passed to another group.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def _read(pipe: IO[bytes]) -> bytes | None:
    """What is waiting in the pipe: None if nothing is, and empty at its end."""
    try:
        return os.read(pipe.fileno(), 1 << 16)
    except BlockingIOError:
        return None


class Program:
    """Every failure is a `ForfeitError`, after which the program is fit only to be closed."""

    def __init__(self, words: Sequence[str]) -> None:
        if sys.platform == "win32":
            raise ForfeitError("outside programs cannot be run on Windows")
        with ExitStack() as stack:
            try:
                watchdog = stack.enter_context(
                    Popen(_WATCHDOG, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
                )
                process = stack.enter_context(
                    Popen(
                        words, 0, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=watchdog.pid
                    )
                )
            except OSError as error:
                raise ForfeitError(
                    f"could not start {quoted(words[0])}: {error.strerror}"
                ) from None
            stack.callback(process.kill)  # It may have left the group.
            stack.callback(_kill_group, watchdog.pid)
            self._cleanup = stack.pop_all()
        assert process.stdin and process.stdout and process.stderr
        self._process = process
        self._in, self._out, self._log = process.stdin, process.stdout, process.stderr
        for pipe in (self._in, self._out, self._log):
            os.set_blocking(pipe.fileno(), False)
        self._last_words = b""

    def close(self) -> None:
        """End the program and all that it started."""
        self._cleanup.close()

    def ask(self, line: str, timeout: float, stopped: Callable[[], bool]) -> str | None:
        """The answer to `line`. None if stopped first: an answer is then owed, so ask no more."""
        if unasked := _read(self._out):
            raise self._failure(f"printed {quoted(unasked.decode(errors='replace'))} unasked")
        deadline = time.monotonic() + timeout
        unsent, answer, logged = f"{line}\n".encode(), b"", 0
        self._last_words = b""
        with selectors.DefaultSelector() as selector:
            selector.register(self._in, selectors.EVENT_WRITE)
            selector.register(self._out, selectors.EVENT_READ)
            selector.register(self._log, selectors.EVENT_READ)
            while not stopped():
                # Asked before reading, so that all it wrote before its exit is heard.
                status = self._process.poll()
                ready = {key.fileobj for key, _ in selector.select(_TICK)}
                if self._in in ready and not (unsent := self._send(unsent)):
                    selector.unregister(self._in)
                if self._log in ready:
                    logged += len(text := self._take(self._log, selector))
                    self._last_words = (self._last_words + text)[-MAX_ANSWER:]
                if self._out in ready:
                    answer += self._take(self._out, selector)
                if logged > MAX_LOG:
                    raise ForfeitError(f"flooded standard error with over {MAX_LOG:,} bytes")
                if len(answer) > MAX_ANSWER:
                    raise ForfeitError(f"flooded its output with over {MAX_ANSWER:,} bytes")
                if b"\n" in answer[:-1]:
                    raise self._failure("answered with more than one line")
                if answer.endswith(b"\n"):
                    return answer.decode("utf-8-sig", "replace").strip()
                if status is not None:
                    how = "was killed by signal" if status < 0 else "exited with status"
                    raise self._failure(f"{how} {abs(status)}")
                if time.monotonic() > deadline:
                    fault = "did not read the position" if unsent else "gave no answer"
                    raise self._failure(f"{fault} within {timeout:g} s")
        return None

    def _send(self, data: bytes) -> bytes:
        """Write what fits, and return the rest."""
        try:
            return data[os.write(self._in.fileno(), data) :]
        except BlockingIOError:
            return data
        except BrokenPipeError:
            # Usually it is exiting, and its status will say more than the broken pipe does.
            time.sleep(_TICK)
            return data

    @staticmethod
    def _take(pipe: IO[bytes], selector: selectors.BaseSelector) -> bytes:
        data = _read(pipe)
        if data == b"":
            selector.unregister(pipe)
        return data or b""

    def _failure(self, reason: str) -> ForfeitError:
        """The reason, with the last line of standard error: a crash's own account of itself."""
        said = self._last_words.decode(errors="replace").strip().rpartition("\n")[2]
        return ForfeitError(f"{reason}, after saying {quoted(said, 80)}" if said else reason)
