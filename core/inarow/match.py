"""A game in progress, with every move checked and every position kept; and its mirror images."""

import copy
import re
from collections.abc import Sequence
from functools import lru_cache, partial, reduce
from typing import Self

from inarow.errors import BoardError, IllegalMoveError, NotationError
from inarow.game import Game, Move, Outcome, Player, State, as_game, has_boards, side_name

MAX_POSITION_LENGTH = 100_000

_SPACED_BOARD = re.compile(r"(?:[^\s/:]*+\s*+[/:]\s*+)++[^\s/:]*+")
"""A board typed with spaces round its `/` and `:`."""


def split_position(game: Game, position: str) -> tuple[State | None, str]:
    """The board that a position begins with, if it does, and the text of the moves that follow.

    A board that is misspelt or impossible raises `BoardError`.
    """
    if len(position) > MAX_POSITION_LENGTH:
        raise NotationError(f"a position is at most {MAX_POSITION_LENGTH:,} characters long")
    text = position.strip()
    if not text or not has_boards(game):
        return None, position
    word = text.split(maxsplit=1)[0]
    spaced = _SPACED_BOARD.match(text)
    try:
        if (board := game.parse_board(word)) is not None:
            return board, text.removeprefix(word)
    except BoardError:
        if not spaced:
            raise
    if spaced and (board := game.parse_board("".join(spaced[0].split()))) is not None:
        return board, text[spaced.end() :]
    return None, position


class Match:
    """The moves of one game, starting with those of `position`, which may begin with a board."""

    def __init__(self, game: Game, position: str = "") -> None:
        self.game = game = as_game(game)
        board, moves = split_position(game, position)
        self._moves: list[Move] = []
        self._states: list[State] = [game.start() if board is None else board]
        self._start = "" if board is None or board == game.start() else game.format_board(board)
        for number, text in enumerate(game.split_moves(moves), 1):
            try:
                self.play(text)
            except (NotationError, IllegalMoveError) as error:
                raise type(error)(f"move {number}: {error}") from None

    def __repr__(self) -> str:
        return f"Match({self.game!r}, {self.position!r})"

    def __str__(self) -> str:
        """The board, if the game draws one, and whose move it is or how the game ended."""
        outcome, name = self.outcome, partial(side_name, self.game, self.state)
        if outcome is None:
            status = f"{name(self.turn)} to move"
        else:
            status = "Drawn" if outcome.winner is None else f"{name(outcome.winner)} wins"
        board = self.game.describe(self.state) or self.position
        return f"{board}\n{status}" if board else status

    @property
    def start(self) -> str:
        """The board from which the match began, as one word; empty for the usual start."""
        return self._start

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def states(self) -> Sequence[State]:
        """Every position so far: `states[n]` stands after `n` moves."""
        return tuple(self._states)

    @property
    def moves(self) -> Sequence[Move]:
        """The moves played so far."""
        return tuple(self._moves)

    @property
    def last_move(self) -> Move | None:
        return self._moves[-1] if self._moves else None

    @property
    def stones(self) -> int:
        """The moves so far and those behind the starting board, where each move adds a stone."""
        before = self.game.count_stones(self._states[0]) if self.start else 0
        return before + len(self._moves)

    @property
    def turn(self) -> Player:
        return self.game.turn(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    @property
    def notation(self) -> tuple[str, ...]:
        """Each move as text."""
        return tuple(map(self.game.format_move, self._moves))

    @property
    def position(self) -> str:
        """The board at the start, unless it is the usual one, and the moves, between spaces."""
        return " ".join((self.start, *self.notation)).lstrip()

    def copy(self) -> Self:
        return self.cut(len(self._moves))

    def cut(self, plies: int) -> Self:
        """A new match with the same start and the first `plies` moves, counted as in a slice."""
        match = copy.copy(self)
        match._moves = self._moves[:plies]
        match._states = self._states[: len(match._moves) + 1]
        return match

    def play(self, move: Move | str) -> Move:
        """Play a move, given as itself or in notation, and return it."""
        legal = self.game.moves(self.state)
        if isinstance(move, str) and move not in legal:
            move = read_move(self.game, self.state, move)
        if not legal:
            raise IllegalMoveError("the game is over")
        if move not in legal:
            raise IllegalMoveError(self.game.why_illegal(self.state, move))
        move = legal[legal.index(move)]
        self._states.append(self.game.play(self.state, move))
        self._moves.append(move)
        return move

    def undo(self) -> Move:
        """Take back the last move and return it."""
        if not self._moves:
            raise IllegalMoveError("there is no move to take back")
        self._states.pop()
        return self._moves.pop()


def read_move(game: Game, state: State, text: str) -> Move:
    """The move that `text` spells there, even in a game that has no `parse_move`."""
    try:
        return game.parse_move_at(state, text)
    except NotationError:
        wanted = "".join(text.split())
        spelt = {game.format_move(move): move for move in game.moves(state)}
        folded = {word.casefold(): move for word, move in spelt.items()}
        if wanted in spelt:
            return spelt[wanted]
        if wanted.casefold() in folded:
            return folded[wanted.casefold()]
        raise


_Rows = tuple[tuple[Move, ...], ...]


def images(match: Match) -> frozenset[State]:
    """The last position and its images. A match from a board has only the first."""
    game = match.game
    if match.start or not game.kit.symmetric or (grid := game.grid(game.start())) is None:
        return frozenset([match.state])
    rows = tuple(tuple(cell.move for cell in row if cell) for row in grid.rows)
    lines = ([image.get(move, move) for move in match.moves] for image in _symmetries(rows))
    return frozenset(reduce(game.play, line, game.start()) for line in lines)


@lru_cache(maxsize=16)
def _symmetries(rows: _Rows) -> list[dict[Move, Move]]:
    """For each way of turning a board onto itself, what becomes of the move of each cell."""
    found = []
    for board in rows, tuple(zip(*rows, strict=True)):
        for upright in (board, board[::-1]) if len(board) == len(rows) else ():
            for image in upright, tuple(row[::-1] for row in upright):
                pairs = set(zip(sum(rows, ()), sum(image, ()), strict=True))
                # With gravity a move is a whole column, which no quarter turn leaves as one.
                if len(pairs) == len(moves := dict(pairs)):
                    found.append(moves)
    return found
