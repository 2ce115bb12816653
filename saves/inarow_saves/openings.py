"""The owner's study of a repertoire: the positions that they have added, and what is due."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from inarow import InarowError
from inarow.coach.openings import Opening, Repertoire, position_key, shipped_openings
from inarow_saves.schedule import Card, CardKey, Deck, add_card, load_cards, make_due, save_answer
from inarow_saves.store import Store

NEW_A_DAY = 8
_GAMES_MET, _PLIES_MET = 50, 14
"""How many of the owner's games, and how much of each, show which positions they meet."""


def add_opening(store: Store, opening: Opening) -> None:
    """Add a position, due at once. One that is shipped keeps the repertoire's move."""
    key = CardKey(Deck.OPENINGS, opening.game, opening.key)
    with store.backlog.batch():
        add_card(store, key, opening.to_line())
        make_due(store, key)


class OpeningStudy:
    """A game's repertoire and the owner's cards for it, as they stand on one day."""

    def __init__(self, store: Store, game: str, today: date) -> None:
        self.game, self.today, self._store = game, today, store
        self.cards = {card.position: card for card in load_cards(store, Deck.OPENINGS, game)}
        self.repertoire = Repertoire(game, self._added())

    def _added(self) -> Iterator[Opening]:
        for key, card in self.cards.items():
            if key not in shipped_openings(self.game):
                with suppress(InarowError, ValueError):  # The row may be damaged.
                    opening = Opening.from_line(self.game, card.data)
                    if opening.match().game.parse_move(opening.move) in opening.scores():
                        yield opening

    def due(self) -> list[str]:
        """The keys of the positions that are due, the likeliest first."""
        cards = self.cards
        return [k for k in self.repertoire.openings if k in cards and cards[k].is_due(self.today)]

    def new(self, most: int, among: Callable[[Opening], bool] = lambda _: True) -> list[str]:
        """The keys of some that are not yet begun: first the ones from the owner's games.

        A drill leads up to each position, so those on the way come before it, and count.
        """
        openings, met = self.repertoire.openings, set(self._met())
        unbegun = sorted((k for k in openings if k not in self.cards), key=lambda k: k not in met)
        found: dict[str, None] = {}
        for key in (*self.due(), *unbegun):
            if len(found) < most and among(openings[key]):
                line = self.repertoire.line_through(key, lambda _: False)
                found |= dict.fromkeys(turn.key for turn in line if turn.key not in self.cards)
        return list(found)[:most]

    @property
    def new_left(self) -> int:
        """How many more positions today's share of new ones has room for."""
        begun = sum(card.begun == self.today.isoformat() for card in self.cards.values())
        return max(0, min(NEW_A_DAY - begun, len(self.repertoire.openings) - len(self.cards)))

    def answer(self, key: str, right: bool) -> None:
        save_answer(self._store, CardKey(Deck.OPENINGS, self.game, key), right, self.today)
        day, card = self.today.isoformat(), self.cards.get(key) or Card(key, "")
        if card.is_due(self.today):
            self.cards[key] = Card(key, card.data, date.max.isoformat(), card.begun or day, day)

    def _met(self) -> Iterator[str]:
        for record in self._store.games(_GAMES_MET):
            if record.game == self.game and record.owner is not None:
                with suppress(InarowError):  # Its moves may be damaged.
                    game, states = self.repertoire.game, record.match().states[:_PLIES_MET]
                    own = (state for state in states if game.turn(state) == record.owner)
                    yield from (position_key(game, state) for state in own)
