"""The archive as members read it: a profile, and the record of a finished game."""

import math

from inarow.rating import Rating
from inarow_saves import format_record
from inarow_saves.club import games
from inarow_saves.club.games import ClubGame, GameSummary
from inarow_saves.database import Database
from inarow_saves.selection import RESULT_WORDS
from inarow_server.limits import RequestRefusedError
from inarow_tui.lobby.messages import PastGame, ProfileView

PAGE = 50
_RATINGS = "SELECT game, value, deviation, games FROM ratings WHERE account = ? ORDER BY games DESC"
_SCORE = "SELECT total(won), total(drawn), total(lost) FROM scores WHERE account = ?"


def profile(
    database: Database, account: str, name: str, reader: str, before: float | None
) -> ProfileView:
    """It reads one account's rows by their indexes, so a large archive makes it no slower."""
    ratings = database.read(_RATINGS, [account])
    found = games.games_of(database, account, reader, PAGE + 1, before or math.inf)
    return ProfileView(
        name,
        tuple((game, str(Rating(*rating)), count) for game, *rating, count in ratings),
        _score(database, _SCORE, [account]),
        _score(database, f"{_SCORE} AND opponent = ?", [account, reader]),
        tuple(_past_game(game, account) for game in found[:PAGE]),
        len(found) > PAGE,
    )


def _score(database: Database, query: str, accounts: list[str]) -> tuple[int, int, int]:
    won, drawn, lost = map(int, next(iter(list(database.read(query, accounts))), (0, 0, 0)))
    return won, drawn, lost


def _past_game(game: GameSummary, account: str) -> PastGame:
    side = int(game.first_account != account)
    result = (
        RESULT_WORDS[game.result][side] if game.result in RESULT_WORDS and not game.void else "void"
    )
    return PastGame(game.id, game.ended, game.game, game.first if side else game.second, result)


def record_text(database: Database, id: str, reader: str) -> str:
    game = games.find_game(database, id)
    if not (game and game.record.finished) or (game.private and reader not in game.accounts):
        raise RequestRefusedError("That game cannot be opened.")
    return format_game(game)


def format_game(game: ClubGame) -> str:
    return format_record(games.as_void(game.record) if game.voided else game.record)
