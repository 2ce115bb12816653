"""A stored game in words: its title, its date, its time and its end."""

from functools import lru_cache

from inarow import InarowError, Termination, load_game
from inarow_saves import Record, clean_name
from inarow_tui.players.seats import ENDINGS

_ENDINGS = ENDINGS | {
    Termination.RULES: "on the board",
    Termination.TIME: "on time",
    Termination.MOVE_LIMIT: "at the move limit",
}


@lru_cache(maxsize=64)
def game_title(spec: str) -> str:
    """What a game is called, or its bare spec if its plug-in is gone."""
    try:
        game = load_game(spec)
    except InarowError:
        return clean_name(spec)
    return game.title or game.name


def day(record: Record) -> str:
    return clean_name(record.date)[:10] or "undated"


def time_taken(record: Record) -> str:
    """How long the moves took, such as 4:07. Empty unless every move was timed."""
    if len(record.times) < len(record.moves) or not any(record.times):
        return ""
    minutes, seconds = divmod(round(sum(record.times) + record.used), 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 48:
        return f"{hours // 24} days"
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def how_it_ended(record: Record) -> str:
    """The words that follow the result."""
    if not record.finished:
        return "waiting to be resumed"
    return _ENDINGS[record.ended_by] if record.ended_by else clean_name(record.termination)
