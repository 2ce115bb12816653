"""Going on to the next level after a game against one."""

from dataclasses import replace

from inarow import LEVELS, Player
from inarow.game import WINS
from inarow.spec import split_spec
from inarow_saves import Record, Store
from inarow_saves.series import Series
from inarow_tui.match.setup import Setup
from inarow_tui.players.seats import owner_of, seat_for


def next_level(record: Record) -> str | None:
    """The level above the one that a person has just beaten or held, unless rounds remain."""
    person, series = owner_of(*record.seats), Series.after(record)
    if person is None or not record.finished or record.result == str(WINS[person.other]):
        return None
    level, _ = split_spec(record.seats[person.other].player)
    if level not in LEVELS[:-1] or series.played < series.rounds:
        return None
    return LEVELS[LEVELS.index(level) + 1]


def game_against(level: str, record: Record) -> Record:
    """A new match like that of `record`, with `level` in the place of its agent."""
    seat, series = seat_for(level, record.match().game), Series.before(record)
    owner = owner_of(*record.seats)
    first, second = (record.first, seat) if owner is Player.FIRST else (seat, record.second)
    tags, start, control = Series(series.rounds, series.order).tags, record.start, record.control
    return Record(record.game, first, second, tags=tags, start=start, control=control, owner=owner)


def remember_level(level: str, store: Store) -> None:
    """The set-up then opens on this level, if it was on the one below."""
    setup, below = Setup.recall(store), LEVELS[LEVELS.index(level) - 1]
    if setup.second == below:
        replace(setup, second=level).remember(store)
    elif setup.first == below:
        replace(setup, first=level).remember(store)
