"""The app's end of the line to an engine."""

import asyncio
import contextlib
import itertools
import os
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from inarow import InarowError, Match, Thought
from inarow.errors import ForfeitError
from inarow.packing import unpack_thought
from inarow_tui.engine.wire import MAX_LINE, SHARED, Message, decode, encode

STOP_GRACE = 2.0
"""Seconds that a stopped job may go on before its engine is replaced."""
TRIES = 3
MOST_ENGINES = 4
"""For one app's tournament. Each may hold some hundreds of megabytes."""


class EngineError(InarowError):
    """A job failed, or the engine kept dying on it."""


class _EngineLost(Exception):
    pass


@dataclass(frozen=True)
class Link:
    """An open line to an engine, and the way to end it."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    cut: Callable[[], None]
    ended: Callable[[], Awaitable[object]]


async def start_process(programs: Sequence[str] = (), shared: bool = False) -> Link:
    """`programs` are the commands of the only `exec:` players that the engine may start."""
    # -P keeps the working directory, which may hold anything, off the engine's import path.
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "inarow_tui.engine", *programs),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        limit=MAX_LINE,
        env=os.environ | {SHARED: "1" if shared else ""},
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
                os.kill(process.pid, signal.SIGTERM)

    return Link(process.stdout, process.stdin, cut, process.wait)


class Engine:
    """Sends jobs to an engine, which it starts on demand and again whenever it dies.

    Cancelling a task that awaits a job stops the job, and its late replies are dropped.
    """

    def __init__(
        self, connect: Callable[[], Awaitable[Link]] = start_process, shared: bool = False
    ) -> None:
        self.shared = shared
        """Whether the other end is a pool that serves others too, and replaces its own engines."""
        self.on_status: Callable[[str], None] = lambda status: None
        self._connect = connect
        self._link: Link | None = None
        self._reading: asyncio.Task[None] | None = None
        self._ids = itertools.count(1)
        self._inboxes: dict[int, asyncio.Queue[Message | None]] = {}
        self._overdue: dict[int, asyncio.TimerHandle] = {}
        self._ready = asyncio.Event()

    def start(self) -> None:
        """Begin starting the engine, if it is not running."""
        if self._reading is None:
            self._reading = asyncio.create_task(self._read())

    async def close(self) -> None:
        if reading := self._reading:
            await self._ready.wait()
            if self._link:
                self._link.cut()
            await reading

    @contextlib.asynccontextmanager
    async def crew(self) -> AsyncIterator[list["Engine"]]:
        """This engine, and for a while as many more as there are cores to spare."""
        spare = min(os.cpu_count() or 1, MOST_ENGINES) - 1 if self._connect is start_process else 0
        others = [Engine() for _ in range(spare)]
        try:
            yield [self, *others]
        finally:
            for engine in others:
                await engine.close()

    async def ask(
        self, job: str, progress: Callable[[Any], None] | None = None, /, **args: Any
    ) -> Any:
        for _ in range(TRIES):
            with contextlib.suppress(_EngineLost):
                return await self._ask_once(job, progress, args)
        raise EngineError("the engine stopped unexpectedly")

    async def think(
        self,
        match: Match,
        player: str | None = None,
        *,
        ply: int | None = None,
        seed: int = 0,
        review: bool = False,
        progress: Callable[[Thought], None] | None = None,
    ) -> Thought:
        """What `player`, or else the best engine, makes of the position after `ply` moves.

        With `review`, it is given the short time that a whole game's review allows.
        """
        game, moves = match.game, match.moves[:ply]
        state = match.states[len(moves)]
        packed = await self.ask(
            "think",
            progress and (lambda so_far: progress(unpack_thought(game, state, so_far))),
            game=game.spec,
            position=" ".join(map(game.format_move, moves)),
            player=player,
            seed=seed,
            review=review,
        )
        return unpack_thought(game, state, packed)

    async def ponder(self, match: Match, player: str) -> None:
        """Let `player` use its opponent's time, unless others are waiting for the same engines."""
        if not self.shared:
            with contextlib.suppress(EngineError):
                await self.ask(
                    "ponder", game=match.game.spec, position=match.position, player=player
                )

    async def _ask_once(
        self, job: str, progress: Callable[[Any], None] | None, args: Message
    ) -> Any:
        number = next(self._ids)
        inbox = self._inboxes[number] = asyncio.Queue()
        link = None
        try:
            self.start()
            await self._ready.wait()
            if (link := self._link) and inbox.empty():
                link.writer.write(encode({"id": number, "job": job, "args": args}))
            while (reply := await inbox.get()) is not None:
                if "error" in reply:
                    raise (ForfeitError if reply.get("forfeit") else EngineError)(reply["error"])
                if "result" in reply:
                    return reply["result"]
                if progress:
                    progress(reply["progress"])
            raise _EngineLost
        except asyncio.CancelledError:
            if link and link is self._link and number in self._inboxes:
                link.writer.write(encode({"id": number, "stop": True}))
                if not self.shared:
                    later = asyncio.get_running_loop().call_later
                    self._overdue[number] = later(STOP_GRACE, link.cut)
            raise
        finally:
            self._inboxes.pop(number, None)

    async def _read(self) -> None:
        link = None
        try:
            with contextlib.suppress(OSError, ValueError):
                link = self._link = await self._connect()
                self._ready.set()
                async for line in link.reader:
                    self._deliver(decode(line))
        finally:
            self._link = self._reading = None
            self._ready.set()
            self._ready = asyncio.Event()
            while self._overdue:
                self._overdue.popitem()[1].cancel()
            while self._inboxes:
                self._inboxes.popitem()[1].put_nowait(None)
            if link:
                link.cut()
                link.writer.close()
                await link.ended()

    def _deliver(self, reply: Message) -> None:
        if "status" in reply:
            self.on_status(reply["status"])
            return
        number = reply["id"]
        if inbox := self._inboxes.get(number):
            inbox.put_nowait(reply)
        if "progress" not in reply:
            self._inboxes.pop(number, None)
            if timer := self._overdue.pop(number, None):
                timer.cancel()
