"""The lessons, as read from the TOML file of each game. docs/authoring.md gives the format."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache
from importlib.resources import files

import msgspec

from inarow import Game, Match, load_game
from inarow.analysis.remark import Motif
from inarow_saves.lessons import LessonProgress

GAMES = ("connect4", "ultimate", "tictactoe")
_CELL_NAMES = {"connect4": "[a-g][1-6]", "ultimate": "[TMB][LMR],[TMB][LMR]", "tictactoe": "[1-9]"}


class Verdict(Enum):
    RIGHT = auto()
    SLOWER = auto()
    """It wins too, but not by the idea of the lesson."""
    WRONG = auto()


class Answer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the coach says to some moves, and the line that is then played on the board."""

    text: str
    moves: str = ""
    """Empty for all those that no other answer has."""
    line: str = ""
    facts: tuple[str, ...] = ()


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One move to find. `goal` and `facts` state for the tests what the words claim."""

    position: str
    text: str
    task: str
    hint: str
    right: tuple[Answer, ...]
    slower: tuple[Answer, ...] = ()
    wrong: tuple[Answer, ...] = ()
    goal: str = ""
    facts: tuple[str, ...] = ()

    def answer_to(self, move: str) -> tuple[Verdict, Answer]:
        groups = {Verdict.RIGHT: self.right, Verdict.SLOWER: self.slower, Verdict.WRONG: self.wrong}
        answers = {
            listed: (verdict, answer)
            for verdict, group in groups.items()
            for answer in group
            for listed in answer.moves.split() or [""]
        }
        return answers.get(move) or answers[""]


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    summary: str
    steps: tuple[Step, ...]
    theme: Motif | None = None
    """That of the puzzles to go on with."""
    game: str = ""
    """This and `heading` come from the file that the lesson is in."""
    heading: str = ""

    @property
    def id(self) -> str:
        """What its progress is kept under."""
        return f"{self.game}/{self.name}"

    def match(self, step: int) -> Match:
        return Match(load_game(self.game), self.steps[step].position)


class _File(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    lessons: list[Lesson]


@cache
def all_lessons() -> tuple[Lesson, ...]:
    """In the order in which they are taught."""
    lessons = []
    for game in GAMES:
        data = files(__package__).joinpath(f"{game}.toml").read_bytes()
        file = msgspec.toml.decode(data, type=_File)
        for lesson in file.lessons:
            lessons.append(msgspec.structs.replace(lesson, game=game, heading=file.title))
    return tuple(lessons)


def next_lesson(progress: Mapping[str, LessonProgress]) -> Lesson | None:
    """The first that is not finished, going round from the one that was finished last."""
    lessons = all_lessons()
    finished = {
        index: when
        for index, lesson in enumerate(lessons)
        if (when := progress.get(lesson.id, LessonProgress()).finished)
    }
    start = max(finished, key=lambda index: (finished[index], index), default=0)
    order = [*range(start, len(lessons)), *range(start)]
    return next((lessons[index] for index in order if index not in finished), None)


def cell_pattern(game: Game) -> re.Pattern[str]:
    """Finds the cells that a text names."""
    return re.compile(rf"\b{_CELL_NAMES[game.name]}\b")
