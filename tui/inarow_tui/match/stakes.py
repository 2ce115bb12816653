"""Which local games are rated, and what becomes of the rated one that a new game displaces."""

from inarow_saves import Record, Store
from inarow_saves.progress import rated_games
from inarow_saves.progress.catching_up import catch_up
from inarow_tui.terminal.settings import Settings


def rates_games(settings: Settings) -> bool:
    return settings.rated and not settings.guard


def taken_up(record: Record, store: Store, rated: bool) -> Record:
    """The game as a match should play it. `rated` says whether new games are."""
    if record.id is None and rated:
        record = rated_games.mark_rated(record)
    elif record.rated and not record.finished:
        record = rated_games.checked(store, record)
    if record.rated:
        catch_up(store)
    return record


def resign_game_at_stake(game: str, store: Store) -> str:
    """Resign the rated game of this kind that is under way. Gives a notice, if there was one."""
    if (record := rated_games.game_at_stake(store, game)) is None:
        return ""
    rated_games.resign(store, record)
    return f"Your rated game against {_opponent(record)} counts as resigned."


def warning_before(game: str, store: Store) -> str:
    """What it will cost to start a rated game of this kind. Empty if nothing."""
    if record := rated_games.game_at_stake(store, game):
        return f"Starting resigns your unfinished rated game against {_opponent(record)}."
    return ""


def _opponent(record: Record) -> str:
    return str(rated_games.level_of(record)).title()
