"""Named brains in the store."""

import json
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from inarow import Agent, Game, Player, load_agent
from inarow.agents.learner import Learner
from inarow.errors import quoted
from inarow.games.tictactoe import Marks
from inarow.learning import Brain, BrainError, Change, Rewards, check_brain_name
from inarow_saves.database import Database
from inarow_saves.store import Store
from inarow_saves.trouble import NotWrittenError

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


class _Row(NamedTuple):
    data: str = ""
    previous: str | None = None
    learnt: bool = False


_Backlog = dict[str, tuple[str, _Row]]


@dataclass
class _Notes:
    """What is known of one store's brains beyond its file, by their names."""

    backlog: _Backlog = field(default_factory=dict)
    """Those that wait for the disk: the data that each began from, and its row."""
    held: dict[str, str] = field(default_factory=dict)
    """The data of each as the caller last loaded or saved it."""


_all_notes: WeakKeyDictionary[Store, _Notes] = WeakKeyDictionary()


def brain_names(store: Store) -> list[str]:
    """The names of the stored brains, in alphabetical order."""
    query = "SELECT CAST(name AS TEXT), data != '' FROM brains WHERE name IS NOT NULL"
    present = dict(store.database.read(query))
    present.update({name: row.data for name, (_, row) in _notes(store).backlog.items()})
    return sorted(filter(present.get, present), key=str.casefold)


def load_brain(store: Store, name: str) -> Brain:
    """The brain of that name, or a fresh one. Raises `BrainError` if it is damaged."""
    name = check_brain_name(name)
    data = _current(store, name).data
    brain = _parse(name, data)
    _notes(store).held[name] = data
    return brain


def save_brain(store: Store, name: str, brain: Brain) -> None:
    """Keep the brain. Disk trouble raises nothing: it stays in memory, and see `Store.problem`.

    If the stored brain has changed since this store last loaded or saved it, what `brain` has
    learnt in that time is added to it.
    """
    name, data, held = check_brain_name(name), _text(brain), _notes(store).held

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
    """A change to another brain altogether, from which the caller's next save does not descend."""
    _change(store, name, edit)
    _notes(store).held.pop(check_brain_name(name), None)


def _notes(store: Store) -> _Notes:
    if store not in _all_notes:
        notes = _all_notes[store] = _Notes()
        store.database.before_close.append(partial(_flush, store.database, notes.backlog))
    return _all_notes[store]


def _stored(database: Database, name: str) -> _Row:
    query = "SELECT CAST(data AS TEXT), CAST(previous AS TEXT), learnt FROM brains WHERE name = ?"
    rows = list(database.read(query, [name]))
    return _Row(*rows[0]) if rows else _Row()


def _current(store: Store, name: str) -> _Row:
    waiting = _notes(store).backlog.get(name)
    return waiting[1] if waiting else _stored(store.database, name)


def _change(store: Store, name: str, edit: Callable[[_Row], _Row]) -> None:
    """Edit a row and write out the backlog in one transaction, or else edit the backlog."""
    name = check_brain_name(name)
    backlog = _notes(store).backlog

    def edited() -> _Backlog:
        old = _current(store, name)
        new = edit(old)
        if new.data and not old.data and len(brain_names(store)) >= MAX_BRAINS:
            raise BrainError(f"there can be at most {MAX_BRAINS} brains; forget one first")
        began = backlog[name][0] if name in backlog else old.data
        return {} if new == old else {name: (began, new)}

    try:
        _write(store.database, backlog, edited)
    except NotWrittenError:
        backlog.update(edited())


def _flush(database: Database, backlog: _Backlog) -> None:
    if backlog:
        with suppress(NotWrittenError):
            _write(database, backlog, dict)


def _write(database: Database, backlog: _Backlog, edited: Callable[[], _Backlog]) -> None:
    """Write out the backlog, with the rows that `edited` gives once the lock is held."""
    with database.transaction() as connection:
        for name, (began, row) in (backlog | edited()).items():
            if (found := _stored(database, name).data) != began:
                # Another app wrote while this one could not: an undo gives its brain back.
                row = _Row(row.data, found, learnt=True)
            connection.execute("REPLACE INTO brains VALUES (?, ?, ?, ?)", [name, *row])
        connection.execute(
            "DELETE FROM brains WHERE rowid IN"
            " (SELECT rowid FROM brains WHERE data = '' ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            [MAX_BRAINS],
        )
    backlog.clear()
