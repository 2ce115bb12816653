"""Which games against a level are rated, and saving them together with their results.

new ──mark_rated──> rated ──the owner's second move──> at stake ──its end──> counted
                      │ its end, or a switch to practice
                      └────────────> unrated
"""

import secrets
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from inarow import LEVELS, InarowError, Termination, load_game
from inarow.levels import first_rating, level_rating, level_ratings, rated_specs
from inarow.rating import Rating
from inarow_saves.database import Database
from inarow_saves.progress.own_games import REPEATS, note_copy, note_end
from inarow_saves.progress.people import last_id
from inarow_saves.ratings import (
    LATEST,
    OLD_GAME,
    OLD_GAMES_DEVIATION,
    OWNER,
    SOUND_ROWS,
    RatingChange,
    add_change,
    lobby_rating,
    owner_rating,
    recompute,
    score_of,
)
from inarow_saves.record import PERSON, Record
from inarow_saves.series import is_replay
from inarow_saves.store import Store, write_setting

ID_TAG = "GameId"
"""Names a rated game. Its row's id cannot, as playing on in two windows makes two rows."""
FREE_MOVES = 1
"""Until the owner has made more, a game can be called off at no cost."""

_LONGEST_FREE = 6
"""By so many moves both sides have made two, even under Swap2."""
_CHOICE = "rated"
_PLAYERS = ", ".join(f"'{player}'" for player in (PERSON, *LEVELS))
_IS_REPEAT = f"{REPEATS} AND game_id = ?"
OWN_GAMES = f"""games INDEXED BY own_results WHERE owner IS NOT NULL AND imported = 0
    AND game = ? AND first_player IN ({_PLAYERS}) AND second_player IN ({_PLAYERS})
    AND owner IN (0, 1)"""
"""Those of one game, against a level or in a lobby. Each list lets SQLite seek in the index."""

MAX_OLD_GAMES = 50
"""For each game. Earlier ones would hardly move the rating."""
_SEEN = "ratings_seen"
"""The setting that holds the id of the last game that has been looked at."""

_NEW = "id > ? AND result != '*' AND assisted = 0"
# Before version 3, a store did not keep how a game ended.
_OLD_GAMES = f"""SELECT id FROM {OWN_GAMES} AND first_player != second_player
    AND {_NEW} AND ended_by IS NULL ORDER BY played DESC LIMIT {MAX_OLD_GAMES}"""
_LOBBY_GAMES = f"""SELECT id FROM {OWN_GAMES} AND first_player = '{PERSON}'
    AND second_player = '{PERSON}' AND {_NEW} AND rated = 1 ORDER BY id"""


@dataclass(frozen=True)
class Result:
    """A game's score from the owner's side. `source` names the game, which counts only once."""

    game: str
    source: str
    opponent: str
    opponent_rating: Rating
    score: float
    date: str = ""
    """When the game was played. Empty for this moment."""
    least_deviation: float = 0
    """How much doubt the rating keeps afterwards."""


def add_result(connection: sqlite3.Connection, result: Result) -> None:
    """Move the rating. It is read inside the transaction, since another app may have moved it."""
    before = owner_rating(connection.execute, result.game) or first_rating(result.game)
    after = before.after(result.opponent_rating, result.score)
    after = Rating(after.value, max(after.deviation, result.least_deviation))
    date = result.date or datetime.now().isoformat(timespec="seconds")
    names = OWNER, result.game, result.source, result.opponent
    add_change(connection, RatingChange(*names, result.score, after, date))


def rating_history(database: Database, pool: str, most: int) -> list[tuple[Rating, str]]:
    """The latest ratings with their dates, oldest first."""
    rows = list(database.read(LATEST, [OWNER, pool, most]))
    return [(Rating(value, deviation), str(date)) for value, deviation, date in reversed(rows)]


def current_rating(database: Database, pool: str) -> Rating | None:
    return owner_rating(database.read, pool)


def count_results(database: Database, pool: str) -> int:
    query = "SELECT count(*) FROM ratings WHERE player = ? AND pool = ?"
    return sum(number for (number,) in database.read(query, [OWNER, pool]))


