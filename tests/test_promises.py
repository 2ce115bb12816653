"""What has been released keeps working: names, commands, flags and stored data.

Nothing in `fixtures/` is ever changed or removed. A new name or flag adds a line to `names.txt` or
`commands.txt`, and a new version of the schema adds a store: the last one's contents, and a row for
each new table. A released manual's examples are run by `test_docs.py`, later exports and backups
are read by `saves/test_released_files.py`, and server folders are opened in `server/lobby/`.
"""

import dataclasses
import enum
import hashlib
import inspect
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from importlib import import_module
from pathlib import Path

import pytest
import typer.main

from inarow import Match, Player, Termination, TimeControl, Verdict
from inarow.learning import Rewards
from inarow.levels import first_rating, level_rating
from inarow_saves import Record, Seat, Store, format_record, import_games, read_file
from inarow_saves.annotations import annotated
from inarow_saves.brain_files import FILE_NAMES, brain_texts, read_brain
from inarow_saves.brains import brain_names, load_brain, stored_rewards
from inarow_saves.explorer import Explorer, Results
from inarow_saves.lessons import LessonProgress, load_progress
from inarow_saves.mistakes import due_mistakes
from inarow_saves.progress.rated_games import catch_up, rating_history
from inarow_saves.puzzles import Attempt, Mode, attempts, puzzle_rating
from inarow_saves.reviews import load_review
from inarow_saves.schedule import Deck, load_cards
from inarow_saves.schema import MIGRATIONS
from inarow_saves.series import Series
from inarow_saves.study_days import studied_days
from inarow_tui.cli import commands
from inarow_tui.terminal.look import Settings
from inarow_tui.ui.keys import HINT, Keymap

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
PUBLIC_MODULES = [
    "inarow",
    "inarow.arena",
    "inarow.arena.cluster",
    "inarow.arena.local",
    "inarow.arena.runner",
    "inarow.learning",
    "inarow.pettingzoo",
    "inarow_saves",
    "inarow_saves.brain_files",
    "inarow_saves.brains",
]
SCHEMA_HASHES = ["fc677a44cd10e4b4", "3072b8b5e24eaada", "f4994553ffd5fd82", "3ae5349ddfb07026"]

ADA, ZOE = Seat("Ada"), Seat("Zoë [b]")
SERIES = {"Rounds": "3", "Sides": "swap", "Standing": "0-1-0"}
GAMES = [
    Record(game, *seats, tuple(moves.split()), result, f"2026-03-0{day}T12:30:00", tags)
    for day, (game, seats, moves, result, tags) in enumerate(
        [
            ("tictactoe", (ADA, Seat("Easy", "easy")), "5 2 1 3 4 7 6", "1-0", {}),
            (
                "connect4",
                (Seat("Master", "master:time=0.1"), ADA),
                "4 5 4 5 4 5 4",
                "1-0",
                {"Event": 'The "Winter" Cup'},
            ),
            (
                "ultimate:tiebreak=boards",
                (ADA, ZOE),
                "MM,TL TL,BR BR,MM",
                "0-1",
                {"Termination": "Ada resigned"},
            ),
            ("tictactoe", (ZOE, ADA), "5 1 9 3 2 8 4 6 7", "1/2-1/2", SERIES),
            ("ultimate", (ADA, Seat("Hard", "hard")), "MM,MM MM,TR", "*", {}),
        ],
        1,
    )
]

# What a store has besides, from version 3.
RATED = Record(
    "tictactoe",
    ADA,
    Seat("Easy", "easy"),
    tuple("561923"),
    "0-1",
    "2026-03-06T12:30:00",
    {"GameId": "0123456789ab"},
    ended_by=Termination.RULES,
    owner=Player.FIRST,
    rated=True,
)
TIMED = Record(
    "connect4:width=5,height=4",
    Seat("Hard", "hard"),
    ADA,
    ("3", "2"),
    date="2026-03-07T12:30:00",
    start="...../...../...../..x..",
    control=TimeControl(180, 2),
    times=(1.5, 0.25),
    used=4.125,
    assisted=True,
    owner=Player.SECOND,
)
DAY = date(2026, 3, 8)
ATTEMPTS = [
    Attempt("a", "tictactoe", "0ff930b7", Mode.RATED, DAY, 1189, found=3, hints=1, solved=True),
    Attempt("b", "tictactoe", "0ff930b7", Mode.DAILY, DAY, found=1),
]
LESSONS = {"open-threes": LessonProgress(3, "2026-03-08T12:30:00Z"), "forks": LessonProgress(1)}

