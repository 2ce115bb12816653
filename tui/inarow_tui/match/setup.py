"""The choices that make a match, remembered from one to the next."""

from __future__ import annotations

import random
from dataclasses import asdict, dataclass, replace

from inarow import InarowError, Match, load_game
from inarow_saves import Record, Store
from inarow_saves.series import ORDERS, Series
from inarow_tui.players.seats import seat_pair

ROUNDS = (1, 2, 3, 4, 5, 7, 10, 20, 50, 100)


@dataclass(frozen=True)
class Setup:
    game: str = "connect4"
    first: str = "human"
    second: str = "easy"
    order: str = "fixed"
    rounds: int = 1

    @classmethod
    def recall(cls, store: Store, name: str = "") -> Setup:
        """The last choices; or, if those make no match, the defaults for a person of this name."""
        usual = cls(first=f"human:name={name}") if name else cls()
        try:
            setup = replace(usual, **store.setting("setup", {}))
            setup.record()
        except (TypeError, AttributeError, InarowError):
            return usual
        return setup if setup.order in ORDERS and setup.rounds in ROUNDS else usual

    def remember(self, store: Store) -> None:
        store.set_setting("setup", asdict(self))

    def record(self, position: str = "") -> Record:
        """The first game of the match, checked."""
        game = load_game(self.game)
        first, second = seat_pair(self.first, self.second, game)
        if self.order == "random" and random.random() < 0.5:
            first, second = second, first
        match = Match(game, position)
        moves, result = tuple(match.position.split()), str(match.outcome or "*")
        tags = Series(self.rounds, self.order).tags
        return Record(game.spec, first, second, moves, result, tags=tags)
