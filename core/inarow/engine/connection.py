"""Requests and their replies, over a link that is opened again whenever it breaks."""

import asyncio
import contextlib
import itertools
from collections.abc import Awaitable, Callable

from inarow.engine.link import EngineError, EngineLostError, Link
from inarow.engine.messages import (
    UNREADABLE,
    Done,
    Failed,
    FromEngine,
    Job,
    Progress,
    Request,
    Result,
    Started,
    Status,
    Stop,
    decode_reply,
    encode,
)
from inarow.errors import ForfeitError
from inarow.packing import PackedThought

STOP_GRACE = 2.0
"""Seconds that a stopped job may go on before its engine is replaced."""
START_GRACE = 20.0
"""The same for an engine that is still starting, since another would start no sooner."""
TRIES = 3

OnProgress = Callable[[PackedThought], None]


class Connection:
    """With `shared`, the other end is a pool, which replaces its own engines."""

    def __init__(
        self,
        connect: Callable[[], Awaitable[Link]],
        shared: bool,
        on_status: Callable[[str], None],
    ) -> None:
        self._connect = connect
        self._shared = shared
        self._on_status = on_status
        self._link: Link | None = None
        self._reading: asyncio.Task[None] | None = None
        self._ids = itertools.count(1)
        self._inboxes: dict[int, asyncio.Queue[Progress | Done | Failed | None]] = {}
        self._overdue: dict[int, asyncio.TimerHandle] = {}
        self._ready = asyncio.Event()
        self._started = False

    def open(self) -> None:
        if self._reading is None:
            self._reading = asyncio.create_task(self._read())

    async def close(self) -> None:
        """End the engine, whatever it is doing. Jobs under way fail, and start no other."""
        if reading := self._reading:
            await self._ready.wait()
            for number, inbox in self._inboxes.items():
                inbox.put_nowait(Failed(number, "the engine was closed"))
            if self._link:
                self._link.cut()
            await reading

    async def ask(self, job: Job, progress: OnProgress | None) -> Result:
        for _ in range(TRIES - 1):
            with contextlib.suppress(EngineLostError):
                return await self._ask_once(job, progress)
        return await self._ask_once(job, progress)

    async def _ask_once(self, job: Job, progress: OnProgress | None) -> Result:
        number = next(self._ids)
        inbox = self._inboxes[number] = asyncio.Queue()
        link = None
        try:
            self.open()
            await self._ready.wait()
            if (link := self._link) and inbox.empty():
                link.writer.write(encode(Request(number, job)))
            while True:
                match await inbox.get():
                    case Progress(thought=thought) if progress:
                        progress(thought)
                    case Done(result=result):
                        return result
                    case None | Failed(lost=True):
                        raise EngineLostError
                    case Failed(reason=reason, forfeit=forfeit):
                        raise (ForfeitError if forfeit else EngineError)(reason)
        except asyncio.CancelledError:
            if link and link is self._link and number in self._inboxes:
                self._stop(link, number)
            raise
        finally:
            self._inboxes.pop(number, None)

    def _stop(self, link: Link, number: int) -> None:
        link.writer.write(encode(Stop(number)))
        if not self._shared:
            grace = STOP_GRACE if self._started else START_GRACE
            self._overdue[number] = asyncio.get_running_loop().call_later(grace, link.cut)

    async def _read(self) -> None:
        link = None
        try:
            with contextlib.suppress(OSError, *UNREADABLE):
                link = self._link = await self._connect()
                self._ready.set()
                async for line in link.reader:
                    self._deliver(decode_reply(line))
        finally:
            self._link = self._reading = None
            self._started = False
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

    def _deliver(self, reply: FromEngine) -> None:
        if isinstance(reply, Started):
            self._started = True
        elif isinstance(reply, Status):
            self._on_status(reply.text)
        else:
            if inbox := self._inboxes.get(reply.id):
                inbox.put_nowait(reply)
            if not isinstance(reply, Progress):
                self._inboxes.pop(reply.id, None)
                if timer := self._overdue.pop(reply.id, None):
                    timer.cancel()
