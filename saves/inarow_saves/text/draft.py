"""A game as a file tells it, before any of it is checked."""

from dataclasses import dataclass, field

from inarow import InarowError

MAX_GAME_LENGTH = 200_000


@dataclass(frozen=True)
class Rejection:
    """A game that was left out. `candidates` names the games that its moves fit equally."""

    line: int
    reason: str
    move: int | None = None
    candidates: tuple[str, ...] = ()

    def __str__(self) -> str:
        move = f"move {self.move}: " if self.move else ""
        return f"line {self.line}: {move}{self.reason}"


class RejectedError(InarowError):
    """Ends the checking of one game."""

    def __init__(
        self, line: int, reason: str, move: int | None = None, candidates: tuple[str, ...] = ()
    ) -> None:
        self.rejection = Rejection(line, reason, move, candidates)
        super().__init__(self.rejection)


@dataclass
class Draft:
    """The parts of one game, each with the number of its line."""

    line: int
    tags: dict[str, tuple[int, str, str]] = field(default_factory=dict)
    """By the tag's name in lower case: its line, its name as written and its value."""
    moves: list[tuple[int, str]] = field(default_factory=list)
    results: list[tuple[int, str]] = field(default_factory=list)
    sides: list[str] = field(default_factory=list)
    """Who is said to have made each move. Only a transcript says."""
    board: tuple[int, str] | None = None
    """One that stands before the moves, and not in a tag."""
    clocks: list[float] = field(default_factory=list)
    """The seconds in each `%clk` comment."""
    game: str | None = None
    """The game that the format itself implies."""
    fault: Rejection | None = None
    length: int = 0

    def fail(self, line: int, reason: str) -> None:
        self.fault = self.fault or Rejection(line, reason)

    def has_room(self, line: int, text: str) -> bool:
        """Count the text towards the limit, past which the game is rejected and not held."""
        self.length += len(text) + 1
        if self.length > MAX_GAME_LENGTH:
            self.fail(line, f"a game is at most {MAX_GAME_LENGTH:,} characters long")
        return self.length <= MAX_GAME_LENGTH

    def add_moves(self, line: int, text: str) -> None:
        if text.strip() and self.has_room(line, text):
            self.moves.append((line, text))

    def add_clocks(self, clocks: list[float]) -> None:
        if len(self.clocks) < MAX_GAME_LENGTH:
            self.clocks += clocks

    def add_tag(self, line: int, name: str, value: str) -> None:
        if self.has_room(line, name + value):
            self.tags[name.lower()] = line, name, value
