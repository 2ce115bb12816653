"""A game's opening repertoire, and the lines by which it is drilled.

A repertoire is for a solved game whose moves are columns, so that a position and its mirror image
are one. `docs/internals/authoring.md` has the format of its file.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Self

from inarow.agent import Thought
from inarow.coach.general import coach_for
from inarow.coach.lessons import cell_pattern
from inarow.game import Game, Move, Player, State
from inarow.match import Match
from inarow.registry import load_game, shipped_kits
from inarow.score import Score

if TYPE_CHECKING:
    from inarow.coach.judgement import Judgement
    from inarow.coach.review import Review

_FILES = {spec: kit.openings for spec, kit in shipped_kits().items() if kit.openings}
OPENING_GAMES = tuple(_FILES)
"""The specs of the games that have a repertoire."""


def _boards(game: Game, state: State) -> tuple[str, str]:
    """The board as one word, and its mirror image."""
    board = game.format_board(state)
    return board, "/".join(row[::-1] for row in board.split("/"))


def position_key(game: Game, state: State) -> str:
    """The same for a position however it was reached, and for its mirror image."""
    return min(_boards(game, state))


def is_symmetric(game: Game, state: State) -> bool:
    return len(set(_boards(game, state))) == 1


@cache
def _mirror_names(spec: str) -> dict[str, str]:
    """The mirror image of each move and each cell, by their names."""
    game = load_game(spec)
    moves = list(map(game.format_move, game.moves(game.start())))
    names = dict(zip(moves, reversed(moves), strict=True))
    for row in range(game.cells // len(moves)):
        cells = [game.format_cell(column, row) for column in range(len(moves))]
        names |= zip(cells, reversed(cells), strict=True)
    return names


@dataclass(frozen=True)
class Opening:
    """A position, and the move to learn in it. Moves are spelt in the game's notation."""

    game: str
    position: str
    move: str
    why: str
    results: tuple[int, ...]
    """For each legal move, the plies to a win, or less than 0 to a loss. A draw is 0."""
    odds: float = 0.0
    """The share of a side's games in which it is likely to meet the position."""
    is_trap: bool = False

    @classmethod
    def of(cls, match: Match, thought: Thought, transposing: Collection[Move] = ()) -> Self:
        """The coach's choice. `thought` has every move's exact score, and a line to the end."""
        game = match.game
        move, why = coach_for(game).opening_move(match, thought, transposing)
        scores = map(thought.scores.__getitem__, game.moves(match.state))
        results = tuple(int(score.value) * score.plies for score in scores)
        return cls(game.spec, match.position, game.format_move(move), why, results)

    def match(self) -> Match:
        return Match(load_game(self.game), self.position)

    @cached_property
    def key(self) -> str:
        match = self.match()
        return position_key(match.game, match.state)

    @cached_property
    def side(self) -> Player:
        return self.match().turn

    def scores(self) -> dict[Move, Score]:
        match = self.match()
        results = zip(match.game.moves(match.state), self.results, strict=True)
        return {move: Score((n > 0) - (n < 0), True, abs(n)) for move, n in results}

    def mirrored(self) -> Self:
        names, match = _mirror_names(self.game), self.match()
        start = _boards(match.game, match.states[0])[1] if match.start else ""
        return replace(
            self,
            position=" ".join([start, *map(names.__getitem__, match.notation)]).strip(),
            move=names[self.move],
            why=cell_pattern(match.game).sub(lambda cell: names[cell[0]], self.why),
            results=self.results[::-1],
        )

    def to_line(self) -> str:
        results = " ".join(map(str, self.results))
        odds, kind = f"{self.odds:.5f}", "trap" if self.is_trap else "line"
        return "\t".join((self.position, self.move, kind, odds, results, self.why))

    @classmethod
    def from_line(cls, game: str, line: str) -> Self:
        position, move, kind, odds, results, why = line.split("\t")
        plies = tuple(map(int, results.split()))
        return cls(game, position, move, why, plies, float(odds), kind == "trap")


@cache
def shipped_openings(game: str) -> dict[str, Opening]:
    """By their keys, the likeliest first. Empty for a game that has no repertoire."""
    lines = _FILES[game].read_text("ascii").splitlines() if game in _FILES else []
    openings = [Opening.from_line(game, line) for line in lines]
    return {opening.key: opening for opening in openings}


class Repertoire:
    """The shipped openings, and any that the user has added."""

    def __init__(self, game: str, added: Iterable[Opening] = ()) -> None:
        self.game = load_game(game)
        own = {opening.key: opening for opening in added}
        self.openings = own | shipped_openings(game)
        """By their keys: the added ones, and then the likeliest."""

    def find(self, match: Match) -> Opening | None:
        """The opening for the match's last position, as it stands there."""
        opening = self.openings.get(position_key(self.game, match.state))
        if opening and opening.match().state != match.state:
            opening = opening.mirrored()
        return opening and replace(opening, position=match.position)

    def line_through(self, key: str, is_wanted: Callable[[str], bool]) -> list[Opening]:
        """One side's turns up to a position, and on for as long as the next one `is_wanted`.

        The line begins as early as that side has kept to the repertoire.
        """
        line = [self.openings[key]]
        match = line[0].match()
        for ply in range(len(match.moves) - 2, -1, -2):
            earlier = self.find(match.cut(ply))
            if not earlier or earlier.move != match.notation[ply]:
                break
            line.insert(0, earlier)
        while wanted := [later for later in self._after(line[-1]) if is_wanted(later.key)]:
            line.append(max(wanted, key=lambda opening: opening.odds))
        return line

    def _after(self, opening: Opening) -> Iterator[Opening]:
        match = opening.match()
        match.play(opening.move)
        for reply in self.game.moves(match.state):
            match.play(reply)
            if found := self.find(match):
                yield found
            match.undo()


def departure(review: "Review", side: Player) -> "Judgement | None":
    """The side's first move that threw away a win or a draw."""
    own = (judged for judged in review.judgements if judged.side == side)
    return next((judged for judged in own if judged.score.value < judged.best_score.value), None)
