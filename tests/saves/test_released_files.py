"""The exports, the arena's output and the backup that each release wrote are read whole.

Each release exported its own store from `fixtures/`, with the games of `ADDED`. Version 0.1's
export is read in `tests/test_promises.py`.
"""

import shutil

import pytest

from inarow import Player, Termination, TimeControl, load_game
from inarow_saves import Record, Store, import_games, read_file
from inarow_saves.backup import restore
from inarow_saves.club.games import latest_results
from inarow_saves.club.store import ClubStore, account_folder
from inarow_saves.tree import GameTree
from inarow_tui.cli.arena.files import GamesFile
from inarow_tui.cli.arena.plan import Plan
from inarow_tui.cli.arena.report import ArenaReport
from tests.test_promises import ADA, COPY, FIXTURES, GAMES, RATED, TIMED, ZOE, check_whole

WHEN = "2026-03-09T12:30:00"
RESIGNED = {"Termination": "Zoë [b] resigned"}
GOMOKU = Record("gomoku", ADA, ZOE, ("h8", "i9", "g7"), "1-0", WHEN, RESIGNED)
RENJU = Record(
    "gomoku:rule=renju",
    ADA,
    ZOE,
    ("h8", "h9", "i8"),
    "1-0",
    WHEN,
    {"Termination": "Ada wins on time"},
    control=TimeControl(300, 3).against(TimeControl(60)),
    times=(1.5, 2.0, 10.25),
    owner=Player.FIRST,
    annotations=(
        (0, "", "Club night."),
        (1, "h8", ""),
        (2, "h9", "Direct [1]."),
        (3, "i8", ""),
        (2, "i9", "Indirect."),
    ),
)
SWAP2 = Record(
    "gomoku:rule=standard,opening=swap2",
    ADA,
    ZOE,
    ("h8", "i9", "g7", "i7", "f6", "black", "j8"),
    "1-0",
    WHEN,
    RESIGNED,
)
VOID = Record(
    "connect4", ADA, ZOE, tuple("4545454"), "1-0", WHEN, {"Table": "0a" * 6, "Void": "by the host"}
)
ADDED = {"0.2": [GOMOKU], "0.3": [GOMOKU, RENJU, SWAP2, VOID]}
STORED = {"0.2": [*GAMES, RATED, TIMED], "0.3": [*GAMES, RATED, TIMED, COPY]}
STORES = {"0.2": "store-3.db", "0.3": "store-4.db"}
ARENA = "tictactoe random alphabeta:depth=1 --rounds 4 --seed 7 --clock 1+1"


@pytest.fixture(params=ADDED)
def release(request):
    return request.param


@pytest.fixture
def folder(release):
    return FIXTURES / f"exports-{release}"


@pytest.mark.parametrize("name", ["games.txt", "games.csv", "games.jsonl"])
def test_an_export_is_read_whole_and_known_to_its_store(release, folder, name, tmp_path):
    records = list(read_file(folder / name))
    assert records == STORED[release] + ADDED[release]
    assert [(r.owner, r.control) for r in records[5:7]] == [
        (Player.FIRST, None),
        (Player.SECOND, TimeControl(180, 2)),
    ]
    shutil.copyfile(FIXTURES / STORES[release], tmp_path / "inarow.db")
    with Store(tmp_path) as store:
        report = import_games(store, records)
    assert (report.known, report.added) == (len(STORED[release]), len(ADDED[release]))


def test_records_keep_their_side_lines_and_comments(folder):
    rated = list(read_file(folder / "games.txt"))[5]
    tree = GameTree(rated.moves, rated.annotations)
    assert tree.find("56193").comment == "Block it."


@pytest.mark.parametrize("name", ["games.txt", "games.sgf"])
def test_renju_keeps_its_comments_and_unequal_clocks(name):
    (renju,) = (r for r in read_file(FIXTURES / "exports-0.3" / name) if r.game == RENJU.game)
    assert (renju.annotations, renju.ended_by) == (RENJU.annotations, Termination.TIME)
    assert [renju.control.of(side) for side in Player] == [TimeControl(300, 3), TimeControl(60)]


def test_sgf_is_read_whole():
    assert list(read_file(FIXTURES / "exports-0.3" / "games.sgf")) == [GOMOKU, RENJU]


def test_the_arenas_output_is_counted_and_can_be_carried_on(release, folder):
    games = GamesFile.resume(folder / "arena.txt")
    players = ["random", "alphabeta:depth=1"]
    plan = Plan(load_game("tictactoe"), players, 6, games.seed, clock=TimeControl(60, 1))
    report = ArenaReport(plan)
    assert [pairing.number for pairing in games.unplayed(plan, report.add)] == [4, 5]
    values = report.values()
    (pair,) = values["pairs"]
    assert (values["seed"], values["games"], values["left_opening"]) == (7, 4, 0)
    assert (pair["wins"], pair["draws"], pair["losses"]) == (0, 0, 4)
    assert games.checksums == ({} if release == "0.2" else {"inarow's version": "0.3.0"})


def test_a_backup_gives_back_a_store_and_a_server(tmp_path):
    """It holds `store-4.db`, and a copy of `server-0.3`."""
    assert restore(FIXTURES / "backup-0.3.zip", tmp_path / "data") == 6
    with Store(tmp_path / "data") as store:
        check_whole(store, 4)
    with ClubStore(tmp_path / "data" / "server") as club:
        results = latest_results(club.database, 9)
    assert sorted((game.first, game.second, game.void) for game in results) == [
        ("Ada", "Bo", False),
        ("Eve", "Di", True),
        ("Fay", "Ada", False),
    ]
    (won,) = (game for game in results if game.second == "Bo")
    with Store(account_folder(tmp_path / "data" / "server", won.second_account)) as store:
        assert [game.tags["Table"] for game in store.games()] == [won.id]
