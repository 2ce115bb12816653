"""Games that begin from a board: in a `Position` tag, or at the start of a line of moves."""

import re

from inarow import BoardError, Game, InarowError, Match, load_game
from inarow.game import has_boards
from inarow.match import split_position
from inarow_saves.text.draft import Draft, RejectedError

_BOARD = re.compile(r"[xo.]{2,}+(?: ?/ ?[xo.]{2,}+){2,}+(?: ?: ?[\w-]+)?(?![^\s,;])", re.I)


def split_board(text: str) -> tuple[str, str]:
    """The board that a line begins with, or nothing, and the rest of the line."""
    found = _BOARD.match(text) if "/" in text else None
    return (found[0], text[found.end() :]) if found else ("", text)


def is_board(game: Game, text: str) -> bool:
    """Whether the text is meant as a board of this game, be it a possible one or not."""
    try:
        return split_position(game, text)[0] is not None
    except InarowError as error:
        return isinstance(error, BoardError)


def position_of(draft: Draft) -> tuple[int, str]:
    """The line and text of what may be the draft's board."""
    if draft.board:
        return draft.board
    line, _, value = draft.tags.get("position", (draft.line, "", ""))
    return line, value


def first_position(draft: Draft, game: Game) -> Match:
    """The match as it stands before the draft's moves."""
    line, text = position_of(draft)
    if not text or not is_board(game, text):
        if draft.board:
            raise RejectedError(line, f"{game.name} cannot begin from this board")
        return Match(game)
    try:
        return Match(game, text)
    except InarowError as error:
        raise RejectedError(line, str(error)) from None


def passes_through(match: Match, text: str) -> bool:
    """Whether the text is the board of one of the match's positions."""
    try:
        return Match(match.game, text).state in match.states
    except InarowError:
        return False


def games_for_board(draft: Draft, games: list[Game]) -> list[Game]:
    """Those of the games whose boards have the shape of the draft's; all, if it has no board."""
    line, text = position_of(draft)
    if not text or not any(is_board(game, text) for game in games):
        return games
    rows = text.count("/")
    boarded = filter(has_boards, games)
    if alike := [game for game in boarded if game.format_board(game.start()).count("/") == rows]:
        return alike
    raise RejectedError(line, "this board has the shape of no game; say which with --game")


def would_move_the_start(spec: str, value: str) -> bool:
    """Whether a `Position` tag with this value would be read as more than a plain tag."""
    try:
        game = load_game(spec)
    except InarowError:
        return False
    return is_board(game, value) and value != game.format_board(game.start())
