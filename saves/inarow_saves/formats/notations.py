"""The ways in which people and programs spell a game's name, a board and a move."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from inarow import BoardError, Game, InarowError, Match, NotationError, game_names, load_game
from inarow.game import Move, has_boards
from inarow.games.lines.rules import LineGame
from inarow.games.ultimate.notation import grid_and_cell
from inarow.match import split_position
from inarow.registry import GAMES
from inarow.spec import split_spec
from inarow.wording import quoted

CONNECT4, TICTACTOE, ULTIMATE, GOMOKU = "connect4", "tictactoe", "ultimate", "gomoku"

_RULES = {
    "renju": r"renju|^rif$|soosyrv|taraguchi|yamaguchi|sakata|tarannikov",
    "freestyle": "free",
    "standard": "standard|exact",
}
_BOARD = re.compile(r"[xo.]{2,}+(?: ?/ ?[xo.]{2,}+){2,}+(?: ?: ?[\w-]+)?(?![^\s,;])", re.I)


def squash(text: str) -> str:
    """The letters and digits alone, so that `Connect 4` is `connect4`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).lower())


@lru_cache(64)
def find_game(spec: str) -> Game:
    """The rules for a spec, in which the game may go by its title."""
    name, options = split_spec(spec)
    # A name comes before a title, which two games may share.
    if GAMES.is_ours(name) or name in game_names():
        return load_game(spec)
    for known in game_names():
        game = load_game(known)
        if squash(name) in map(squash, (known, game.title or known, *game.other_titles)):
            return load_game(f"{known}:{options}")
    return load_game(spec)


def gomoku_rule(words: str) -> str:
    """The rule that a file's words for it stand for, if any. Some name only a Renju opening."""
    return next((rule for rule, names in _RULES.items() if re.search(names, words, re.I)), "")


def every_game() -> list[Game]:
    return [find_game(name) for name in game_names()]


def is_ours(game: Game) -> bool:
    """A plug-in's moves may be spelt in any way, so they are read only as it spells them."""
    return GAMES.is_ours(game.name)


def is_ultimate(game: Game) -> bool:
    return game.name == ULTIMATE


def is_gomoku(game: Game | None) -> bool:
    """Whether it is our Gomoku, and not a plug-in of that name."""
    return game is not None and game.name == GOMOKU and is_ours(game)


def has_rows(game: Game) -> bool:
    """Whether a move is a cell, which has a row, and not a whole column."""
    return is_ours(game) and game.name != CONNECT4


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


def shape_of(game: Game) -> tuple[int, int]:
    """The columns and rows of the game's board; none if it has no boards."""
    if is_ours(game):
        return (game.width, game.height) if isinstance(game, LineGame) else (9, 9)
    return shape_of_board(game.format_board(game.start())) if has_boards(game) else (0, 0)


def shape_of_board(word: str) -> tuple[int, int]:
    rows = "".join(word.partition(":")[0].split()).split("/")
    return len(rows[0]), len(rows)


def join_rows(marks: str, width: int) -> str:
    """The board that has these marks, in reading order."""
    return "/".join(marks[start : start + width] for start in range(0, len(marks), width))


def has_long_actions(game: Game) -> bool:
    """Whether a cell's number may have more than one digit."""
    return has_rows(game) and not is_ultimate(game) and game.cells > 10


class Notation(NamedTuple):
    name: str
    """For `--format`."""
    title: str
    """Follows the form's own title."""
    suits: Callable[[Game], bool]
    split: Callable[[Game, str], Sequence[str]]
    """The moves, or the parts of moves, in a word."""
    move: Callable[[Match, list[str]], Move | str | None]
    """The move that the parts spell, or None if it takes more."""


def _number(text: str, what: str, low: int, high: int) -> int:
    if not re.fullmatch("[0-9]{1,4}", text) or not low <= int(text) <= high:
        raise NotationError(f"{quoted(text)} is not {what}, counted from {low} to {high}")
    return int(text)


def _own_move(match: Match, parts: list[str]) -> str | None:
    return None if is_ultimate(match.game) and len(parts) == 1 else ",".join(parts)


def _digits(game: Game, word: str) -> Sequence[str]:
    """Digits may run together, wherever no number needs two."""
    return [word] if has_long_actions(game) else re.findall(r"\d|\D+", word)


def _action(match: Match, parts: list[str]) -> int | None:
    """A column or a cell. In Ultimate a cell, after its grid wherever that is a free choice."""
    game = match.game
    if game.name == CONNECT4:
        return _number(parts[0], "a column", 0, shape_of(game)[0] - 1)
    if not is_ultimate(game):
        return _number(parts[0], "a cell", 0, game.cells - 1)
    numbers = [_number(part, "a grid or cell", 0, 8) for part in parts]
    if (grid := forced_grid(match)) is not None:
        numbers.insert(0, grid)
    return 9 * numbers[0] + numbers[1] if len(numbers) == 2 else None


def forced_grid(match: Match) -> int | None:
    """The grid that the last move of an Ultimate game points to, unless that is closed."""
    grids = {move // 9 for move in match.game.moves(match.state)} or {0}
    if len(grids) > 1:
        return None
    grid: int = grids.pop()
    # OpenSpiel asks for a choice even where only one grid is left.
    return grid if match.outcome or not match.moves or match.moves[-1] % 9 == grid else None


def _grid_and_cell(match: Match, parts: list[str]) -> int | None:
    numbers = [_number(part, "a grid or cell", 1, 9) - 1 for part in parts]
    return 9 * numbers[0] + numbers[1] if len(numbers) == 2 else None


def _row_and_column(match: Match, parts: list[str]) -> int | None:
    width, height = shape_of(match.game)
    row = _number(parts[0], "a row", 0, height - 1)
    if len(parts) == 1:
        return None
    column = _number(parts[1], "a column", 0, width - 1)
    if not is_ultimate(match.game):
        return row * width + column
    grid, cell = grid_and_cell(column, height - 1 - row)
    return 9 * grid + cell


OWN = Notation("one-based", "", lambda _: True, lambda g, word: g.split_moves(word), _own_move)
ZERO_BASED = Notation("zero-based", "counted from 0", is_ours, _digits, _action)
OPENSPIEL = ZERO_BASED._replace(name="openspiel", title="as OpenSpiel's actions")
GRID_CELL = Notation("grid-cell", "by grid and cell", is_ultimate, _digits, _grid_and_cell)
ROW_COL = Notation("row-col", "by row and column from 0", has_rows, _digits, _row_and_column)
NOTATIONS = {n.name: n for n in (OWN, ZERO_BASED, OPENSPIEL, GRID_CELL, ROW_COL)}
