"""The engine's thoughts about stored games, so that a review reopens complete.

Thoughts are kept and not verdicts, which are quick to work out again. The moves are kept with
them, since the game may be undone or played on afterwards.
"""

import json
import sqlite3
from contextlib import suppress
from typing import Any

import msgspec

from inarow import Review, Thought
from inarow.packing import PackedThought, pack_thought, unpack_thought
from inarow_saves.record import Record
from inarow_saves.store import Store

_DAMAGE = (
    msgspec.ValidationError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    RecursionError,
)
_MAX_PLIES = 100_000


def load_review(store: Store, record: Record) -> Review:
    """The game's review, with every stored thought that still applies and can be read."""
    review = Review(record.match())
    for text in _texts(store, record):
        with suppress(*_DAMAGE):
            _fill(review, record.start, json.loads(text))
    return review


def save_review(store: Store, record: Record, review: Review) -> None:
    """Keep the review, if the game is in the store."""
    if not review.thoughts:
        return
    game = review.game
    thoughts = {ply: pack_thought(game, thought) for ply, thought in review.thoughts.items()}
    data = {"game": game.spec, "start": record.start, "moves": _spelt(review), "thoughts": thoughts}
    store.backlog.put_for_game(_write, record, msgspec.json.encode(data).decode())


def _write(connection: sqlite3.Connection, game_id: int, text: str) -> None:
    query = "REPLACE INTO reviews (game_id, data) SELECT id, ? FROM games WHERE id = ?"
    connection.execute(query, [text, game_id])


def _texts(store: Store, record: Record) -> list[Any]:
    if waiting := store.backlog.waiting_for_game(_write, record):
        return [waiting]
    query = "SELECT data FROM reviews WHERE game_id = ?"
    return [text for (text,) in store.database.read(query, [store.backlog.current(record).id])]


def _spelt(review: Review) -> list[str]:
    return [review.game.format_move(move) for move in review.moves]


def _fill(review: Review, start: str, data: Any) -> None:
    game, moves = review.game, _spelt(review)
    if data["game"] != game.spec or data.get("start", "") != start:
        return
    for ply in review.pending():
        if data["moves"][:ply] == moves[:ply]:
            with suppress(*_DAMAGE):
                state = review.states[ply]
                packed = msgspec.convert(data["thoughts"][str(ply)], PackedThought)
                thought = unpack_thought(game, state, packed)
                if len(thought.scores) == len(game.moves(state)) and _is_sound(thought):
                    review.add(ply, thought)


def _is_sound(thought: Thought) -> bool:
    """Whether every number is of the kind and size that an engine gives."""
    effort = (thought.depth, thought.nodes, thought.seconds)
    return all(spent >= 0 for spent in effort) and all(
        -1 <= score.value <= 1 and 0 <= score.plies <= _MAX_PLIES and 0 <= (score.draws or 0) <= 1
        for score in thought.scores.values()
    )