# What a store has besides, from version 4.
COPY = dataclasses.replace(TIMED, moves=("3", "2", "4"))


def pinned(name):
    """Each line's first word, and the words after it."""
    lines = (FIXTURES / name).read_text(encoding="utf-8").splitlines()
    return {first: rest for first, *rest in map(str.split, lines)}


def parameters(thing):
    """`name=` has a default, and `*name` is given only by keyword."""
    if inspect.isclass(thing) and issubclass(thing, (Exception, enum.Enum)):
        return []
    found = inspect.signature(thing).parameters.values() if callable(thing) else ()
    return [
        "*" * (p.kind is p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty)
        for p in found
        if p.name != "self" and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]


def public_names():
    """Each name in an `__all__`, and each member of its classes, with their parameters."""
    names = {}
    for module in map(import_module, PUBLIC_MODULES):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}:{name}"
            names[path] = parameters(thing)
            for base in thing.__mro__ if inspect.isclass(thing) else ():
                if base.__module__.startswith("inarow"):
                    for member in {*vars(base), *inspect.get_annotations(base)}:
                        value = getattr(thing, member, None)
                        if not member.startswith("_"):
                            method = inspect.isroutine(value)
                            names[f"{path}.{member}"] = parameters(value) if method else []
    return names


def command_lines(command=None, path="inarow"):
    """Each command with its flags, and its arguments by their places."""
    command = command or typer.main.get_command(commands())
    flags = [
        flag
        for p in command.params
        if p.param_type_name == "option"
        for flag in (*p.opts, *p.secondary_opts)
    ]
    places = sum(p.param_type_name == "argument" for p in command.params)
    lines = {path: [*(f"${n + 1}" for n in range(places)), *flags]}
    for name, inner in getattr(command, "commands", {}).items():
        lines |= command_lines(inner, f"{path}/{name}")
    return lines


def test_no_public_name_or_parameter_is_removed_renamed_or_moved():
    now = public_names()
    for name, promised in pinned("names.txt").items():
        assert name in now
        kept, added = now[name][: len(promised)], now[name][len(promised) :]
        assert kept == promised, name
        assert all(parameter.endswith("=") for parameter in added), name


def test_every_public_name_is_pinned():
    exported = {name for name in public_names() if "." not in name.partition(":")[2]}
    assert exported - pinned("names.txt").keys() == set()


