"""Help in a practice game: hints, scores, threats, and a warning before a quick loss."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from inarow import Match, Thought
from inarow.engine.client import Engine, EngineError
from inarow.game import Move, State
from inarow_tui.boards import Picture
from inarow_tui.match.controller import Actions, MatchController
from inarow_tui.study.hint import HintStep

if TYPE_CHECKING:
    from inarow.coach.remark import Hint, Remark, Threat

MAX_SECONDS = 2.0
"""The time limit of a check. After it, or if the engine fails, the move is played."""


class Adviser:
    """The best engine's view of the board that a match shows.

    `before_helping` is called ahead of anything that the user could learn from.
    """

    def __init__(
        self, controller: MatchController, engine: Engine, before_helping: Callable[[], None]
    ) -> None:
        self.hint_step = HintStep.NONE
        self.show_scores = False
        self.show_threats = False
        self.working = False
        """Whether the engine is still at work on the board that is shown."""
        self._controller = controller
        self._engine = engine
        self._before_helping = before_helping
        self._engine_free = True
        self._known: dict[State, Thought] = {}

    @property
    def advice(self) -> Thought | None:
        return self._known.get(self._controller.state)

    @property
    def hint(self) -> Hint | None:
        if not (self.hint_step and self.advice):
            return None
        from inarow.coach.hints import hint

        return hint(self._controller.match.game, self._controller.state, self.advice)

    @property
    def threats(self) -> list[Threat]:
        if not self.show_threats:
            return []
        from inarow.coach.hints import threats

        return threats(self._controller.match.game, self._controller.state)

    def mark(self, picture: Picture) -> Picture:
        scores = self.advice.scores if self.advice and self.show_scores else {}
        picture = replace(picture, scores=scores, threats=self.threats or ())
        return self.hint_step.mark(picture, hint) if (hint := self.hint) else picture

    def next_hint(self) -> None:
        """Give the next of three hints: the idea, then the place, then the move."""
        self.hint_step = self.hint_step.next
        if not self.working:
            self._ask()
        self._controller.say("")

    def toggle_threats(self) -> None:
        self.show_threats = not self.show_threats
        if self.show_threats:
            self._before_helping()
        self._controller.say("")

    def hide(self) -> None:
        self.show_scores = self.show_threats = False

    def toggle_scores(self) -> None:
        self.show_scores = not self.show_scores
        self._ask()
        self._controller.say("")

    def board_changed(self, engine_free: bool) -> None:
        """Drop the hint. Scores wait while the engine owes the user a reply."""
        self.hint_step, self._engine_free = HintStep.NONE, engine_free
        self._ask()

    def forget(self) -> None:
        self._known.clear()

    def _ask(self) -> None:
        controller = self._controller
        controller.cancel("advice")
        if self.hint_step or self.show_scores or self.show_threats:
            self._before_helping()
        wanted = bool(self.hint_step) or (self.show_scores and self._engine_free)
        has_moves = bool(controller.match.game.moves(controller.state))
        self.working = wanted and has_moves and not self.advice
        if self.working:
            controller.run("advice", self._fetch())

    async def _fetch(self) -> None:
        controller = self._controller
        state = controller.state
        try:
            self._known[state] = await self._engine.think(controller.match, ply=controller.ply)
        except EngineError as error:
            self.hint_step = HintStep.NONE
            controller.notice = f"No advice: {error}."
        self.working = False
        controller.on_change()


class Guard:
    """Stands between the user's move and `play`.

    Even a move that passes tells the user something, so every check calls `before_helping`.
    """

    def __init__(
        self,
        controller: MatchController,
        engine: Engine,
        before_helping: Callable[[], None],
        play: Callable[[Move, str], None],
    ) -> None:
        """`play` takes the move and a notice."""
        self.on = False
        self.move: Move | None = None
        """The move that is held back, while it is checked or asked about."""
        self.warning: Remark | None = None
        self._controller = controller
        self._engine = engine
        self._before_helping = before_helping
        self._play = play

    def submit(self, move: Move) -> None:
        """The same move again answers the question; another one is checked in its place."""
        match = self._controller.match
        insists = self.warning is not None and move == self.move
        if insists or not self.on or move not in match.game.moves(match.state):
            self._let_pass(move)
        elif move != self.move:
            self._before_helping()
            self.move, self.warning = move, None
            self._controller.run("guard", self._check(move))
            self._controller.say("")

    def actions(self) -> Actions:
        if self.warning is None:
            return {}
        move = self.move
        return {"insist": lambda: self._let_pass(move), "think_again": self._think_again}

    def mark(self, picture: Picture) -> Picture:
        if self.warning is None:
            return picture
        return replace(picture, played=self.move, lit=self.warning.cells)

    def drop(self) -> None:
        self._controller.cancel("guard")
        self.move = self.warning = None

    def _think_again(self) -> None:
        self.drop()
        self._controller.say("")

    def _let_pass(self, move: Move, notice: str = "") -> None:
        self.drop()
        self._play(move, notice)

    async def _think(self, match: Match) -> Thought:
        return await self._engine.think(match, review=True, time=MAX_SECONDS)

    async def _check(self, move: Move) -> None:
        from inarow.coach.hints import walks_into_loss, warning

        before = self._controller.match
        after = before.copy()
        after.play(move)
        try:
            thought = await self._think(before)
            if walks_into_loss(thought, move):
                following = None if after.outcome else await self._think(after)
                self.warning = warning(before.game, before.state, move, thought, following)
        except EngineError as error:
            self._let_pass(move, f"The guard could not check that move: {error}.")
            return
        if self.warning:
            self._controller.on_change()
        else:
            late = move not in thought.scores
            self._let_pass(move, "The guard had no time to check that move." * late)
