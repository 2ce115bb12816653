"""The `Game` protocol: stateless rules over immutable, hashable states."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from types import MappingProxyType
from typing import Any, Protocol, TypeAlias

from inarow.errors import NotationError, quoted
from inarow.rung import Rung
from inarow.spec import Option, join_spec

State: TypeAlias = Any
"""A position. Each game picks its own immutable, hashable type."""
Move: TypeAlias = Any
"""A move. Each game picks its own immutable, hashable type."""


class Player(IntEnum):
    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> Player:
        return PLAYERS[1 - self]


PLAYERS = (Player.FIRST, Player.SECOND)


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is None for a draw."""

    winner: Player | None

    def __str__(self) -> str:
        return "1/2-1/2" if self.winner is None else ("1-0", "0-1")[self.winner]


WINS = (Outcome(Player.FIRST), Outcome(Player.SECOND))
DRAW = Outcome(None)


class Game(Protocol):
    """The rules of a two-player, zero-sum game of perfect information.

    Subclass it and write the five abstract methods. Everything else has a default.
    """

    name: str = ""
    """The name in the registry, which `load_game` fills in."""
    title: str = ""
    summary: str = ""
    rules: str = ""
    """How to play, in plain paragraphs."""
    sides: tuple[str, str] = ("First", "Second")
    options: tuple[Option, ...] = ()
    """Rule options. Each is a keyword of the constructor and an attribute of the game."""
    ladder: Mapping[str, Rung] = MappingProxyType({})
    """The game's own tuning of the six levels, where the general one does not suit it."""
    evaluation_scale: float = 100.0
    """The `evaluate` lead at which a side is clearly winning."""
    kernel: str = ""
    """The package of a shipped game's compiled searches."""
    cells: int = 0
    """The size of a board on which every move fills one cell. Exact scores count by it."""
    solved: bool = False
    """Whether `solver` reaches the end from every position."""
    small: bool = False
    """Whether every position can be listed in a moment, and none repeats within a game."""

    @abstractmethod
    def start(self) -> State:
        """The opening position."""

    @abstractmethod
    def turn(self, state: State) -> Player:
        """The side to move. It need not alternate."""

    @abstractmethod
    def moves(self, state: State) -> Sequence[Move]:
        """The legal moves; none exactly when the game is over."""

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """The position after a legal move. Nothing is checked."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """The result, or None while the game goes on."""

    def evaluate(self, state: State) -> float:
        """A quick guess at how far the first player leads; negative if behind."""
        return 0

    def format_move(self, move: Move) -> str:
        """The move as one word."""
        return "".join(str(move).split())

    def parse_move(self, text: str) -> Move:
        """The move that `text` spells, legal or not.

        Without this method, `Match` reads a move by comparing it with each legal move's spelling.
        """
        raise NotationError(f"{quoted(text)} is not a legal move here")

    def split_moves(self, position: str) -> list[str]:
        """The text of each move in a position."""
        return position.split()

    def why_illegal(self, state: State, move: Move) -> str:
        """The reason for refusing a move in an unfinished game."""
        return f"{self.format_move(move)} is not a legal move here"

    def explain(self, state: State, move: Move, best: Move) -> str:
        """What a bad move does that `best` does not, such as "allows a fork".

        Review gives a general reason where this is empty.
        """
        return ""

    @property
    def spec(self) -> str:
        """The text from which `load_game` makes these same rules."""
        chosen = ((option, getattr(self, option.name)) for option in self.options)
        return join_spec(self.name, {o.name: value for o, value in chosen if value != o.default})


def has_evaluation(game: Game) -> bool:
    """Whether the game has an `evaluate` of its own."""
    return type(game).evaluate is not Game.evaluate
