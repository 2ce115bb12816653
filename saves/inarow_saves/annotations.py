"""Keeping a game's side lines and comments in the store. Changing them is not playing the game."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from inarow import InarowError
from inarow_saves.record import Annotations, Record
from inarow_saves.store import Store
from inarow_saves.tree import GameTree, merge_edits

ANALYSIS_EVENT = "Analysis"
"""The `Event` tag of a game that was made on the analysis board."""
_SELECT = "SELECT data FROM annotations WHERE game_id = ?"


class _Edit(NamedTuple):
    """A game's annotations as they were found, and as they were left."""

    record: Record
    before: Annotations
    after: Annotations

    def applied_to(self, data: Any) -> Annotations:
        """The stored `data` with this edit made. Another app may have changed it since `before`."""
        if _decoded(data) == self.before or (theirs := _checked(data, self.record)) is None:
            return self.after
        return merge_edits(self.record.moves, self.before, self.after, theirs)


def load_tree(store: Store, record: Record) -> GameTree:
    """The game's tree, with what the store keeps for it and what the record brought from a file.

    The main line is the record's moves, so moves that were taken back become a side line.
    """
    stored = _current(store, record)
    tree = GameTree(record.moves, stored)
    tree.saved_as = store.backlog.current(record).id, stored
    tree.merge(record.annotations)
    return tree


def save_tree(store: Store, record: Record, tree: GameTree) -> None:
    """Keep the side lines and comments, if the game is in the store. Its moves do not change.

    What other apps have changed since the tree was loaded or last saved is kept too. A tree that
    did not come from this game takes the place of the stored one.
    """
    id, ours = store.backlog.current(record).id, tree.annotations
    data = _data(store, record)
    stored = _decoded(data) or ()
    waiting: _Edit | None = store.backlog.waiting_for_game(_write_edit, record)
    after = ours
    loaded_id, base = tree.saved_as
    if loaded_id is not None and store.backlog.current_id(loaded_id) == id:
        current = json.dumps(waiting.applied_to(data)) if waiting else data
        after = _Edit(record, base, ours).applied_to(current)
    store.backlog.put_for_game(_write_edit, record, _Edit(record, stored, after))
    tree.saved_as = store.backlog.current(record).id, ours


def annotated(store: Store, record: Record) -> Record:
    """The record with its stored side lines and comments, for `format_record` to write."""
    if not (stored := _current(store, record)):
        return record
    return replace(record, annotations=stored)


def unsaved_games(store: Store, *, use_database: bool = True) -> list[Record]:
    """Each game whose moves, side lines or comments are not on the disk, with its annotations.

    Another thread than the store's must not `use_database`, and gets only what is in memory.
    """
    backlog = store.backlog
    games = dict(backlog.unsaved)
    edits: list[_Edit] = list(backlog.waiting(_write_edit).values())
    for edit in edits:
        id = backlog.current(edit.record).id
        if id is None or id in backlog.removed:
            continue
        if not use_database:
            games[id] = replace(games.get(id, edit.record), annotations=edit.after)
        elif record := store.get(id):
            games[id] = record
    return [annotated(store, game) if use_database else game for game in games.values()]


def is_analysis(record: Record) -> bool:
    return record.tags.get("Event") == ANALYSIS_EVENT


def discard(store: Store, record: Record) -> None:
    """Remove a game that undo or redo has left behind, unless it is an analysis or has notes."""
    if not (is_analysis(record) or _current(store, record)):
        store.remove(record)


def merge_into(connection: sqlite3.Connection, game_id: int, record: Record) -> None:
    """Add the record's annotations to those of a stored copy of its game."""
    row = connection.execute(_SELECT, [game_id]).fetchone()
    tree = GameTree(record.moves, (row and _checked(row[0], record)) or ())
    tree.merge(record.annotations)
    _write(connection, game_id, tree.annotations)


def _write_edit(connection: sqlite3.Connection, game_id: int, edit: _Edit) -> None:
    row = connection.execute(_SELECT, [game_id]).fetchone()
    _write(connection, game_id, edit.applied_to(row and row[0]))


def _write(connection: sqlite3.Connection, game_id: int, annotations: Annotations) -> None:
    query = "REPLACE INTO annotations (game_id, data) SELECT id, ? FROM games WHERE id = ?"
    connection.execute(query, [json.dumps(annotations), game_id])


def _data(store: Store, record: Record) -> Any:
    rows = list(store.database.read(_SELECT, [store.backlog.current(record).id]))
    return rows[0][0] if rows else None


def _current(store: Store, record: Record) -> Annotations:
    """The stored annotations, with any edit that still waits for the disk."""
    data = _data(store, record)
    waiting: _Edit | None = store.backlog.waiting_for_game(_write_edit, record)
    return waiting.applied_to(data) if waiting else _checked(data, record) or ()


def _decoded(data: Any) -> Annotations | None:
    if data is None:
        return None
    import msgspec  # A new match has no annotations, and opens sooner without it.

    try:
        steps: Annotations = msgspec.json.decode(data, type=Annotations)
    except (msgspec.DecodeError, TypeError):
        return None
    return steps


def _checked(data: Any, record: Record) -> Annotations | None:
    """The annotations in `data`, or None if they are missing or damaged."""
    if not (steps := _decoded(data)):
        return steps
    match = None
    with suppress(InarowError):  # The rules may be those of a plug-in that is gone.
        match = record.match()
    depth = 0
    for ply, move, _ in steps[1:]:
        if not 1 <= ply <= depth + 1:
            return None
        depth = ply
        if match:
            match = match.cut(ply - 1)
            try:
                match.play(move)
            except InarowError:
                return None
    return steps if steps[0][0] == 0 else None
