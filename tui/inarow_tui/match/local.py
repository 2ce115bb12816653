"""The flow of a match: whose turn it is, asking the engine, undo, looking back, saving."""

import asyncio
import random
import zlib
from collections.abc import Callable
from dataclasses import replace

from inarow import LEVELS, IllegalMoveError, InarowError, Player, Thought
from inarow.errors import ForfeitError
from inarow.game import WINS, Move, State
from inarow.spec import split_spec
from inarow_saves import Record, Store
from inarow_saves.series import Series, next_round
from inarow_tui.engine.client import Engine, EngineError
from inarow_tui.players import learners
from inarow_tui.players.seats import is_person

PAUSES = (3.0, 1.5, 0.7, 0.3, 0.1, 0.0)
"""The least seconds between moves when two agents play, from the slowest speed to the fastest."""


class Flow:
    """One match on a running event loop. `on_change` is called whenever there is news to show.

    A move is saved before it is announced. Every change of position cancels the task that was
    thinking about the old one, so a late answer can never land in the new one.
    """

    def __init__(
        self, record: Record, store: Store, engine: Engine, seed: int | None = None
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.reply_pause = 0.0
        """The least seconds before an agent answers a person, so that both moves are seen."""
        self.speed = 2
        self.paused = False
        self.show_scores = False
        self.notice = ""
        self.thoughts: dict[Player, Thought] = {}
        """Each agent's search: the one in progress, or else its last."""
        self.thinking = False
        self._store = store
        self._engine = engine
        self._chance = random.Random(seed)
        self._mover: asyncio.Task[None] | None = None
        self._adviser: asyncio.Task[None] | None = None
        self._viewed: int | None = None
        self._load(record)

    @property
    def ply(self) -> int:
        """The number of moves on the board that is shown."""
        return len(self.match.moves) if self._viewed is None else self._viewed

    @property
    def state(self) -> State:
        return self.match.states[self.ply]

    @property
    def looking_back(self) -> bool:
        return self._viewed is not None

    @property
    def agents_only(self) -> bool:
        return not any(map(is_person, self.record.seats))

    @property
    def person_to_move(self) -> bool:
        return not self.record.finished and is_person(self.record.seats[self.match.turn])

    @property
    def advice(self) -> Thought | None:
        """The best engine's view of the board that is shown, once it is known."""
        return self._advice.get(self.state)

    @property
    def advising(self) -> bool:
        """Whether the engine is still working on that view."""
        return self._adviser is not None

    def begin(self) -> None:
        if self.record.id is None and self.record.moves:
            self._save()
        self._proceed()

    def close(self) -> None:
        for task in (self._mover, self._adviser):
            if task:
                task.cancel()

    def play(self, move: Move) -> None:
        """Play a person's move, or say why not."""
        if self.looking_back:
            self.view(len(self.match.moves))
            self._say("Back at the game. Nothing was played.")
        elif self.record.finished:
            self._say("The game is over.")
        elif not self.person_to_move:
            self._say(f"It is {self.record.seats[self.match.turn].name}'s turn.")
        else:
            try:
                self._play(move)
            except IllegalMoveError as error:
                self._say(f"Not there: {error}.")

    def undo(self) -> None:
        """Go back to a person's last turn; between agents, by one move."""
        seats, turn = self.record.seats, self.match.game.turn
        turns = [
            ply
            for ply, state in enumerate(self.match.states[:-1])
            if self.agents_only or is_person(seats[turn(state)])
        ]
        if not turns:
            self._say("There is no move to undo.")
            return
        while len(self.match.moves) > turns[-1]:
            self._undone.append(self.match.undo())
        self._rewound()

    def redo(self) -> None:
        if not self._undone:
            self._say("There is no move to redo.")
            return
        while self._undone:
            self.match.play(self._undone.pop())
            if self.agents_only or is_person(self.record.seats[self.match.turn]):
                break
        self._rewound()

    def restart(self) -> None:
        """Begin this round again. The game so far stays among the past games."""
        old = self.record
        self._load(Record(old.game, old.first, old.second, tags=Series.before(old).tags))
        self._proceed()

    def rematch(self) -> None:
        self._load(next_round(self.record, self._chance))
        self._proceed()

    def view(self, ply: int) -> None:
        """Show the board after `ply` moves, leaving the game as it is."""
        self._viewed = None if ply >= len(self.match.moves) else max(0, ply)
        self.hinting = False
        self.notice = ""
        self._advise()

    def hint(self) -> None:
        self.hinting = True
        self._advise()

    def toggle_scores(self) -> None:
        self.show_scores = not self.show_scores
        self._advise()

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self._proceed()

    def step(self) -> None:
        """Pause, after one more move."""
        self.paused = True
        self._proceed(once=True)

    def change_speed(self, by: int) -> None:
        self.speed = min(len(PAUSES) - 1, max(0, self.speed + by))
        self.on_change()

    def _load(self, record: Record) -> None:
        self.record = record
        self.match = record.match()
        self.hinting = False
        self.thoughts = {}
        self._viewed = None
        self._undone: list[Move] = []
        self._advice: dict[State, Thought] = {}
        self._seed = self._chance.getrandbits(32)

    def _say(self, notice: str) -> None:
        self.notice = notice
        self.on_change()

    def _play(self, move: Move) -> None:
        self.match.play(move)
        self._undone.clear()
        self._save()
        self._proceed()
        if self.record.finished:
            try:
                learners.teach(self._store, self.record, self.match)
            except InarowError as error:
                self._say(f"Nothing was learned: {error}.")

    def _rewound(self) -> None:
        self.paused = self.agents_only
        self._viewed = None
        self.thoughts = {}
        self._save()
        self._proceed()

    def _save(self, forfeit: str = "") -> None:
        """With `forfeit`, the side to move loses for that reason."""
        moves = tuple(self.match.position.split())
        result = WINS[self.match.turn.other] if forfeit else self.match.outcome
        self.record = replace(self.record, moves=moves).ended(str(result or "*"), forfeit)
        if moves or forfeit:
            self.record = self._store.save(self.record)
        else:
            self._store.remove(self.record)
            self.record = replace(self.record, id=None, revision=0)

    def _proceed(self, once: bool = False) -> None:
        """Drop what was under way, and set going whatever the position calls for."""
        self.close()
        self.notice = ""
        self.hinting = self.thinking = False
        if self.record.finished:
            series = Series.after(self.record)
            if self.agents_only and not self.paused and series.played < series.rounds:
                self._mover = asyncio.create_task(self._play_on())
        elif not self.person_to_move and (once or not self.paused):
            self.thinking = True
            self.thoughts.pop(self.match.turn, None)
            pause = PAUSES[self.speed] if self.agents_only else self.reply_pause
            self._mover = asyncio.create_task(self._move_agent(0 if once else pause))
        elif self.person_to_move:
            waiting = self.record.seats[self.match.turn.other].player
            if split_spec(waiting)[0] == LEVELS[-1]:
                self._mover = asyncio.create_task(self._engine.ponder(self.match, waiting))
        self._advise()

    async def _play_on(self) -> None:
        await asyncio.sleep(3 * PAUSES[self.speed])
        if not self.looking_back:
            self.rematch()

    async def _move_agent(self, pause: float) -> None:
        side, clock = self.match.turn, asyncio.get_running_loop().time
        seat, due = self.record.seats[side], clock() + pause

        def show(thought: Thought) -> None:
            self.thoughts[side] = thought
            self.on_change()

        seed = zlib.crc32(self.match.position.encode(), self._seed)
        try:
            if learners.is_learner(seat):
                thought = learners.think(self._store, seat, self.match, seed)
            else:
                thought = await self._engine.think(
                    self.match, seat.player, seed=seed, progress=show
                )
        except ForfeitError as error:
            self._save(f"{self.match.game.sides[side]} forfeits: {error}")
            self._proceed()
            return
        except InarowError as error:
            self.thinking = False
            self._say(f"{seat.name} cannot move: {error}.")
            return
        await asyncio.sleep(due - clock())
        self.thoughts[side] = thought
        try:
            self._play(thought.move)
        except InarowError as error:
            self.thinking = False
            self._say(f"{seat.name} cannot move: {error}.")

    def _advise(self) -> None:
        if self._adviser:
            self._adviser.cancel()
            self._adviser = None
        waiting_for_agent = self.thinking and not (self.looking_back or self.agents_only)
        wanted = self.hinting or (self.show_scores and not waiting_for_agent)
        if wanted and not self.advice and self.match.game.moves(self.state):
            self._adviser = asyncio.create_task(self._fetch_advice())
        self.on_change()

    async def _fetch_advice(self) -> None:
        state = self.state
        try:
            self._advice[state] = await self._engine.think(self.match, ply=self.ply)
        except EngineError as error:
            self.hinting = False
            self.notice = f"No advice: {error}."
        self._adviser = None
        self.on_change()
