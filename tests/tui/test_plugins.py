"""The tutorial's package, with some awkward additions, really installed."""

import json
import os
import subprocess
import sys

import pytest

import inarow
from inarow.registry import AGENTS, GAMES
from inarow_saves import Record, Seat
from inarow_saves.series import to_continue
from inarow_tui.analysis.screen import BoardScreen
from inarow_tui.analysis.sheet import Sheet
from inarow_tui.match.setup import Setup
from tests.test_docs import ROOT, blocks
from tests.tui.user import command, match, until
from tests.tui.user import inarow as run

PAGE = ROOT / "docs" / "guide" / "write-a-game.md"
MORE = """
class Twice:
    def start(self): return 0
    def turn(self, n): return n // 2 % 2
    def moves(self, n): return ["on", "stay"] if n < 9 else []
    def play(self, n, move): return n + (move == "on")
    def outcome(self, n): return None if n < 9 else inarow.Outcome(0)
class Late(Twice):
    def play(self, n, move): return n + 1 if n < 6 else 1 / 0
class Fussy(Twice):
    def __init__(self, size): pass
class Stuck(Twice):
    def moves(self, n): return []
class Wide(Kings):
    size = 15
class Huge(Kings):
    size = 20
class Cheat(Cramp):
    def search(self, state, budget): return inarow.Thought("nowhere")
"""
BROKEN = {
    "absent": ("nowhere:Game", "ModuleNotFoundError"),
    "quitter": ("quitter:Game", "SystemExit"),
    "number": ("clobber:SIZE", "not a class"),
    "fussy": ("clobber:Fussy", "TypeError"),
    "stuck": ("clobber:Stuck", "empty exactly when"),
}
POINTS = {name: f"clobber:{name.title()}" for name in ("twice", "late", "wide", "huge")}
POINTS |= {name: place for name, (place, _) in BROKEN.items()} | {"connect4": "clobber:Twice"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    games = "".join(f'{name} = "{place}"\n' for name, place in POINTS.items())
    project = blocks(PAGE, "toml")[0].replace("kings =", f"{games}kings =")
    project += 'human = "clobber:Cramp"\nkaggle = "clobber:Cramp"\ncheat = "clobber:Cheat"\n'
    (source / "pyproject.toml").write_text(project.replace('"clobber.py"', '"*.py"'))
    (source / "clobber.py").write_text("\n".join([*blocks(PAGE, "python"), MORE]))
    (source / "quitter.py").write_text("raise SystemExit(3)")
    flags = ["-q", "--no-index", "--no-build-isolation", "--no-deps", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, source], check=True)
    return site


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    GAMES.forget(), AGENTS.forget()
    yield
    GAMES.forget(), AGENTS.forget()


def test_the_tutorial_reaches_an_opponent_in_under_fifty_lines():
    assert len(blocks(PAGE, "python")[0].splitlines()) < 50


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_plug_in_is_left_out_and_named(installed, name):
    with pytest.raises(inarow.PluginError, match=f"{name} is broken.*{BROKEN[name][1]}") as error:
        inarow.load_game(name)
    assert str(error.value) in inarow.plugin_problems()
    assert name not in inarow.game_names()


def test_built_in_names_are_kept_and_import_no_plug_in(installed):
    code = "import inarow, sys; inarow.load_game('connect4'); print('clobber' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
    assert inarow.load_game("connect4").title == "Connect Four"
    assert sum("is taken" in line for line in inarow.plugin_problems()) == 3


def test_an_agent_that_moves_illegally_is_named(installed):
    game = inarow.load_game("tictactoe")
    with pytest.raises(inarow.PluginError, match=r"cheat.*legal move"):
        inarow.load_agent("cheat", game).think(game.start())


@pytest.mark.parametrize("level", inarow.LEVELS)
def test_every_level_plays_a_game_of_double_moves_and_repeats(installed, level):
    game = inarow.load_game("twice")
    assert inarow.load_agent(level, game).think(0, inarow.Limits(nodes=50)).move in game.moves(0)


