"""The `cards` table: what is studied by spaced repetition, and when each card is due again.

The owner's mistakes and the openings are two decks under the one scheduler, FSRS.
"""

import sqlite3
from contextlib import suppress
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import NamedTuple

import msgspec

from inarow_saves.store import Store

LEARNT_DAYS = 90
"""A card that would not return for so long is learnt."""
_KEY = "deck = ? AND game = ? AND position = ?"


class Deck(StrEnum):
    MISTAKES = "mistakes"
    OPENINGS = "openings"


class CardKey(NamedTuple):
    deck: Deck
    game: str
    position: str


class Card(msgspec.Struct, frozen=True, array_like=True):
    position: str
    data: str
    """Whatever its deck needs to set it."""
    due: str | None = ""
    """An ISO date. It is empty for a new card, which is due at once, and None for a learnt one."""
    begun: str | None = None
    reviewed: str | None = None

    def is_due(self, today: date) -> bool:
        return self.due is not None and self.due <= today.isoformat()


def add_card(store: Store, key: CardKey, data: str) -> None:
    """Add a card, due at once. One that is there already keeps its schedule."""
    store.backlog.put(_add, key, data)


def make_due(store: Store, key: CardKey) -> None:
    store.backlog.put(_make_due, key, None)


def load_cards(store: Store, deck: Deck, game: str) -> list[Card]:
    """Those that have waited longest first, and then the new ones, from the latest back."""
    query = "SELECT position, data, due, begun, reviewed FROM cards WHERE deck = ? AND game = ?"
    cards = []
    for row in store.database.read(f"{query} ORDER BY due = '', due, rowid DESC", [deck, game]):
        with suppress(msgspec.ValidationError):
            cards.append(msgspec.convert(row, Card))
    return cards


def count_due(store: Store, deck: Deck, today: date) -> dict[str, int]:
    """By game, for every game that has a card not yet learnt."""
    query = "SELECT game, sum(due <= ?) FROM cards WHERE deck = ? AND due IS NOT NULL GROUP BY game"
    return dict(store.database.read(query, [today.isoformat(), deck]))


def save_answer(store: Store, key: CardKey, right: bool, today: date) -> None:
    """Schedule a card, which is made if there is none."""
    with store.backlog.batch():
        add_card(store, key, store.backlog.waiting(_add).get(key, ""))
        store.backlog.put(_answer, (key, today, right), None)


def reschedule(connection: sqlite3.Connection, key: CardKey, right: bool, today: date) -> None:
    """An answer counts if the card is due. So does a wrong one that is the day's first."""
    query = f"SELECT due, stability, difficulty, reviewed FROM cards WHERE {_KEY}"
    day = today.isoformat()
    for due, *memory in connection.execute(query, key).fetchall():
        if (due is not None and str(due) <= day) or (not right and memory[-1] != day):
            days, stability, difficulty = _next_interval(memory, right, today)
            due = None if days >= LEARNT_DAYS else date.fromordinal(today.toordinal() + days)
            connection.execute(
                "UPDATE cards SET due = ?, stability = ?, difficulty = ?,"
                f" begun = coalesce(begun, ?), reviewed = ? WHERE {_KEY}",
                [due and due.isoformat(), stability, difficulty, day, day, *key],
            )


def _next_interval(
    memory: list[object], right: bool, today: date
) -> tuple[int, float | None, float | None]:
    """The days until the card returns, and its new stability and difficulty."""
    import fsrs

    def midnight(day: date) -> datetime:
        return datetime(day.year, day.month, day.day, tzinfo=UTC)

    card = fsrs.Card(card_id=0)
    with suppress(msgspec.ValidationError):  # A new card has no memory, nor has a damaged one.
        stability, difficulty, reviewed = msgspec.convert(memory, tuple[float, float, date])
        if 0 < stability < 1e6 and 1 <= difficulty <= 10:
            last = midnight(min(reviewed, today))
            card = fsrs.Card(0, fsrs.State.Review, None, stability, difficulty, last, last)
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    card, _ = scheduler.review_card(card, rating, midnight(today))
    return (card.due - midnight(today)).days if right else 1, card.stability, card.difficulty


def _add(connection: sqlite3.Connection, key: CardKey, data: str) -> None:
    query = "INSERT OR IGNORE INTO cards (deck, game, position, data, due) VALUES (?, ?, ?, ?, '')"
    connection.execute(query, [*key, data])


def _make_due(connection: sqlite3.Connection, key: CardKey, _: None) -> None:
    connection.execute(f"UPDATE cards SET due = '' WHERE {_KEY}", key)


def _answer(connection: sqlite3.Connection, answer: tuple[CardKey, date, bool], _: None) -> None:
    key, today, right = answer
    reschedule(connection, key, right, today)
