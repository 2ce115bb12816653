"""What a stored game and its date are called."""

from functools import lru_cache

from inarow import InarowError, load_game
from inarow_saves import Record, clean_name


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
