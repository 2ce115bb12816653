"""The choices that make a match, remembered from one to the next."""

from __future__ import annotations

import random
from dataclasses import asdict, dataclass, replace

from inarow import InarowError, Match, TimeControl, load_game
from inarow_saves import Record, Store
from inarow_saves.series import ORDERS, Series
from inarow_tui.players.seats import owner_of, seat_pair

ROUNDS = (1, 2, 3, 4, 5, 7, 10, 20, 50, 100)
CLOCKS = {
    "": "none",
    "1+0": "1+0, bullet",
    "2+1": "2+1, bullet",
    "3+0": "3+0, blitz",
    "3+2": "3+2, blitz",
    "5+0": "5+0, blitz",
    "5+3": "5+3, blitz",
    "10+0": "10+0, rapid",
    "10+5": "10+5, rapid",
    "15+10": "15+10, rapid",
}


@dataclass(frozen=True)
class Setup:
    game: str = "connect4"
    first: str = "human"
    second: str = "easy"
    order: str = "fixed"
    rounds: int = 1
    clock: str = ""
    """As `MINUTES+SECONDS`, or empty for none."""

    @classmethod
    def recall(cls, store: Store, name: str = "") -> Setup:
        """The last choices; or, if those make no match, the defaults for a person of this name."""
        usual = cls(first=f"human:name={name}") if name else cls()
        try:
            setup = replace(usual, **store.setting("setup", {}))
            setup.record()
        except (TypeError, AttributeError, InarowError):
            return usual
        offered = setup.order in ORDERS and setup.rounds in ROUNDS and setup.clock in list(CLOCKS)
        return setup if offered else usual

    def remember(self, store: Store) -> None:
        store.set_setting("setup", asdict(self))

    def record(self, position: str = "") -> Record:
        """The first game of the match, checked."""
        game = load_game(self.game)
        first, second = seat_pair(self.first, self.second, game)
        if self.order == "random" and random.random() < 0.5:
            first, second = second, first
        match = Match(game, position)
        control = TimeControl.parse(self.clock) if self.clock else None
        return Record(
            game.spec,
            first,
            second,
            match.notation,
            str(match.outcome or "*"),
            tags=Series(self.rounds, self.order).tags,
            start=match.start,
            control=control,
            # Moves that were given take just the time that they gain, so the clocks start full.
            times=(control.increment,) * len(match.moves) if control else (),
            owner=owner_of(first, second),
        )