async def test_a_plug_in_is_chosen_in_the_menus_and_played_from_a_list(installed, open_app, store):
    Setup("connect4", "human", "cramp").remember(store)
    async with open_app() as user:
        await user.press("n")
        await user.sees("absent is broken")
        await user.press("right", "right", "right", "right", "enter")
        await user.click("c1d1")
        await until(lambda: len(user.app.screen.controller.record.moves) == 2)
        await user.press("i", "i", "i")
        await user.sees("Hint: ")
    assert store.unfinished().moves[0] == "c1d1"


@pytest.mark.parametrize("game", ["kings", "wide"])
async def test_a_grid_takes_clicks_and_keys_and_has_a_button_to_pass(installed, open_app, game):
    async with open_app(match(game)) as user:
        board = user.app.screen.board
        await user.click_at(*(board.places(board.size)[0, 1].offset + board.region.offset))
        await user.click(" pass ")
        await user.press("up", "enter")
        assert user.app.screen.controller.record.moves[:2] == ("0,1", "pass")
        assert user.app.screen.controller.match.moves[2][0] == board.game.size - 1


async def test_a_grid_too_large_is_a_list(installed, open_app):
    async with open_app(match("huge")) as user:
        await user.sees("of 401")


async def test_a_game_that_raises_in_a_match_returns_home(installed, open_app, store):
    async with open_app(match("late")) as user:
        await user.press(*["enter"] * 7)
        await user.sees("New match")
        assert "late is broken: ZeroDivisionError" in next(iter(user.app._notifications)).message
    assert len(store.unfinished().moves) == 6


@pytest.mark.parametrize(
    ("game", "moves"), [("kings", "0,1 pass 1,0"), ("twice", "on stay on on stay")]
)
async def test_games_are_exported_imported_and_reviewed(
    installed, open_app, store, tmp_path, game, moves
):
    store.save(Setup(game).record(moves))
    (tmp_path / "out.txt").write_text(command("export", "--all")[1])
    elsewhere = os.environ | {"INAROW_HOME": str(tmp_path / "other")}
    assert run("import", tmp_path / "out.txt", env=elsewhere)[0] == 0
    assert run("export", "--all", env=elsewhere)[1] == (tmp_path / "out.txt").read_text()
    async with open_app() as user:
        await user.press("c", "v")
        await until(lambda: not user.app.screen.controller.review.pending())
        await user.press("[")  # On a low screen the summary stands in the move list's place.
        await user.sees(moves.split()[1])


@pytest.mark.parametrize("game", ["gone", "fussy"])
def test_games_outlive_their_plug_in_but_are_not_continued(installed, store, game):
    playable = store.save(Setup("tictactoe").record("5"))
    store.save(Record(game, Seat("Ada"), Seat("Bo"), ("on",)))
    assert [record.game for record in store.games()] == [game, "tictactoe"]
    assert to_continue(store) == playable
    assert f'[Game "{game}"]' in command("export", "--all")[1]


def test_a_plug_in_game_and_agent_enter_the_arena(installed):
    status, out, _ = run("arena", "clobber", "cramp", "easy", "--rounds", 4, "--json")
    (pair,) = json.loads(out)["pairs"]
    assert (status, pair["wins"] + pair["draws"] + pair["losses"]) == (0, 4)


async def test_a_plug_in_without_boards_is_analysed_and_copied(installed, open_app):
    sheet = Sheet.of(inarow.Match(inarow.load_game("twice"), "on on stay"))
    async with open_app(lambda app: app.push_screen(BoardScreen(sheet))) as user:
        await user.sees("For Second: ")
        await user.press("t")
        await user.sees("cannot be set up by stones")
        await user.press("c", "enter")
        assert user.app.clipboard == "on on stay"
