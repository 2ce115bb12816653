"""The lab apart from its screen: who is playing, what was learnt, and when it is saved."""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum

from inarow import InarowError, Match, Player
from inarow.engine.client import Engine
from inarow.learning import (
    DEFAULT_BRAIN,
    OPPONENTS,
    Brain,
    Rewards,
    beatable,
    beating_line,
    check_brain_name,
    partner_move,
)
from inarow_saves import Store, brains
from inarow_tui.controller import Controller, Timer
from inarow_tui.lab.training import GAME, Count, History, LearnerView, batches, openings

BEAT = 0.6
"""Seconds between the steps of anything that is meant to be watched."""
TRAINING = "The learners are training."
_FORGOTTEN, _LOADED = "Both learners forgot everything.", "Both learners are loaded."
CHECKPOINT_SECONDS = 1.0


class LabMode(Enum):
    PLAY = "play"
    FAST = "fast"
    SLOW = "slow"
    SHOW = "show"


class LabController(Controller):
    history: History

    def __init__(
        self, store: Store, engine: Engine, seed: int | None = None, timer: Timer | None = None
    ) -> None:
        super().__init__(timer)
        self.store = store
        self._engine = engine
        self._random = random.Random(seed)
        self._unsaved = False
        self._after_slow = LabMode.PLAY
        self.mode = LabMode.PLAY
        self.match = Match(GAME)
        self.person = Player.FIRST
        self.victim = Player.SECOND
        """The learner that is shown being beaten."""
        self.speed = 0.0
        """Games a second in the latest batch."""
        self.error = ""
        """Why the brain cannot be read or kept, for as long as that lasts."""
        self.with_person = self.in_training = Count()
        self.rewards = brains.stored_rewards(store)
        partner = store.setting("lab.partner")
        self.partner = str(partner) if partner in OPPONENTS else "self"
        self.name = DEFAULT_BRAIN
        with suppress(InarowError):
            self.name = check_brain_name(str(store.setting("lab.brain", self.name)))
        self._open()

    @property
    def persons_turn(self) -> bool:
        return (
            self.mode is LabMode.PLAY and not self.match.outcome and self.match.turn == self.person
        )

    @property
    def undoable(self) -> bool:
        """Whether the notice is of a change that `undo` takes back."""
        return self.notice in (_FORGOTTEN, _LOADED)

    def close(self) -> None:
        """End whatever is going on, and keep what it taught."""
        super().close()
        self._checkpoint()

    def failed(self, error: InarowError) -> None:
        self.enter(LabMode.PLAY, f"Training stopped: {error}.")

    def enter(self, mode: LabMode, notice: str = "") -> None:
        """Clear the board and begin. The game that is abandoned teaches nothing."""
        self.close()
        self.mode, self.speed = mode, 0.0
        self._clear_board()
        if mode is LabMode.PLAY:
            self._answer()
        else:
            work = {LabMode.FAST: self._train, LabMode.SLOW: self._spar, LabMode.SHOW: self._show}
            self.run("mode", work[mode]())
        self.say(notice)

    def toggle_training(self) -> None:
        self.enter(LabMode.PLAY if self.mode in (LabMode.FAST, LabMode.SLOW) else LabMode.FAST)

    def toggle_slow(self) -> None:
        if self.mode is not LabMode.SLOW:
            self._after_slow = LabMode.FAST if self.mode is LabMode.FAST else LabMode.PLAY
        self.enter(self._after_slow if self.mode is LabMode.SLOW else LabMode.SLOW)

    def show_how(self) -> None:
        """Beat the learner that the person faces; asked again, the other one."""
        self.victim = Player(1 - (self.victim if self.mode is LabMode.SHOW else self.person))
        self.enter(LabMode.SHOW)

    def play(self, move: int) -> None:
        """The person's move. Once a game is over, any move asks for the next."""
        if self.mode in (LabMode.FAST, LabMode.SLOW):
            self.say(TRAINING)
        elif not self.persons_turn:
            self.enter(LabMode.PLAY)
        elif move not in GAME.moves(self.match.state):
            self.say(f"{GAME.why_illegal(self.match.state, move).capitalize()}.")
        else:
            self.match.play(move)
            self._answer()
            self.say("")

    def clear_counts(self) -> None:
        self.with_person = self.in_training = Count()
        self.history = History(self.history.risks[-1:])
        self.say("")

    def configure(self, name: str, partner: str, rewards: Rewards) -> None:
        name = check_brain_name(name)
        self.close()
        if name != self.name:
            self.name = name
            self._open()
        if partner != self.partner:
            self.in_training, self.history = Count(), History(self.history.risks[-1:])
        self.partner, self.rewards = partner, rewards
        brains.keep_rewards(self.store, rewards)
        self.store.set_setting("lab.brain", name)
        self.store.set_setting("lab.partner", partner)
        self.enter(LabMode.PLAY)

    def change_partner(self, partner: str) -> None:
        """Any training goes on, against the new partner."""
        mode = self.mode
        self.configure(self.name, partner, self.rewards)
        if mode in (LabMode.FAST, LabMode.SLOW):
            self.enter(mode)

    def train_against_exploiter(self) -> None:
        """Start training against the exploiter, or stop if that is going on."""
        going_on = self.partner == "exploiter" and self.mode is LabMode.FAST
        self.configure(self.name, "exploiter", self.rewards)
        if not going_on:
            self.enter(LabMode.FAST)

    def forget(self) -> None:
        self.close()
        brains.forget_brain(self.store, self.name)
        self._replaced(_FORGOTTEN)

    def adopt(self, brain: Brain) -> None:
        self.enter(LabMode.PLAY)
        brains.replace_brain(self.store, self.name, brain)
        self._replaced(_LOADED)

    def undo(self) -> None:
        self.close()
        try:
            undone = brains.undo_brain(self.store, self.name)
        except InarowError as error:
            self.enter(LabMode.PLAY, f"Nothing changed: {error}.")
            return
        if undone:
            self._replaced("The brain is back as it was.")
        else:
            self.enter(LabMode.PLAY, "There is no forgetting or loading to undo.")

    def _replaced(self, notice: str) -> None:
        self._open()
        self.enter(LabMode.PLAY, notice)

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        self.error = ""
        try:
            yield
        except InarowError as error:
            self.error = str(error)

    def _open(self) -> None:
        self.brain = Brain()
        with self._noting_errors():
            self.brain = brains.load_brain(self.store, self.name)
        self.history = History([self._risks()])
        self.snapshots = openings(self.brain)

    def _risks(self) -> tuple[float, ...]:
        return tuple(beatable(self.brain, side) for side in Player)

    def _checkpoint(self) -> None:
        if self._unsaved:
            self._unsaved = False
            with self._noting_errors():
                brains.save_brain(self.store, self.name, self.brain)

    def _clear_board(self) -> None:
        self.match, self.snapshots = Match(GAME), openings(self.brain)
        self._chosen: list[LearnerView] = []

    def _learner_plays(self, move: int | None = None) -> None:
        state = self.match.state
        move = self.brain.choose(state, self._random) if move is None else move
        self._chosen.append(LearnerView.of(self.brain, state, "its last move", move))
        self.snapshots[GAME.turn(state)] = self._chosen[-1]
        self.match.play(move)

    def _answer(self) -> None:
        if not self.match.outcome and self.match.turn != self.person:
            self._learner_plays()
        if outcome := self.match.outcome:
            learner = Player(1 - self.person)
            self.with_person += Count.of(outcome.winner, learner)
            self.person = learner
            self.run("mode", self._replay(self._learn([learner])))

    def _learn(self, sides: list[Player]) -> list[LearnerView]:
        """Reward the game just ended, and give each learner's moves with their new weights."""
        assert self.match.outcome
        winner = self.match.outcome.winner
        changes = self.brain.learn(self.match.moves, sides, self.rewards)
        with self._noting_errors():
            brains.teach_brain(self.store, self.name, self.match.moves, sides, self.rewards)
        after = {change.state: change.after for change in changes}
        rewarded = []
        for snapshot in self._chosen:
            result, reward = "lost", self.rewards.loss
            if winner is None:
                result, reward = "drew", self.rewards.draw
            elif winner == GAME.turn(snapshot.state):
                result, reward = "won", self.rewards.win
            rewarded.append(snapshot.rewarded(result, reward, after[snapshot.state]))
        if self.mode is LabMode.PLAY:
            self.history.risks[-1] = self._risks()
        return rewarded

    async def _replay(self, rewarded: list[LearnerView]) -> None:
        for snapshot in rewarded:
            self.snapshots[GAME.turn(snapshot.state)] = snapshot
            await self._pause()

    async def _pause(self) -> None:
        self.on_change()
        await self.timer.sleep(BEAT)

    def _record(self, count: Count, risks: tuple[float, ...]) -> None:
        self.in_training += count
        self.history.add(count, risks)
        self.notice = ""

    async def _spar(self) -> None:
        side = Player.FIRST
        while True:
            sides = list(Player) if self.partner == "self" else [side]
            while not (outcome := self.match.outcome):
                await self._pause()
                if self.match.turn in sides:
                    self._learner_plays()
                else:
                    state = self.match.state
                    self.match.play(partner_move(self.partner, self.brain, state, self._random))
            rewarded = self._learn(sides)
            self._record(Count.of(outcome.winner, sides[0]), self._risks())
            await self._replay(rewarded)
            await self._pause()
            side = Player(1 - side)
            self._clear_board()

    async def _train(self) -> None:
        if not self.error:  # Another program may have taught this brain since it was opened.
            self.brain = brains.load_brain(self.store, self.name)
        saved = self.timer.now()
        async for batch in batches(
            self._engine, self.timer, self.brain, self.partner, self.rewards, self._random
        ):
            self.brain, self.speed, self._unsaved = batch.brain, batch.speed, True
            self._record(batch.results, batch.risks)
            self._clear_board()
            self.match = Match(GAME, batch.sample)
            if self.timer.now() - saved >= CHECKPOINT_SECONDS:
                self._checkpoint()
                saved = self.timer.now()
            self.on_change()

    async def _show(self) -> None:
        for move in beating_line(self.brain, self.victim):
            await self._pause()
            if self.match.turn == self.victim:
                self._learner_plays(move)
            else:
                self.match.play(move)
        self.on_change()

    @property
    def line_chance(self) -> float:
        """The chance that the learner makes all its moves of the game on the board."""
        return math.prod(s.chances[s.move] for s in self._chosen if s.move is not None)
