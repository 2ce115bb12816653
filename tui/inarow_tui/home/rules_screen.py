"""The rules of each game, beside the keys of a match."""

from dataclasses import replace

from textual.binding import Binding

from inarow import Game, game_names, load_game
from inarow_tui import routes
from inarow_tui.boards import board_for
from inarow_tui.ui.help import HelpScreen
from inarow_tui.ui.keymap import declared
from inarow_tui.ui.keys import LEFT, RIGHT


class RulesScreen(HelpScreen):
    BINDINGS = [
        replace(LEFT, description="previous game", priority=True),
        replace(RIGHT, description="next game", priority=True),
        *HelpScreen.BINDINGS,
    ]

    def __init__(self, game: Game | None = None) -> None:
        """Given a game, the screen below is a match of it."""
        self._over_match = game is not None
        self._game = game or load_game(game_names()[0])
        super().__init__(self._game.title, self._game.rules)

    def listed(self) -> list[Binding]:
        if self._over_match:
            own = declared(self.below)
            keys = [binding for binding in self.below.help_bindings() if binding in own]
        else:
            keys = declared(routes.screen_class("match"))
        return [*declared(board_for(self._game, self.app.look)), *keys]

    def action_turn(self, by: int) -> None:
        names = game_names()
        self._game = load_game(names[(names.index(self._game.name) + by) % len(names)])
        self.explain(self._game.title, self._game.rules)
