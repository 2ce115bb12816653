"""What a form's reader is given, a `Source`, and what it gives: a `Draft` of each game."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise, takewhile
from typing import Any, NamedTuple

from inarow import Game, InarowError
from inarow.registry import GAMES
from inarow.spec import split_spec
from inarow.wording import quoted
from inarow_saves.formats.decoding import LINE_TOO_LONG, Line, clean_lines
from inarow_saves.formats.notations import (
    GOMOKU,
    Notation,
    find_game,
    gomoku_rule,
    is_gomoku,
    split_board,
)
from inarow_saves.formats.tags import split_result
from inarow_saves.record import Annotations

MAX_GAME_LENGTH = 200_000
COMMENT = re.compile(r"\{[^{}]*\}")

_TOP = 100
"""So many lines at the top of a file show which forms it may be in."""
_MOVE_LIKE = re.compile(r"\d+\.?|[a-z]{2}|[a-z]\d{0,2}", re.IGNORECASE)
# A tag, JSON, a comment, moves run together (but not a year), or a row of marks.
_NO_TITLE = re.compile(r"[\[{]|\d{5}|(?!19|20)\d{4}|.*\b[1-7]{5,}\b|[xobry\W\d_]*$", re.IGNORECASE)


@dataclass(frozen=True)
class Rejection:
    """A game that was left out, or `count` games that were left out for one reason.

    Where the text fits more than one reading, `candidates` names the games to choose from, or else
    `formats` names the forms.
    """

    line: int
    reason: str
    move: int | None = None
    candidates: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()
    count: int = 1

    def __str__(self) -> str:
        move = f"move {self.move}: " if self.move else ""
        return f"line {self.line}: {move}{self.reason}"


class RejectedError(InarowError):
    """Ends the checking of one game. It takes the fields of a `Rejection`."""

    def __init__(self, *fields: Any) -> None:
        self.rejection = Rejection(*fields)
        super().__init__(self.rejection)


@dataclass
class Draft:
    """One game as its file tells it, before any of it is checked. Each part has its line."""

    line: int
    tags: dict[str, tuple[int, str, str]] = field(default_factory=dict)
    """By the tag's name in lower case: its line, its name as written and its value."""
    board: tuple[int, str] | None = None
    """One that stands before the moves, and not in a tag."""
    moves: list[tuple[int, str]] = field(default_factory=list)
    marks: dict[int, list[str]] = field(default_factory=dict)
    """The `(` and `)` of side lines and each `{comment`, by how many `moves` stand before them."""
    annotations: Annotations = ()
    """In place of `marks`, from a form that holds a tree."""
    clocks: list[float] = field(default_factory=list)
    """The seconds in each `%clk` comment."""
    sides: list[str] = field(default_factory=list)
    """Who is said to have made each move. Only a transcript says."""
    results: list[tuple[int, str]] = field(default_factory=list)
    winner: str = ""
    """A name or a colour, which can be made a result only once the game is known."""
    game: str | None = None
    """The game that the form itself implies."""
    form: str = ""
    """What to call the form, if not by its usual title."""
    notation: Notation | None = None
    """How the moves are spelt, if the form itself says."""
    one_move_each: bool = False
    """Whether the form has no room for two moves in one piece of `moves`."""
    is_bracketed: bool = False
    """Whether the moves are a program's, as in brackets, and so may be counted from 0 or 1."""
    ends_in_result: bool = False
    """Whether the last of the `results` stood among the moves."""
    may_end_early: bool = False
    """Whether the form records a resignation or an agreed draw by its result alone."""
    is_title: bool = False
    """Whether this is only a line of words between games."""
    fault: Rejection | None = None
    length: int = 0

    @classmethod
    def stray(cls, line: Line, expected: str) -> "Draft":
        """A line that is not in the form of its file."""
        reason = LINE_TOO_LONG if line.too_long else f"{quoted(line.text)} is not {expected}"
        return cls(line.number, fault=Rejection(line.number, reason), is_title=is_title(line))

    @property
    def movetext(self) -> str:
        return "\n".join(text.strip() for _, text in self.moves)

    @property
    def is_our_own(self) -> bool:
        """Whether it has the tags that every export has."""
        return self.tags.keys() >= {"game", "first", "second"}

    def tag(self, name: str) -> str:
        """A tag's value, by its name in lower case; empty if there is none."""
        return self.tags[name][2].strip() if name in self.tags else ""

    def fail(self, line: int, reason: str, move: int | None = None) -> "Draft":
        self.fault = self.fault or Rejection(line, reason, move)
        return self

    def has_room(self, line: int, text: str) -> bool:
        """Count the text towards the limit, past which the game is rejected and not held."""
        self.length += len(text) + 1
        if self.length > MAX_GAME_LENGTH:
            self.fail(line, f"a game is at most {MAX_GAME_LENGTH:,} characters long")
        return self.length <= MAX_GAME_LENGTH

    def add_moves(self, line: int, text: str) -> None:
        if text.strip() and self.has_room(line, text):
            self.moves.append((line, text))

    def add_mark(self, line: int, mark: str) -> None:
        if self.has_room(line, mark):
            self.marks.setdefault(len(self.moves), []).append(mark)

    def add_tag(self, line: int, name: str, value: str) -> None:
        if self.has_room(line, name + value):
            self.tags[name.lower()] = line, name, value


