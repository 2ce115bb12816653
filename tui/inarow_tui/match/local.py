"""A match with its referee in this process: asking the bots, undo, the clocks, saving."""

import math
import random
from collections.abc import Callable
from dataclasses import replace

from inarow import IllegalMoveError, InarowError, Player
from inarow.game import Move
from inarow.spec import keeps_own_board
from inarow_saves import Record, Store
from inarow_saves.progress.rated_games import save_game
from inarow_saves.series import Series, next_round
from inarow_tui.boards import Picture
from inarow_tui.controller import Timer
from inarow_tui.engine.client import Engine
from inarow_tui.match.advice import Adviser
from inarow_tui.match.bot_turns import BotTurns
from inarow_tui.match.controller import Actions, MatchController
from inarow_tui.match.guard import Guard
from inarow_tui.match.next_level import game_against, next_level, remember_level
from inarow_tui.match.pace import Pace
from inarow_tui.match.stakes import resign_game_at_stake, taken_up
from inarow_tui.match.stopwatch import Stopwatch
from inarow_tui.match.takebacks import restarted, taken_back

_LONGEST_TICK = 1.25
"""A person's clock ticks every second. Any longer, and the app was stopped: that is free."""


class LocalMatch(MatchController):
    """A move is saved before it is announced.

    Every change of position cancels the task that was thinking about the old one, so a late
    answer can never land in the new one.
    """

    def __init__(
        self,
        record: Record,
        store: Store,
        engine: Engine,
        seed: int | None = None,
        timer: Timer | None = None,
        rated: bool = False,
    ) -> None:
        """`rated` is for the games that begin here. One that is taken up stays as it is."""
        super().__init__(timer)
        self.pace = Pace()
        self.adviser = Adviser(self, engine, self.mark_assisted)
        self.guard = Guard(self, engine, self.mark_assisted, self._play)
        self.thinking = False
        self._rated = rated
        self._store = store
        self._engine = engine
        self._chance = random.Random(seed)
        self._stopwatch = Stopwatch(self.timer)
        self._visible = True
        self._load_game(record)

    @property
    def sides(self) -> tuple[Player, ...]:
        return self._sides

    @property
    def draw_offer(self) -> Player | None:
        return self._referee.offer

    @property
    def ticking(self) -> Player | None:
        return self._referee.ticking

    def remaining(self, side: Player) -> float | None:
        return self._referee.remaining(side, self._now) if self.record.control else None

    @property
    def can_review(self) -> bool:
        return True

    def picture(self) -> Picture:
        return self.guard.mark(self.adviser.mark(super().picture()))

    def own_actions(self) -> Actions:
        actions: Actions = {"scores": self.adviser.toggle_scores, "restart": self.restart}
        actions |= {"threats": self.adviser.toggle_threats, **self.guard.actions()}
        if self._can_take_back:
            actions["undo"] = self.undo
        if self._undone:
            actions["redo"] = self.redo
        if self.playing or self.looking_back:
            actions["hint"] = self.adviser.next_hint
        if self.record.finished:
            actions["rematch"] = self.rematch
            if level := next_level(self.record):
                actions["next_level"] = lambda: self.play_level(level)
        elif not self.sides:
            actions["pause"], actions["step"] = self.toggle_pause, self.step
            actions["slower"] = lambda: self.change_speed(-1)
            actions["faster"] = lambda: self.change_speed(1)
        return actions

    def possible_actions(self) -> set[str]:
        own = {"undo", "redo", "hint", "threats", "scores", "restart", "rematch", "next_level"}
        pace = set() if self.sides else {"pause", "step", "slower", "faster"}
        return super().possible_actions() | own | pace

    def refusal(self, action: str) -> str:
        if action == "undo":
            return "No undo: a CodinGame bot keeps its own board."
        return "There is no move to redo." if action == "redo" else ""

    def begin(self, notice: str = "") -> None:
        if self.record.id is None:
            if self.record.rated:
                notice = resign_game_at_stake(self.record.game, self._store) or notice
            self._save()
        self._proceed(notice)

    def close(self) -> None:
        super().close()
        self._save_clock()

    def set_visible(self, visible: bool) -> None:
        """Nobody loses time while the board is out of sight."""
        if visible != self._visible:
            self._visible = visible
            self._start_or_stop_clock()
            if self.can_move:
                self.tick()
            self.run_clock()

    def tick(self) -> None:
        self._referee.tick(self._now)
        if self._referee.ending and not self.record.finished:
            self._commit()
        else:
            if self.can_move:
                self._allow_persons_time()
                self._save_clock()
            self.on_change()

    def submit(self, move: Move) -> None:
        self.guard.submit(move)

    def resign(self, side: Player) -> None:
        self._tell_referee(lambda now: self._referee.resign(side, now), "Too late")

    def offer_draw(self, side: Player) -> None:
        self._tell_referee(lambda now: self._referee.offer_draw(side, now), "Not now")

    def decline_draw(self, side: Player) -> None:
        self._referee.decline_draw(side)
        self._proceed(f"{self.record.seats[side].name} declines the draw.")

    def record_to_review(self) -> Record:
        self.mark_assisted()
        return self.record

    def mark_assisted(self) -> None:
        """Call this before any help is shown. It leaves a finished game as it is."""
        if self.playing and not self.record.assisted:
            self.record = replace(self.record, assisted=True, rated=False)
            self._save()

    def view(self, ply: int) -> None:
        self._look_at(ply)
        self._advise()
        self.say("")

    def undo(self) -> None:
        self._save_clock()
        if earlier := taken_back(self.record, self.match):
            self._undone.append(self.record)
            self._rewind_to(earlier)
        else:
            self.say("There is no move to undo.")

    def redo(self) -> None:
        later = self._undone.pop()
        if later.finished:  # The game that undo made would now be a mere copy of this one.
            self._store.remove(self.record)
            self._load(later)
            self._proceed()
        else:
            self._rewind_to(
                replace(self.record, moves=later.moves, times=later.times, used=later.used)
            )

    def restart(self) -> None:
        """Begin this round again, or after its end the next. The game so far stays in the store."""
        if self.record.finished:
            self.rematch()
        else:
            self._save_clock()
            game, was_rated = self.record.game, self.record.rated
            notice = resign_game_at_stake(game, self._store) if was_rated else ""
            self._load_game(restarted(self.record))
            self.begin(notice)

    def rematch(self) -> None:
        self._go_on_to(next_round(self.record, self._chance))

    def play_level(self, level: str) -> None:
        remember_level(level, self._store)
        self._go_on_to(game_against(level, self.record))

    def _go_on_to(self, record: Record) -> None:
        # Help that was only asked for after the end should not cost the next game its mark.
        if self.sides and not self.record.assisted:
            self.adviser.hide()
        self._load_game(record)
        self.begin()

    def toggle_pause(self) -> None:
        self.pace.paused = not self.pace.paused
        self._proceed()

    def step(self) -> None:
        """Pause, after one more move."""
        self.pace.paused = True
        self._proceed(once=True)

    def change_speed(self, by: int) -> None:
        self.pace.change_speed(by)
        self.on_change()

    @property
    def _can_take_back(self) -> bool:
        return not any(keeps_own_board(seat.player) for seat in self.record.seats)

    @property
    def _now(self) -> float:
        return self._stopwatch.now()

    def _load_game(self, record: Record) -> None:
        record = taken_up(record, self._store, self._rated)
        self._undone: list[Record] = []
        seed = self._chance.getrandbits(32)
        self.bots = BotTurns(record, self._store, self._engine, self._stopwatch, seed)
        self._sides = tuple(side for side in Player if side not in self.bots)
        self.adviser.forget()
        self._load(record)

    def _load(self, record: Record) -> None:
        self._stopwatch.allow(0)
        self._referee = record.referee(self._now)
        self.record, self.match = record, self._referee.match
        self.bots.thoughts.clear()
        self._look_at(len(record.moves))

    def _rewind_to(self, record: Record) -> None:
        self._load(record)
        self.pace.paused = not self.sides
        self._save()
        self._proceed()

    def _play(self, move: Move, notice: str) -> None:
        self._tell_referee(lambda now: self._referee.play(move, now), "Not there", notice)

    def _tell_referee(
        self, tell: Callable[[float], object], refusal: str, notice: str = ""
    ) -> None:
        try:
            tell(self._now)
        except IllegalMoveError as error:
            self.say(f"{refusal}: {error}.")
            self.tick()  # The cause may be that the flag has fallen.
        else:
            self._commit(notice)

    def _commit(self, notice: str = "") -> None:
        """Save and show what the referee has just been told."""
        self._undone.clear()
        self._save()
        self._proceed(notice)
        if self.record.finished:
            try:
                self.bots.game_over(self.match)
            except InarowError as error:
                self.say(f"Nothing was learned: {error}.")

    def _save(self) -> None:
        self.record = self.record.following(self._referee, self._now)
        if self.record.moves or self.record.finished:
            self.record = save_game(self._store, self.record)
        elif self.record.id is not None:
            self._store.remove(self.record)
            self.record = replace(self.record, id=None, revision=0)

    def _save_clock(self) -> None:
        running = self.record.control and not self.record.finished
        if running and round(self._referee.used(self._now), 3) != self.record.used:
            self._save()

    def _proceed(self, notice: str = "", once: bool = False) -> None:
        """Drop what was under way, and set going whatever the position calls for."""
        self.cancel("bot")
        self._stopwatch.allow(0)
        turn, offer = self.match.turn, self.draw_offer
        bots_turn = not self.record.finished and turn in self.bots
        self.thinking = bots_turn and (once or not self.pace.paused)
        self._start_or_stop_clock()
        if self.can_move:
            self._allow_persons_time()
        if self.record.finished:
            series = Series.after(self.record)
            if not (self.sides or self.pace.paused) and series.played < series.rounds:
                self.run("bot", self._play_next_round())
        elif offer is not None and offer.other in self.bots:
            self.run("bot", self._answer_offer(offer.other))
        elif self.thinking:
            self.bots.thoughts.pop(turn, None)
            pause = self.pace.reply_pause if self.sides else self.pace.between_moves
            self.run("bot", self._move_bot(0 if once else pause, notice))
        elif self.can_move and turn.other in self.bots:
            self.run("bot", self.bots.ponder(self.match))
        self._advise()
        self.position_changed(notice)

    def _advise(self) -> None:
        owes_reply = self.thinking and bool(self.sides) and not self.looking_back
        self.guard.drop()
        self.adviser.board_changed(engine_free=not owes_reply)

    def _start_or_stop_clock(self) -> None:
        if self._visible and (self.can_move or self.thinking):
            self._referee.resume(self._now)
        else:
            self._referee.pause(self._now)

    def _allow_persons_time(self) -> None:
        self._stopwatch.allow(math.inf if self.ticking is None else _LONGEST_TICK)

    async def _play_next_round(self) -> None:
        await self.timer.sleep(self.pace.between_rounds)
        if not self.looking_back:
            self.rematch()

    async def _answer_offer(self, side: Player) -> None:
        if await self.bots.accepts_draw(self.match, side):
            self.offer_draw(side)
        else:
            self.decline_draw(side)

    async def _move_bot(self, pause: float, notice: str) -> None:
        """The `notice` outlasts the move, which may come too soon for it to have been read."""
        try:
            await self.bots.move(self._referee, pause, self.on_change)
        except InarowError as error:
            self.thinking = False
            self._start_or_stop_clock()
            self.position_changed(
                f"{self.record.seats[self.match.turn].name} cannot move: {error}."
            )
        else:
            self._commit(notice)
