"""The engines that all visitors share. It speaks the same messages as a local engine."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from inarow import InarowError
from inarow_tui.engine.client import Engine, start_process
from inarow_tui.engine.wire import Message, decode, encode
from inarow_tui.lobby.server.visitor import Visitor

MOST_SECONDS = 3.0
"""The longest that any one search may think."""
GIVE_UP_SECONDS = 120.0
"""For a job that never answers. It allows for the wait on a first compile."""
MOST_WAITING = 8
MOST_BUFFERED = 1 << 22
_JOBS = ("think", "train")


def _engine() -> Engine:
    return Engine(partial(start_process, shared=True))


class Pool:
    """A visitor holds one engine for one short job, and then goes to the back of the line."""

    def __init__(
        self, size: int, is_playing: Callable[[str], bool], engine: Callable[[], Engine] = _engine
    ) -> None:
        self._engines = [engine() for _ in range(size)]
        self._idle = list(self._engines)
        self._line = asyncio.Semaphore(size)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._is_playing = is_playing
        self._writers: set[asyncio.StreamWriter] = set()
        self._status = ""
        for each in self._engines:
            each.on_status = self._announce

    def start(self) -> None:
        """Start one engine, which compiles for all. The others start when first needed."""
        self._idle[-1].start()

    async def close(self) -> None:
        for engine in self._engines:
            await engine.close()

    async def serve(
        self, visitor: Visitor, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        """Answer one app until it goes, or sends something that no app would."""
        tasks: dict[int, asyncio.Task[Any]] = {}

        def finish(number: int, task: asyncio.Task[Any]) -> None:
            del tasks[number]
            _send(writer, {"id": number, **_reply(task)})

        self._writers.add(writer)
        if self._status:
            _send(writer, {"status": self._status})
        try:
            with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
                async for line in reader:
                    request = decode(line)
                    number = request["id"]
                    if number in tasks:
                        tasks[number].cancel()
                    elif "job" in request and len(tasks) >= MOST_WAITING:
                        _send(writer, {"id": number, "error": "too many requests are waiting"})
                    elif "job" in request:
                        tasks[number] = asyncio.create_task(self._run(visitor, request, writer))
                        tasks[number].add_done_callback(partial(finish, number))
        finally:
            self._writers.discard(writer)
            writer.close()
            for task in tasks.values():
                task.cancel()

    async def _run(self, visitor: Visitor, request: Message, writer: asyncio.StreamWriter) -> Any:
        job, args = request["job"], dict(request["args"])
        if job not in _JOBS:
            raise InarowError("this server does not do that")
        if job == "think":
            if self._is_playing(visitor.id):
                raise InarowError("the engines wait until your game in the lobby is over")
            args["most_seconds"] = MOST_SECONDS

        def report(progress: Any) -> None:
            _send(writer, {"id": request["id"], "progress": progress})

        async with self._engine_for(visitor) as engine, asyncio.timeout(GIVE_UP_SECONDS):
            return await engine.ask(job, report, **args)

    @asynccontextmanager
    async def _engine_for(self, visitor: Visitor) -> AsyncIterator[Engine]:
        async with self._turns.setdefault(visitor.id, asyncio.Lock()), self._line:
            engine = self._idle.pop()  # The last used has the warmest tables.
            try:
                yield engine
            finally:
                self._idle.append(engine)

    def _announce(self, status: str) -> None:
        self._status = status
        for writer in self._writers:
            _send(writer, {"status": status})


def _reply(task: asyncio.Task[Any]) -> Message:
    if task.cancelled():
        return {"error": "stopped"}
    if error := task.exception():
        return {"error": str(error) if isinstance(error, InarowError) else "the engine gave up"}
    return {"result": task.result()}


def _send(writer: asyncio.StreamWriter, message: Message) -> None:
    if writer.transport.get_write_buffer_size() > MOST_BUFFERED:
        writer.transport.abort()
    elif not writer.is_closing():
        writer.write(encode(message))
