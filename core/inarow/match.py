"""A game in progress: every move checked, every position kept."""

from collections.abc import Sequence

from inarow.adapter import as_game
from inarow.errors import IllegalMoveError, NotationError
from inarow.game import Game, Move, Outcome, Player, State

MAX_POSITION_LENGTH = 100_000


class Match:
    """The moves of one game, starting with those of `position`."""

    def __init__(self, game: Game, position: str = "") -> None:
        self.game = game = as_game(game)
        self._moves: list[Move] = []
        self._states: list[State] = [game.start()]
        if len(position) > MAX_POSITION_LENGTH:
            raise NotationError(f"a position is at most {MAX_POSITION_LENGTH:,} characters long")
        for number, text in enumerate(game.split_moves(position), 1):
            try:
                self.play(text)
            except (NotationError, IllegalMoveError) as error:
                raise type(error)(f"move {number}: {error}") from None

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
        """The moves in notation, separated by spaces."""
        return " ".join(self.notation)

    def play(self, move: Move | str) -> Move:
        """Play a move, given as itself or in notation, and return it."""
        legal = self.game.moves(self.state)
        if isinstance(move, str) and move not in legal:
            move = self._read(move, legal)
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

    def _read(self, text: str, legal: Sequence[Move]) -> Move:
        try:
            return self.game.parse_move(text)
        except NotationError:
            wanted = "".join(text.split())
            spelt = {self.game.format_move(move): move for move in legal}
            folded = {word.casefold(): move for word, move in spelt.items()}
            if wanted in spelt:
                return spelt[wanted]
            if wanted.casefold() in folded:
                return folded[wanted.casefold()]
            raise
