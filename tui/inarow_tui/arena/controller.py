"""A tournament in the app. The arena's referee runs in a thread, and asks an engine for each move.

A move at a time keeps every request short, so that engines which are shared take turns fairly.
"""

import asyncio
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait

from inarow import Agent, Budget, Game, Match, Thought
from inarow.arena import Pairing, Result, Standings, count, pairings, play_pairing
from inarow.game import State
from inarow_saves import Record, Store
from inarow_tui.controller import Controller, Timer
from inarow_tui.engine.client import Engine
from inarow_tui.players.bots import bot_for
from inarow_tui.players.seats import record_of_result

NOTICE_PAUSE = 0.2
"""Quick players finish many games a second, so those of this long are told of together."""
_STOP_POLL = 0.05


class _Proxy(Agent):
    """Stands in the referee's thread for a player who thinks elsewhere."""

    def __init__(self, game: Game, seed: int, ask: Callable[[Match, int], Thought]) -> None:
        super().__init__(game, seed)
        self._ask = ask
        self._match = Match(game)

    def follow(self, match: Match) -> None:
        self._match = match

    def search(self, state: State, budget: Budget) -> Thought:
        return self._ask(self._match, self.random.getrandbits(32))


class TournamentController(Controller):
    """Plays as many games at once as it can have engines."""

    def __init__(
        self,
        game: Game,
        players: Sequence[str],
        rounds: int,
        store: Store,
        engine: Engine,
        timer: Timer | None = None,
    ) -> None:
        super().__init__(timer)
        self.game = game
        self.total = count(players, rounds)
        self.standings = Standings(players)
        self.records: list[Record] = []
        self._pairings: Iterator[Pairing] = pairings(game, players, rounds, random.getrandbits(32))
        self._store = store
        self._engine = engine
        self._stop = threading.Event()

    @property
    def running(self) -> bool:
        return not self._stop.is_set() and len(self.records) < self.total

    def begin(self) -> None:
        self.run("games", self._play())
        self.on_change()

    def stop(self) -> None:
        self._stop.set()
        self.on_change()

    def close(self) -> None:
        self._stop.set()
        super().close()

    def keep(self) -> int:
        """Put the finished games in Past games, and say how many were new to it."""
        fresh = [number for number, record in enumerate(self.records) if record.id is None]
        for number in fresh:
            self.records[number] = self._store.save(self.records[number])
        return len(fresh)

    async def _play(self) -> None:
        async with self._engine.one_per_core() as engines:
            threads = ThreadPoolExecutor(len(engines))
            try:
                await asyncio.gather(*(self._play_games(engine, threads) for engine in engines))
            finally:
                self._stop.set()
                threads.shutdown(wait=False)

    async def _tell_soon(self) -> None:
        await self.timer.sleep(NOTICE_PAUSE)
        self.on_change()

    async def _play_games(self, engine: Engine, threads: ThreadPoolExecutor) -> None:
        loop = asyncio.get_running_loop()

        async def think(player: str, match: Match, seed: int) -> Thought:
            return await bot_for(player, self._store, engine).think(match, seed=seed)

        def load(player: str, game: Game, seed: int) -> Agent:
            def ask(match: Match, seed: int) -> Thought:
                answer = asyncio.run_coroutine_threadsafe(think(player, match, seed), loop)
                while not wait([answer], _STOP_POLL).done:
                    if self._stop.is_set():
                        answer.cancel()
                        raise CancelledError
                return answer.result()

            return _Proxy(game, seed, ask)

        for pairing in self._pairings:
            result: Result = await loop.run_in_executor(
                threads, play_pairing, pairing, load, self._stop
            )
            if not self.standings.add(result):
                return
            self.records.append(record_of_result(result))
            if not self.is_running("notice"):
                self.run("notice", self._tell_soon())
