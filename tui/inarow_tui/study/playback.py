"""A line played on the board, which changes no game."""

from collections.abc import Sequence

from inarow import Match
from inarow.game import Move
from inarow_tui.controller import Controller

PAUSE = 0.7
"""Seconds before each move."""


class Playback:
    def __init__(self, start: Match, moves: Sequence[Move]) -> None:
        self.start, self.moves = start, tuple(moves)
        self.played = 0
        self._whole = start.cut(len(start.moves))
        for move in self.moves:
            self._whole.play(move)

    @property
    def shown(self) -> Match:
        return self._whole.cut(len(self.start.moves) + self.played)

    def step(self, by: int) -> None:
        self.played = max(0, min(len(self.moves), self.played + by))

    async def play(self, controller: Controller) -> None:
        """Go on to the end, a move at a time."""
        while self.played < len(self.moves):
            await controller.timer.sleep(PAUSE)
            self.played += 1
            controller.on_change()
