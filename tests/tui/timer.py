"""Time that passes only when a test says so."""

import asyncio

from inarow_tui.controller import Timer


class FakeTimer(Timer):
    def __init__(self):
        self._now = 0.0
        self._sleepers = []

    def now(self):
        return self._now

    async def sleep(self, seconds):
        if seconds <= 0:
            await asyncio.sleep(0)
            return
        alarm = asyncio.get_running_loop().create_future()
        self._sleepers.append((self._now + seconds, alarm))
        await alarm

    async def advance(self, seconds):
        """Let `seconds` pass, waking each sleeper at its own moment."""
        end = self._now + seconds
        await _let_tasks_run()
        while due := [sleeper for sleeper in self._sleepers if sleeper[0] <= end]:
            sleeper = min(due, key=lambda sleeper: sleeper[0])
            self._sleepers.remove(sleeper)
            self._now, alarm = sleeper
            if not alarm.done():
                alarm.set_result(None)
            await _let_tasks_run()
        self._now = end


async def _let_tasks_run():
    for _ in range(10):
        await asyncio.sleep(0)
