"""The base of every controller: the state behind a screen, which is tested without one."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any

from inarow import InarowError


class Timer:
    """The passing of time. Tests hand a controller one that they move on themselves."""

    def now(self) -> float:
        """Seconds since some fixed moment."""
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Controller:
    """Runs background tasks by name, and calls `on_change` whenever there is news to show."""

    def __init__(self, timer: Timer | None = None) -> None:
        self.timer = timer or Timer()
        self.on_change: Callable[[], None] = lambda: None
        self.notice = ""
        """A sentence for the user about the last thing that they did."""
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def say(self, notice: str) -> None:
        self.notice = notice
        self.on_change()

    def run(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Start `work` in place of the task of that name, so that no stale answer can land."""
        self.cancel(name)
        self._tasks[name] = asyncio.create_task(work)
        self._tasks[name].add_done_callback(self._finished)

    def failed(self, error: InarowError) -> None:
        """A task has ended with an error that the user should hear of."""
        self.say(f"Stopped: {error}.")

    def _finished(self, task: asyncio.Task[None]) -> None:
        try:
            if not task.cancelled():
                task.result()
        except InarowError as error:
            self.failed(error)

    def cancel(self, name: str) -> None:
        if task := self._tasks.pop(name, None):
            task.cancel()

    def is_running(self, name: str) -> bool:
        return name in self._tasks and not self._tasks[name].done()

    def close(self) -> None:
        """Cancel every task."""
        for name in list(self._tasks):
            self.cancel(name)