def is_title(line: Line) -> bool:
    """Whether the line is words, and not a game."""
    text = COMMENT.sub(" ", split_board(line.text)[1]).partition("{")[0]
    if _NO_TITLE.match(line.text) or not re.search(r"[^\W\d]{3}", split_result(text)[0]):
        return False
    words = re.findall(r"[^\s,;]+", text)
    if len(words) > 9 and words[-1].lower() in ("result", "class", "outcome", "label", "value"):
        return True  # The header of a UCI data set.
    return sum(bool(_MOVE_LIKE.fullmatch(word)) for word in words) <= len(words) * 2 / 3 - 0.1


@dataclass
class Source:
    """A text, and what its reader has been told of it."""

    text: str
    game: Game | None = None
    """For the games that name none."""
    form: str = ""
    notation: Notation | None = None
    are_openings: bool = False
    """Whether each line is a position, however short."""
    follows_zero: bool = False
    """Whether another part of the same input holds a list with a 0."""
    start: int = 1
    """The number of the first line."""

    def lines(self) -> Iterator[Line]:
        return clean_lines(self.text, self.start)

    @cached_property
    def top(self) -> list[Line]:
        return list(islice((line for line in self.lines() if not line.is_filler), _TOP))

    @cached_property
    def titles(self) -> list[Line]:
        return list(takewhile(is_title, self.top))

    @property
    def head(self) -> list[Line]:
        """The first lines below the titles."""
        return self.top[len(self.titles) :]

    def body(self, fillers: bool = False) -> Iterator[Line]:
        """All the lines below the titles."""
        last = self.titles[-1].number if self.titles else 0
        return (x for x in self.lines() if x.number > last and (fillers or not x.is_filler))

    def part(self, lines: list[Line], game: Game | None) -> "Source":
        """Some of the lines, as a text of their own."""
        rest = ("\n" * (b.number - a.number) + b.raw for a, b in pairwise(lines))
        return replace(self, text=lines[0].raw + "".join(rest), game=game, start=lines[0].number)

    def named_game(self, draft: Draft) -> Game | None:
        """The rules, if a tag, the user or the form names them. A bad name fails the draft."""
        game, spec = self.game, draft.tag("game") or draft.game
        # In our own records the rule is part of the game, so a `Rule` tag is only a tag.
        rule = "" if draft.is_our_own else gomoku_rule(draft.tag("rule") or draft.tag("rules"))
        try:
            if spec and (draft.tag("game") or not game or game.name != spec):
                game = find_game(spec)
            if game is None:
                is_renju = rule == "renju" and GAMES.is_ours(GOMOKU)
                return find_game(f"{GOMOKU}:rule=renju") if is_renju else None
            if rule and is_gomoku(game) and "rule=" not in game.spec:
                return find_game(f"{GOMOKU}:rule={rule},{split_spec(game.spec)[1]}".rstrip(","))
        except InarowError as error:
            draft.fail(draft.tags["game"][0] if "game" in draft.tags else draft.line, str(error))
            return None
        return game


class Form(NamedTuple):
    name: str
    """For `--format`."""
    title: str
    claims: Callable[[Source], object]
    """Whether the text begins as this form does."""
    read: Callable[[Source], Iterator[Draft]]
    """Gives a draft for every game, row or stray line of the text, so that none goes missing."""
    is_bare: bool = False
    """Whether nothing in the text declares the form, so that it has to fit nearly every line."""


def a_line_each(name: str, title: str, parse: Callable[[Source, Line], Draft | None]) -> Form:
    """A bare form with a game a line. `parse` gives None for a line that is not in the form."""

    def begins(source: Source) -> bool:
        return any(parse(source, line) for line in source.head[:2])

    def read(source: Source) -> Iterator[Draft]:
        return (parse(source, line) or Draft.stray(line, title) for line in source.body())

    return Form(name, title, begins, read, is_bare=True)
