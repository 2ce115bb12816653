"""Named brains in the store."""

import json
import sqlite3
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import astuple
from typing import NamedTuple
from weakref import WeakKeyDictionary

from inarow import Agent, Game, Player, load_agent
from inarow.games.tictactoe.rules import Marks
from inarow.learning import Brain, BrainError, Change, Rewards, check_brain_name
from inarow.learning.agent import Learner
from inarow.wording import quoted
from inarow_saves.errors import NotWrittenError
from inarow_saves.store import Store

__all__ = [
    "brain_names",
    "forget_brain",
    "load_brain",
    "load_player",
    "replace_brain",
    "save_brain",
    "undo_brain",
]

MAX_BRAINS = 100
_REWARDS = "learner_rewards"
_SELECT = "SELECT CAST(data AS TEXT), CAST(previous AS TEXT), learnt FROM brains WHERE name = ?"


class _Row(NamedTuple):
    data: str = ""
    previous: str | None = None
    learnt: bool = False


class _Waiting(NamedTuple):
    """A row in the backlog, and the stored data that it began from."""

    began: str
    row: _Row


_last_seen: WeakKeyDictionary[Store, dict[str, str]] = WeakKeyDictionary()
"""The data of each brain, by its name, as a store's user last loaded or saved it."""


def brain_names(store: Store) -> list[str]:
    """The names of the stored brains, in alphabetical order."""
    query = "SELECT CAST(name AS TEXT), data != '' FROM brains WHERE name IS NOT NULL"
    present = dict(store.database.read(query))
    present.update({name: row.data for name, (_, row) in store.backlog.waiting(_write).items()})
    return sorted(filter(present.get, present), key=str.casefold)


def load_brain(store: Store, name: str) -> Brain:
    """The brain of that name, or a fresh one. Raises `BrainError` if it is damaged."""
    name = check_brain_name(name)
    data = _current(store, name).data
    brain = _parse(name, data)
    _seen(store)[name] = data
    return brain


def save_brain(store: Store, name: str, brain: Brain) -> None:
    """Keep the brain. Disk trouble raises nothing: it stays in memory, and see `Store.problem`.

    If the stored brain has changed since this store last loaded or saved it, what `brain` has
    learnt in that time is added to it.
    """
    name, data, held = check_brain_name(name), _text(brain), _seen(store)

    def edit(row: _Row) -> _Row:
        stored = _parse(name, row.data)  # A damaged brain goes only when the user says so.
        if held.get(name, row.data) == row.data:
            return _Row(data, row.previous, learnt=True)
        stored.absorb(_parse(name, held[name]), brain)
        return _Row(_text(stored), row.previous, learnt=True)

    _change(store, name, edit)
    held[name] = data


def teach_brain(
    store: Store,
    name: str,
    moves: Sequence[int],
    sides: Collection[Player],
    rewards: Rewards,
    start: Marks | None = None,
) -> list[Change]:
    """Let the stored brain learn from a finished game, with no other writer in between."""
    changes: list[Change] = []

    def edit(row: _Row) -> _Row:
        brain = _parse(name, row.data)
        changes[:] = brain.learn(moves, sides, rewards, start)
        return _Row(_text(brain), row.previous, learnt=True)

    _change(store, name, edit)
    return changes


def replace_brain(store: Store, name: str, brain: Brain) -> None:
    """Put this brain in the place of the stored one, which `undo_brain` brings back."""
    _displace(store, name, _text(brain))


def forget_brain(store: Store, name: str) -> None:
    """Remove the brain, until `undo_brain` brings it back."""
    _displace(store, name, "")


def undo_brain(store: Store, name: str) -> bool:
    """Take back the last forgetting or replacing. False if there is none.

    If the brain has learnt since, a second undo brings that back, so that training is never lost.
    """
    undone = False

    def edit(row: _Row) -> _Row:
        nonlocal undone
        if row.previous is None:
            return row
        undone = True
        return _Row(row.previous, row.data if row.learnt else None, row.learnt)

    _swap(store, name, edit)
    return undone


def load_player(spec: str, game: Game, seed: int | None = None) -> Agent:
    """The agent that `spec` names, with its stored brain if it is a learner."""
    agent = load_agent(spec, game, seed)
    if isinstance(agent, Learner):
        with Store() as store:
            agent.brain = load_brain(store, agent.brain_name)
    return agent


def stored_rewards(store: Store) -> Rewards:
    """The rewards last kept, or the usual ones."""
    try:
        return Rewards(*store.setting(_REWARDS, ()))
    except (BrainError, TypeError):
        return Rewards()


def keep_rewards(store: Store, rewards: Rewards) -> None:
    store.set_setting(_REWARDS, astuple(rewards))


def _text(brain: Brain) -> str:
    return json.dumps(brain.pack(), separators=(",", ":"))


def _parse(name: str, data: str) -> Brain:
    try:
        return Brain.unpack(json.loads(data)) if data else Brain()
    except (ValueError, RecursionError):
        raise BrainError(
            f"the brain {quoted(name)} is damaged; forget it, or import another in its place"
        ) from None


def _displace(store: Store, name: str, data: str) -> None:
    def edit(row: _Row) -> _Row:
        # Doing the same thing twice, or displacing nothing, must not use up the undo.
        if row.data == data or (row.data in ("", _text(Brain())) and row.previous):
            return row._replace(data=data)
        return _Row(data, row.data)

    _swap(store, name, edit)


def _swap(store: Store, name: str, edit: Callable[[_Row], _Row]) -> None:
    """Put another brain in the row. The caller's next save then replaces it, with no merging."""
    _change(store, name, edit)
    _seen(store).pop(check_brain_name(name), None)


def _seen(store: Store) -> dict[str, str]:
    return _last_seen.setdefault(store, {})


def _stored(store: Store, name: str) -> _Row:
    rows = list(store.database.read(_SELECT, [name]))
    return _Row(*rows[0]) if rows else _Row()


def _current(store: Store, name: str) -> _Row:
    waiting: _Waiting | None = store.backlog.waiting(_write).get(name)
    return waiting.row if waiting else _stored(store, name)


def _change(store: Store, name: str, edit: Callable[[_Row], _Row]) -> None:
    """Edit a row under the write lock or, if the disk does not take that, in the backlog."""
    name = check_brain_name(name)

    def edited() -> _Waiting | None:
        waiting: _Waiting | None = store.backlog.waiting(_write).get(name)
        old = _current(store, name)
        new = edit(old)
        if new.data and not old.data and len(brain_names(store)) >= MAX_BRAINS:
            raise BrainError(f"there can be at most {MAX_BRAINS} brains; forget one first")
        return None if new == old else _Waiting(waiting.began if waiting else old.data, new)

    def write_now(connection: sqlite3.Connection) -> None:
        if change := edited():
            _write(connection, name, change)

    store.backlog.flush()
    if name not in store.backlog.waiting(_write):
        with suppress(NotWrittenError):
            store.database.write(write_now)
            return
    if change := edited():
        store.backlog.put(_write, name, change)


def _write(connection: sqlite3.Connection, name: str, change: _Waiting) -> None:
    row, found = change.row, _Row(*connection.execute(_SELECT, [name]).fetchone() or ()).data
    if found != change.began:
        # Another app wrote while this one could not: an undo gives its brain back.
        row = _Row(row.data, found, learnt=True)
    connection.execute("REPLACE INTO brains VALUES (?, ?, ?, ?)", [name, *row])
    connection.execute(
        "DELETE FROM brains WHERE rowid IN"
        " (SELECT rowid FROM brains WHERE data = '' ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        [MAX_BRAINS],
    )
