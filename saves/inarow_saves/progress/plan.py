"""The day's plan of study, and how much of it is done."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import Enum, auto

import msgspec

from inarow.coach.lessons import all_lessons
from inarow.coach.openings import OPENING_GAMES
from inarow.coach.puzzles import PUZZLE_GAMES, theme_counts
from inarow.coach.remark import Motif
from inarow.registry import DEFAULT_GAME, LEVELS
from inarow_saves.lessons import load_progress, next_lesson
from inarow_saves.mistakes import due_mistakes, first_usable
from inarow_saves.openings import OpeningStudy
from inarow_saves.progress.report import load_report
from inarow_saves.puzzles import Mode, attempts
from inarow_saves.schedule import Deck, load_cards
from inarow_saves.store import Store

PUZZLES, MOST_MISTAKES, MOST_OPENINGS, NEW_OPENINGS = 3, 5, 12, 4
"""Together with a lesson and a game, they take about ten minutes."""
_PLAN = "plan"
_RECENT_GAMES = 20


class Task(Enum):
    MISTAKES = auto()
    OPENINGS = auto()
    PUZZLES = auto()
    LESSON = auto()
    GAME = auto()


class Plan(msgspec.Struct, frozen=True):
    """What to study. It is chosen once a day, so that it does not shift while it is being done."""

    day: date
    game: str
    theme: Motif
    is_weakest: bool
    """Whether the theme comes from the owner's mistakes."""
    lesson: str | None
    level: str


@dataclass(frozen=True)
class Step:
    task: Task
    done: int
    left: int
    new: int = 0
    """How many of the openings that are left may be new ones."""


def todays_plan(store: Store, today: date, game: str = "") -> Plan:
    """The one that was made today, or else a new one: for `game`, or the one played last."""
    stored = None
    with suppress(msgspec.ValidationError):
        stored = msgspec.convert(store.setting(_PLAN), Plan)
    if stored and _is_sound(stored) and stored.day == today and game in ("", stored.game):
        return stored
    last = store.last_played()
    games = (game, last and last.game, stored and stored.game, DEFAULT_GAME)
    plan = _new_plan(store, today, next(str(game) for game in games if game in PUZZLE_GAMES))
    store.set_setting(_PLAN, msgspec.to_builtins(plan))
    return plan


def _is_sound(plan: Plan) -> bool:
    lessons = (None, *(lesson.id for lesson in all_lessons()))
    return plan.theme in theme_counts(plan.game) and plan.level in LEVELS and plan.lesson in lessons


def _new_plan(store: Store, today: date, game: str) -> Plan:
    report, themes = load_report(store, game), list(theme_counts(game))
    weakest = [Motif(name) for name, _ in (+report.motifs).most_common() if name in themes]
    theme = weakest[0] if weakest else themes[today.toordinal() % len(themes)]
    lesson = next_lesson(load_progress(store), game)
    return Plan(today, game, theme, bool(weakest), lesson.id if lesson else None, report.next_level)


def steps_of(store: Store, plan: Plan) -> list[Step]:
    """What the store shows to be done on the plan's day. A task with nothing to do is left out."""
    game, day = plan.game, plan.day
    tried = Counter(a.mode for a in attempts(store, game, day) if a.solved is not None)
    mistakes = sum(first_usable([m]) is not None for m in due_mistakes(store, game, day)[:20])
    steps = [_step(Task.MISTAKES, tried[Mode.MISTAKES], mistakes, MOST_MISTAKES)]
    if game in OPENING_GAMES:
        study, cards = OpeningStudy(store, game, day), load_cards(store, Deck.OPENINGS, game)
        new = max(0, min(study.new_left, NEW_OPENINGS - sum(c.begun == str(day) for c in cards)))
        done = sum(card.reviewed == str(day) for card in cards)
        step = _step(Task.OPENINGS, done, len(study.due()) + new, MOST_OPENINGS)
        steps.append(replace(step, new=new))
    steps.append(_step(Task.PUZZLES, tried[Mode.THEME], PUZZLES, PUZZLES))
    if plan.lesson:
        finished = (progress.finished for progress in load_progress(store).values())
        steps.append(_step(Task.LESSON, sum(_is_on(when, day) for when in finished), 1, 1))
    games = (r for r in store.games(_RECENT_GAMES) if r.game == game and r.owner is not None)
    steps.append(_step(Task.GAME, sum(r.finished and _is_on(r.date, day) for r in games), 1, 1))
    return [step for step in steps if step.done or step.left]


def _step(task: Task, done: int, waiting: int, most: int) -> Step:
    return Step(task, min(done, most), max(0, min(waiting, most - done)))


def _is_on(when: str | None, day: date) -> bool:
    """Whether a moment falls on the day, by the local calendar."""
    try:
        return datetime.fromisoformat(when or "").astimezone().date() == day
    except (ValueError, OverflowError, OSError):
        return False