def test_every_public_name_is_in_the_manual():
    pages = (page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md"))
    code = " ".join(span for text in pages for span in re.findall(r"(?s)```.*?```|`[^`]+`", text))
    exported = {name for module in PUBLIC_MODULES for name in import_module(module).__all__}
    assert exported - set(re.findall(r"\w+", code)) == set()


def test_the_commands_and_their_flags_are_those_pinned():
    def unordered(lines):
        return {name: set(words) for name, words in lines.items()}

    assert unordered(command_lines()) == unordered(pinned("commands.txt"))


def unnumbered(records):
    return [dataclasses.replace(record, id=None, revision=0) for record in records]


def check_whole(store, version):
    games = store.games()[::-1]
    stored = GAMES + [RATED, TIMED] * (version >= 3) + [COPY] * (version >= 4)
    assert unnumbered(games) == stored
    assert [store.get(number + 1) for number in range(len(stored))] == games
    assert store.unfinished() == store.last_played() == games[-1]
    assert games[2].termination == "Ada resigned"
    assert Series.after(games[3]) == Series(3, "swap", (0, 1), 1)
    assert Settings.recall(store) == Settings(theme="light", numpad=True)
    assert stored_rewards(store) == Rewards(4, 2, -2)
    review = load_review(store, games[0])
    assert (review.pending(), review.judgement(2).verdict) == ([], Verdict.BLUNDER)
    assert brain_names(store) == ["pupil"]
    check_brain(load_brain(store, "pupil"))
    assert [store.find(game) for game in stored] == games
    if version >= 3:
        check_version_3(store, *games[5:7])
    if version >= 4:
        assert list(store.database.read("SELECT * FROM copies")) == [(7, 7, 0), (8, 7, 0)]
        assert [card.due for card in load_cards(store, Deck.OPENINGS, "connect4")] == ["2026-03-10"]
        assert studied_days(store) == {"2026-03-08"}
    assert store.setting("rated") == (True if version >= 3 else None)
    assert store.save(GAMES[0]).id == len(stored) + 1
    assert store.problem is None


def check_version_3(store, rated, timed):
    assert (rated.owner, timed.owner) == (Player.FIRST, Player.SECOND)
    catch_up(store)
    ratings = [str(rating) for rating, _ in rating_history(store.database, "tictactoe", 9)]
    easy = level_rating("tictactoe", "easy")
    won = first_rating("tictactoe").after(easy, 1)
    assert ratings == [str(won), str(won.after(easy, 0))] == ["1559?", "1437?"]
    assert "(3. 3 {Block it.})" in format_record(annotated(store, rated))
    summaries = store.database.read("SELECT game_id, round(first_accuracy) FROM summaries")
    assert list(summaries) == [(rated.id, 50)]
    (mistake,) = due_mistakes(store, "tictactoe", DAY)
    match, thought = mistake.posed()
    assert (match.position, match.game.format_move(thought.move)) == ("5 6 1 9", "3")
    assert attempts(store, "tictactoe") == ATTEMPTS
    assert str(puzzle_rating(store, "tictactoe")) == "1099?"
    assert load_progress(store) == LESSONS
    assert Keymap.recall(store).keys(HINT) == ["z"]
    explorer = Explorer(store, match.game)
    while explorer.share_counted() < 1:
        explorer.count_more()
    (centre,) = explorer.moves(Match(match.game))
    assert (centre.move, centre.played, centre.total) == ("5", Results(1, 0, 1), Results(1, 1, 1))


def check_brain(brain):
    for name in FILE_NAMES:
        lines = (FIXTURES / "brain" / name).read_text().splitlines()
        assert sorted(brain_texts(brain)[name].splitlines()) == sorted(lines)


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1), ids="version {}".format)
def version(request):
    return request.param


@pytest.fixture
def released(version, tmp_path):
    shutil.copyfile(FIXTURES / f"store-{version}.db", tmp_path / "inarow.db")
    return tmp_path


def test_a_released_store_opens_whole(released, version):
    with Store(released) as store:
        check_whole(store, version)


def test_a_step_appended_to_the_schema_upgrades_a_released_store(released, version):
    MIGRATIONS.append(("ALTER TABLE games ADD COLUMN stars INTEGER NOT NULL DEFAULT 3",))
    try:
        with Store(released) as store:
            check_whole(store, version)
    finally:
        MIGRATIONS.pop()
    with closing(sqlite3.connect(released / "inarow.db")) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS) + 1,)
        assert connection.execute("SELECT DISTINCT stars FROM games").fetchall() == [(3,)]


def test_the_newest_store_has_a_row_in_every_table(tmp_path):
    shutil.copyfile(FIXTURES / f"store-{len(MIGRATIONS)}.db", tmp_path / "inarow.db")
    with Store(tmp_path) as store:
        read = store.database.read
        tables = [name for (name,) in read("SELECT name FROM sqlite_master WHERE type = 'table'")]
        assert [name for name in tables if not list(read(f"SELECT 1 FROM {name}"))] == []


def test_released_steps_of_the_schema_are_frozen():
    steps = (" ".join(";".join(step).split()) for step in MIGRATIONS)
    assert [hashlib.sha256(step.encode()).hexdigest()[:16] for step in steps] == SCHEMA_HASHES


def test_a_released_export_is_read_whole_and_known_to_its_store(released):
    assert list(read_file(FIXTURES / "games.txt")) == GAMES
    with Store(released) as store:
        report = import_games(store, read_file(FIXTURES / "games.txt"))
    assert (report.added, report.known, report.rejected) == (0, 5, 0)


def test_released_brain_files_are_read_whole():
    check_brain(read_brain(FIXTURES / "brain"))
