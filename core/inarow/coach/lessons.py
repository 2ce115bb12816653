"""The lessons, from each game's TOML file. `docs/internals/authoring.md` gives the format."""

import re
from functools import cache

import msgspec

from inarow.coach.remark import Motif
from inarow.coach.verdict import Grade
from inarow.game import Game
from inarow.match import Match
from inarow.registry import load_game, shipped_kits


class Response(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the coach says to some moves, and the line that is then played on the board."""

    text: str
    moves: str = ""
    """Empty for all those that no other response has."""
    line: str = ""
    facts: tuple[str, ...] = ()


class LessonStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One move to find. `goal` and `facts` state for the tests what the words claim.

    A step with no responses is a drill: a won position, to be played out against the engine.
    """

    position: str
    text: str
    task: str
    hint: str
    right: tuple[Response, ...] = ()
    slower: tuple[Response, ...] = ()
    wrong: tuple[Response, ...] = ()
    key: str = ""
    """In a drill, a first move that wins, for the hint."""
    goal: str = ""
    facts: tuple[str, ...] = ()

    def response_to(self, move: str) -> tuple[Grade, Response]:
        groups = {Grade.RIGHT: self.right, Grade.SLOWER: self.slower, Grade.WRONG: self.wrong}
        responses = {
            listed: (grade, response)
            for grade, group in groups.items()
            for response in group
            for listed in response.moves.split() or [""]
        }
        return responses.get(move) or responses[""]


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    summary: str
    steps: tuple[LessonStep, ...]
    theme: Motif | None = None
    """The theme of the puzzles that practise it."""
    game: str = ""
    """The rules, by default those of the game whose file the lesson is in."""
    course: str = ""
    """That game's name. This and `heading` come from the file."""
    heading: str = ""

    @property
    def id(self) -> str:
        """The key under which its progress is stored."""
        return f"{self.course}/{self.name}"

    def match(self, step: int) -> Match:
        return Match(load_game(self.game), self.steps[step].position)


class _File(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    lessons: list[Lesson]


@cache
def all_lessons() -> tuple[Lesson, ...]:
    """In the order in which they are taught."""
    lessons = []
    for game, kit in shipped_kits().items():
        if kit.lessons is None:
            continue
        file = msgspec.toml.decode(kit.lessons.read_bytes(), type=_File)
        for lesson in file.lessons:
            place = {"game": lesson.game or game, "course": game, "heading": file.title}
            lessons.append(msgspec.structs.replace(lesson, **place))
    return tuple(lessons)


def lesson_by_id(id: str) -> Lesson:
    return next(lesson for lesson in all_lessons() if lesson.id == id)


def cell_pattern(game: Game) -> re.Pattern[str]:
    """Finds the cells that a text names. A game with lessons has a `grid`."""
    return _cell_pattern(game.spec)


@cache
def _cell_pattern(spec: str) -> re.Pattern[str]:
    game = load_game(spec)
    grid = game.grid(game.start())
    assert grid is not None
    rows = enumerate(reversed(grid.rows))
    names = (game.format_cell(column, row) for row, cells in rows for column in range(len(cells)))
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
