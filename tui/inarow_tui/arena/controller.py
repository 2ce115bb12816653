"""A tournament in the app. The arena's referee runs in a thread, and asks an engine for each move.

A move at a time keeps every request short, so that engines which are shared take turns fairly.
"""

import asyncio
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import NamedTuple

from inarow import Agent, Budget, Game, Match, Thought
from inarow.arena import Pairing, Result, Standings, count, pairings, play_pairing
from inarow.engine.client import Engine
from inarow.game import Move, State
from inarow_saves import Record, Seat, Store
from inarow_tui.controller import Controller, Timer
from inarow_tui.players.bots import bot_for
from inarow_tui.players.seats import record_of_result, seat_pair

NOTICE_PAUSE = 0.2
"""Quick players make many moves a second, so changes are reported at most this often."""
_STOP_POLL = 0.05


class ShownGame(NamedTuple):
    """One game of the tournament, as it stands."""

    names: tuple[str, str]
    state: State
    last_move: Move | None

    @classmethod
    def of(cls, match: Match, first: Seat, second: Seat) -> "ShownGame":
        return cls((first.name, second.name), match.state, match.last_move)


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
        self._under_way: dict[int, ShownGame] = {}
        """By the number of the pairing."""

    @property
    def running(self) -> bool:
        return not self._stop.is_set() and len(self.records) < self.total

    @property
    def live(self) -> ShownGame | None:
        """The game under way that began first, so that each is followed to its end."""
        return self._under_way[min(self._under_way)] if self._under_way else None

    @property
    def unkept(self) -> int:
        return sum(record.id is None for record in self.records)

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

    def _tell_soon(self) -> None:
        async def tell() -> None:
            await self.timer.sleep(NOTICE_PAUSE)
            self.on_change()

        if not self.is_running("notice"):
            self.run("notice", tell())

    async def _play_games(self, engine: Engine, threads: ThreadPoolExecutor) -> None:
        for pairing in self._pairings:
            result = await self._play_game(pairing, engine, threads)
            if not self.standings.add(result):
                return
            self.records.append(record_of_result(result))
            self._tell_soon()

    async def _play_game(
        self, pairing: Pairing, engine: Engine, threads: ThreadPoolExecutor
    ) -> Result:
        loop, seats = asyncio.get_running_loop(), seat_pair(*pairing.players, self.game)

        async def think(player: str, match: Match, seed: int) -> Thought:
            if self._stop.is_set():  # The question was on its way, and the screen may be gone.
                raise asyncio.CancelledError
            # The referee's thread waits for this answer, so its match stands still.
            self._under_way[pairing.number] = ShownGame.of(match, *seats)
            self._tell_soon()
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

        try:
            return await loop.run_in_executor(threads, play_pairing, pairing, load, self._stop)
        finally:
            self._under_way.pop(pairing.number, None)