def change_from(database: Database, game: str, source: str) -> tuple[Rating, Rating] | None:
    """The rating before and after one result, or None if that has not been counted."""
    query = f"""SELECT rating, deviation FROM ratings WHERE {SOUND_ROWS}
        AND id <= (SELECT id FROM ratings WHERE player = ? AND pool = ? AND source = ?)
        ORDER BY id DESC LIMIT 2"""
    found = [Rating(*row) for row in database.read(query, [OWNER, game, OWNER, game, source])]
    if not found:
        return None
    return found[1] if len(found) > 1 else first_rating(game), found[0]


def chose_rated(store: Store) -> bool:
    """The last choice of stakes. A newcomer starts on practice."""
    return store.setting(_CHOICE) is True


def remember_choice(store: Store, rated: bool) -> None:
    store.set_setting(_CHOICE, rated)


def level_of(record: Record) -> str | None:
    """The opponent, if it is a level without options and the game is one that can be rated."""
    if record.owner is None or not level_ratings(record.game):
        return None
    if record.start or record.assisted or is_replay(record):
        return None
    opponent = record.seats[record.owner.other].player
    return opponent if opponent in LEVELS else None


def mark_rated(record: Record) -> Record:
    """The game as a rated one, if it is yet to begin and can be rated."""
    if record.moves or record.finished or not level_of(record):
        return record
    return replace(record, rated=True, tags={**record.tags, ID_TAG: secrets.token_hex(6)})


def is_binding(record: Record) -> bool:
    """Whether the game has gone too far to be called off."""
    if len(record.moves) > _LONGEST_FREE:
        return True
    try:
        match = record.match()
    except InarowError:  # A game that cannot be played on can only be called off.
        return False
    return sum(match.game.turn(state) == record.owner for state in match.states[:-1]) > FREE_MOVES


def _is_rated_here(store: Store, record: Record) -> bool:
    """Whether the result is still to be counted. An import's tags may say so, but it never is."""
    if not (record.rated and level_of(record) and ID_TAG in record.tags):
        return False
    query = "SELECT 1 FROM games WHERE id = ? AND imported != 0"
    imported = record.id in store.backlog.imported or list(store.database.read(query, [record.id]))
    return not imported and not change_from(store.database, record.game, record.tags[ID_TAG])


def checked(store: Store, record: Record) -> Record:
    """A stored game that is marked as rated, without that mark if it is a mere copy."""
    return record if _is_rated_here(store, record) else as_practice(record)


def as_practice(record: Record) -> Record:
    tags = {name: value for name, value in record.tags.items() if name != ID_TAG}
    return replace(record, rated=False, tags=tags)


def is_under_way(store: Store, record: Record) -> bool:
    """Whether this is a rated game that has not ended, and so may have no help."""
    return not record.finished and _is_rated_here(store, record)


def is_at_stake(store: Store, record: Record) -> bool:
    """Whether giving the game up would count as a loss."""
    return is_binding(record) and is_under_way(store, record)


def unfinished_rated_games(store: Store, game: str) -> list[Record]:
    """The owner's, of this kind, whether or not they can still be called off."""
    query = f"SELECT id FROM {OWN_GAMES} AND result = '*' AND assisted = 0 AND rated = 1"
    stored = [store.get(id) for (id,) in list(store.database.read(query, [game]))]
    records = {r.id: r for r in (*stored, *store.backlog.unsaved.values()) if r and r.game == game}
    return [r for r in records.values() if is_under_way(store, r)]


def game_at_stake(store: Store, game: str) -> Record | None:
    """The owner's rated game of this kind that has been left unfinished."""
    return next(filter(is_binding, unfinished_rated_games(store, game)), None)


def as_stored(store: Store, record: Record) -> Record:
    """The game as it stands in the store, where another window may have played on in it."""
    record = store.backlog.current(record)
    return (record.id is not None and store.get(record.id)) or record


