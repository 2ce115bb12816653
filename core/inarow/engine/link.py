"""Starting an engine process, the pipes to it, and how a job can fail."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from inarow import InarowError
from inarow.registry.files import OPENED

MAX_LINE = 1 << 22
"""Bytes in one message."""
GAME_FILE = "--game-file="
"""On an engine's command line, before a file that was named on the app's."""


@dataclass(frozen=True)
class Link:
    """The streams to an engine. `cut` breaks them off, and `ended` waits until it has gone."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    cut: Callable[[], None]
    ended: Callable[[], Awaitable[object]]


async def start_process(programs: Sequence[str] = ()) -> Link:
    """`programs` are the specs of the only outside players that the engine may start."""
    files = [GAME_FILE + file.argument for file in OPENED.values()]
    # -P keeps the working directory, which may hold anything, off the engine's import path.
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "inarow.engine", *programs, *files),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        limit=MAX_LINE,
        start_new_session=True,
    )
    assert process.stdout is not None and process.stdin is not None

    def cut() -> None:
        # process.kill() may reap the child behind asyncio's back, which then prints a warning.
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                # No other signal ends a stopped process. The group includes its compile helper.
                os.killpg(process.pid, signal.SIGKILL)
            elif process.returncode is None:
                os.kill(process.pid, signal.SIGTERM)  # Its job object takes the helper along.

    return Link(process.stdout, process.stdin, cut, process.wait)


class EngineError(InarowError):
    """A job failed."""


class EngineLostError(EngineError):
    """The engine went away without an answer."""

    def __init__(self) -> None:
        super().__init__("the engine stopped unexpectedly")
