"""A review apart from its screen: filling it in, stepping through it, and side lines."""

from dataclasses import replace

from inarow import IllegalMoveError, InarowError, Thought
from inarow.analysis.review import Judgement, judge
from inarow.game import Move, State
from inarow_saves import Record, Store
from inarow_saves.reviews import load_review, save_review
from inarow_tui.controller import Controller, Timer
from inarow_tui.engine.client import Engine

AUTOPLAY_PAUSE = 1.2


class ReviewController(Controller):
    """One game under review.

    `shown` is the game up to `ply`, followed by any side line. The record never changes.
    """

    def __init__(
        self, record: Record, store: Store, engine: Engine, timer: Timer | None = None
    ) -> None:
        super().__init__(timer)
        stored_and_own = record.id is not None and record.owner is not None
        if stored_and_own and not (record.finished or record.assisted):
            record = store.save(replace(record, assisted=True))  # It can still be played on.
        self.record = record
        self.match = record.match()
        self.review = load_review(store, record)
        self.ply = len(self.match.moves)
        self.shown = record.match()
        self._store = store
        self._engine = engine
        self._side_thoughts: dict[State, Thought] = {}

    @property
    def side_line(self) -> tuple[Move, ...]:
        return tuple(self.shown.moves[self.ply :])

    @property
    def thought(self) -> Thought | None:
        """The engine's view of the board that is shown, once it is known."""
        return self._thought_after(len(self.shown.moves))

    @property
    def judgement(self) -> Judgement | None:
        """The verdict on the last move that is shown, once it is known."""
        ply = len(self.shown.moves)
        if not self.side_line:
            return self.review.judgement(ply) if ply else None
        thought = self._thought_after(ply - 1)
        if thought is None:
            return None
        return judge(self.match.game, self.shown.states[-2], self.shown.moves[-1], thought, ply)

    def begin(self) -> None:
        self.run("review", self._fill_in())
        self.on_change()

    def failed(self, error: InarowError) -> None:
        self.say(f"No analysis: {error}.")

    def view(self, ply: int) -> None:
        """Show the game itself after `ply` moves."""
        self.cancel("autoplay")
        self._go_to(ply)

    def step(self, by: int) -> None:
        """Along the game; in a side line, back out of it or on along the best line."""
        if not self.side_line:
            self.view(self.ply + by)
        elif by < 0:
            self.shown.undo()
            self.say("")
        elif self.thought:
            self.play(self.thought.move)

    def jump(self, direction: int) -> None:
        """To the next turning point in that direction, going round at the ends."""
        points = self.review.turning_points[::direction]
        if points:
            self.view(next((p for p in points if (p - self.ply) * direction > 0), points[0]))
        elif self.review.pending():
            self.say("No turning point so far; the engine is still at work.")
        else:
            self.say("This game has no turning point.")

    def play(self, move: Move) -> bool:
        """Try a move on the board that is shown, or say why not."""
        self.cancel("autoplay")
        try:
            self.shown.play(move)
        except IllegalMoveError as error:
            self.say(f"Not there: {error}.")
            return False
        if self.side_line == tuple(self.match.moves[self.ply : self.ply + 1]):
            self.ply += 1
        self.run("side line", self.look_at_side_line())
        self.say("")
        return True

    def toggle_autoplay(self) -> None:
        if self.is_running("autoplay"):
            self.view(self.ply)
        else:
            self.run("autoplay", self._autoplay())
            self._go_to(0 if self.ply == len(self.match.moves) else self.ply)

    async def look_at_side_line(self) -> None:
        """Analyse those positions of the side line that are new, the last first."""
        for ply in range(len(self.shown.moves), self.ply, -1):
            if ply > len(self.shown.moves):  # The line has been cut back.
                continue
            state = self.shown.states[ply]
            if state not in self._side_thoughts and self.shown.game.moves(state):
                thought = await self._engine.think(self.shown, ply=ply, review=True)
                self._side_thoughts[state] = thought
                self.on_change()

    def _thought_after(self, ply: int) -> Thought | None:
        if ply <= self.ply:
            return self.review.thoughts.get(ply)
        return self._side_thoughts.get(self.shown.states[ply])

    def _go_to(self, ply: int) -> None:
        self.cancel("side line")
        self.ply = max(0, min(len(self.match.moves), ply))
        self.shown = self.match.cut(self.ply)
        self.say("")

    async def _autoplay(self) -> None:
        while self.ply < len(self.match.moves):
            await self.timer.sleep(AUTOPLAY_PAUSE)
            self._go_to(self.ply + 1)

    async def _fill_in(self) -> None:
        while pending := self.review.pending():
            ply = next((p for p in (self.ply - 1, self.ply) if p in pending), pending[0])
            self.review.add(ply, await self._engine.think(self.match, ply=ply, review=True))
            save_review(self._store, self.record, self.review)
            self.on_change()
        self.say("")