def save_game(store: Store, record: Record) -> Record:
    """As `Store.save`. Its transaction also decides whether the game counts, and rates it."""
    if record.rated and record.finished and (not is_binding(record) or _is_early_draw(record)):
        record = replace(record, rated=False)
    record = store.backlog.current(record)
    saved = store.save(record, partial(_count, record))
    if saved.rated and list(store.database.read(_IS_REPEAT, [saved.id])):
        return replace(saved, rated=False)
    return saved


def save_clock(store: Store, record: Record) -> Record:
    """Save a game in which only the clock has moved. With no hook, that waits for no disk."""
    record = store.backlog.current(record)
    query = "SELECT 1 FROM games WHERE id = ? AND revision = ?"
    if list(store.database.read(query, [record.id, record.revision])):
        return store.save(record)
    return save_game(store, record)


def _count(given: Record, connection: sqlite3.Connection, saved: Record) -> None:
    """`saved` is a new row if another window has changed the game since `given` was read.

    Such a copy of a rated game never counts, since that would take back the other window's moves.
    """
    assert saved.id is not None
    if given.id is not None and given.revision and given.id != saved.id:
        rated = connection.execute("SELECT 1 FROM games WHERE id = ? AND rated", [given.id])
        note_copy(connection, saved.id, given.id, repeated=bool(rated.fetchall()))
    if saved.finished:
        note_end(connection, saved.id)
    if not saved.rated:
        return
    if connection.execute(_IS_REPEAT, [saved.id]).fetchall():
        connection.execute("UPDATE games SET rated = 0 WHERE id = ?", [saved.id])
    elif saved.finished:
        level = level_of(saved)
        assert level is not None
        rating, score = level_rating(saved.game, level), score_of(saved, saved.owner)
        add_result(connection, Result(saved.game, saved.tags[ID_TAG], level, rating, score))


def resign(store: Store, record: Record) -> Record:
    """End a game that is at stake as a loss, unless another window has ended it meanwhile."""
    record = as_stored(store, record)
    if record.finished:
        return record
    assert record.owner is not None
    referee = record.referee()
    referee.resign(record.owner, 0.0)
    return save_game(store, record.following(referee))


def _is_early_draw(record: Record) -> bool:
    """Whether a draw was agreed before half the board was filled.

    Such a game is not rated, since even `master` agrees to a draw in an even opening.
    """
    if record.ended_by is not Termination.AGREEMENT:
        return False
    game = load_game(record.game)
    return 2 * len(record.moves) < (game.cells or len(game.moves(game.start())))


def catch_up(store: Store) -> None:
    """Call this before the owner's ratings are read or moved. As a rule it finds nothing to do."""
    recompute(store.database)
    seen = store.setting(_SEEN, 0)
    seen = seen if isinstance(seen, int) and 0 <= seen < 2**63 else 0
    last = last_id(store)
    if last <= seen or not store.saving:
        return
    results: list[Result] = []
    for game in rated_specs():
        if old := list(filter(None, map(_old_result, _games(store, _OLD_GAMES, game, seen)))):
            latest, *earlier = old
            results += [*reversed(earlier), replace(latest, least_deviation=OLD_GAMES_DEVIATION)]
        results += filter(None, map(_lobby_result, _games(store, _LOBBY_GAMES, game, seen)))
    store.backlog.put(_write, last, results)


def _games(store: Store, query: str, game: str, seen: int) -> Iterator[Record]:
    ids = list(store.database.read(query, [game, seen]))
    return filter(None, (store.get(id) for (id,) in ids))


def _old_result(record: Record) -> Result | None:
    level = level_of(record)
    if level is None or not is_binding(record):
        return None
    rating, score = level_rating(record.game, level), score_of(record, record.owner)
    return Result(record.game, f"{OLD_GAME}{record.id}", level, rating, score, record.date)


def _lobby_result(record: Record) -> Result | None:
    assert record.owner is not None
    rating = lobby_rating(record.tags, record.owner.other)
    if rating is None or "Table" not in record.tags:
        return None
    score = score_of(record, record.owner)
    return Result(record.game, record.tags["Table"], PERSON, rating, score, record.date)


def _write(connection: sqlite3.Connection, last: int, results: list[Result]) -> None:
    for result in results:
        add_result(connection, result)
    write_setting(connection, _SEEN, str(last))
