"""Hints and scores in a local match."""

from collections.abc import Callable
from dataclasses import replace

from inarow import Thought
from inarow.game import State
from inarow_tui.boards import Picture
from inarow_tui.engine.client import Engine, EngineError
from inarow_tui.match.controller import MatchController


class Adviser:
    """The best engine's view of the board that a match shows.

    `before_helping` is called ahead of anything that the user could learn from.
    """

    def __init__(
        self, controller: MatchController, engine: Engine, before_helping: Callable[[], None]
    ) -> None:
        self.hinting = False
        self.show_scores = False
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

    def mark(self, picture: Picture) -> Picture:
        if not (advice := self.advice):
            return picture
        hint = advice.move if self.hinting else None
        return replace(picture, hint=hint, scores=advice.scores if self.show_scores else {})

    def hint(self) -> None:
        self.hinting = True
        self._ask()
        self._controller.say("")

    def toggle_scores(self) -> None:
        self.show_scores = not self.show_scores
        self._ask()
        self._controller.say("")

    def board_changed(self, engine_free: bool) -> None:
        """Drop the hint. Scores wait while the engine owes the user a reply."""
        self.hinting, self._engine_free = False, engine_free
        self._ask()

    def forget(self) -> None:
        self._known.clear()

    def _ask(self) -> None:
        controller = self._controller
        controller.cancel("advice")
        if self.hinting or self.show_scores:
            self._before_helping()
        wanted = self.hinting or (self.show_scores and self._engine_free)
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
            self.hinting = False
            controller.notice = f"No advice: {error}."
        self.working = False
        controller.on_change()
