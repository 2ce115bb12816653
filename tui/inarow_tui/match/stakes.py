"""Whether a local game may begin, whether it is rated, and what becomes of the one it displaces."""

from inarow import LEVELS
from inarow.levels import level_ratings
from inarow.spec import split_spec
from inarow_saves import Record, Store
from inarow_saves.progress import rated_games
from inarow_saves.progress.rated_games import catch_up

NO_ROOM = "No room for a new game: delete some in Past games."
"""For a server's visitor who has as many games as it keeps."""


def why_unrated(record: Record) -> str:
    """What keeps a new game from being rated, as a clause. Empty if it can be rated."""
    opponent = "" if record.owner is None else record.seats[record.owner.other].player
    if not level_ratings(record.game):
        usual = level_ratings(split_spec(record.game)[0])
        return "only the usual size and rules are rated" if usual else "this game has no rating"
    if split_spec(opponent)[0] not in LEVELS:
        return "a rated game is you against a level"
    if opponent not in LEVELS:
        return "a level with options has no rating"
    if record.start or record.moves:
        return "a rated game starts from the empty board"
    return ""


def with_stakes(record: Record, store: Store, rated: bool) -> Record:
    """The game as a match should play it. `rated` says whether a new one is."""
    if record.id is None and rated:
        record = rated_games.mark_rated(record)
    elif record.rated and not record.finished:
        record = rated_games.checked(store, record)
    if record.rated:
        catch_up(store)
    return record


def give_up_rated_games(game: str, store: Store) -> str:
    """Resign the rated games of this kind that are under way. Gives a notice, if there was one.

    One that can still be called off becomes practice, so that none is kept in reserve.
    """
    notice = ""
    for record in rated_games.unfinished_rated_games(store, game):
        if rated_games.is_binding(record):
            rated_games.resign(store, record)
            notice = f"Your rated game against {_opponent(record)} counts as resigned."
        else:
            store.save(rated_games.as_practice(record))
    return notice


def warning_before(game: str, store: Store) -> str:
    """What it will cost to start a rated game of this kind. Empty if nothing."""
    if record := rated_games.game_at_stake(store, game):
        return f"Starting resigns your unfinished rated game against {_opponent(record)}."
    return ""


def _opponent(record: Record) -> str:
    return str(rated_games.level_of(record)).title()
