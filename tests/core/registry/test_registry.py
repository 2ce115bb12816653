import subprocess
import sys
from importlib import metadata

import pytest

import inarow
from inarow import LEVELS, SpecError, agent_names, game_names, load_agent, load_game
from inarow.registry import AGENTS, GAMES


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("nobody", "unknown player 'nobody'; choose from beginner"),
        ("alphabeta:depth", "key=value"),
        ("alphabeta:width=2", "no option 'width'"),
        ("alphabeta:depth=0", "a whole number from 1 to 200"),
        ("alphabeta:depth=2.5", "a whole number"),
        ("alphabeta:depth=2,depth=3", "given twice"),
        ("mcts:time=nan", "time must be a number"),
        ("master:time=-1", "time must be a number"),
        ("odds", "odds cannot play Connect Four"),
    ],
)
def test_a_bad_player_is_refused_with_its_reason(spec, reason):
    with pytest.raises(SpecError, match=reason):
        load_agent(spec, load_game("connect4"))


@pytest.mark.parametrize(
    ("spec", "reason"), [("chess", "unknown game"), ("ultimate:tiebreak=x", "one of draw, boards")]
)
def test_a_bad_game_is_refused_with_its_reason(spec, reason):
    with pytest.raises(SpecError, match=reason):
        load_game(spec)


def test_a_game_spells_only_the_options_that_differ_from_the_defaults():
    assert load_game(" Ultimate: TieBreak = BOARDS ").spec == "ultimate:tiebreak=boards"
    assert load_game("ultimate:tiebreak=draw").spec == "ultimate"


@pytest.mark.parametrize(("agent", "game"), [("odds", "tictactoe"), ("sequence", "connect4")])
def test_a_specialist_is_offered_for_its_own_game_alone(agent, game):
    assert [name for name in game_names() if agent in agent_names(load_game(name))] == [game]


@pytest.mark.parametrize("name", AGENTS.names())
def test_every_agent_has_what_a_menu_needs(name):
    kind = AGENTS.load(name)
    assert 0 < len(kind.summary) < 60
    if name not in (*LEVELS, "learner"):  # The learner's strength is its brain's.
        (difficulty,) = (option for option in kind.options if option.steps)
        assert difficulty.label
        assert difficulty.default in [difficulty.parse(str(step)) for step in difficulty.steps]


def test_games_agents_and_review_are_imported_on_first_use_but_listed_at_once():
    code = "import sys, inarow; print(*sys.modules, *dir(inarow))"
    known = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not known & {
        "inarow.games",
        "inarow.agents",
        "inarow.coach.review",
        "inarow.registry.conformance",
    }
    assert known >= set(inarow.__all__)
    assert not hasattr(inarow, "Reveiw")


def test_beside_a_plug_in_called_gomoku_the_other_games_keep_all_that_they_have(tmp_path):
    info = tmp_path / "five-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: five\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[inarow.games]\ngomoku = inarow.games.tictactoe:TicTacToe\n"
    )
    code = """
from inarow.coach import lessons, puzzles
from inarow.levels import rated_specs
print(*rated_specs(), *puzzles.PUZZLE_GAMES, *(each.game for each in lessons.all_lessons()))
"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert {spec.partition(":")[0] for spec in printed.split()} == {
        "connect4",
        "tictactoe",
        "ultimate",
    }


def test_a_plug_in_called_gomoku_keeps_the_name(monkeypatch):
    point = metadata.EntryPoint("gomoku", "inarow.games.connect4:Connect4", GAMES.group)
    assert (load_game("gomoku").title, GAMES.is_ours("gomoku")) == ("Gomoku", True)
    try:
        with monkeypatch.context() as patch:
            patch.setattr(metadata, "entry_points", lambda group: [point])
            GAMES.forget()
            assert (load_game("gomoku").title, GAMES.is_ours("gomoku")) == ("Connect Four", False)
            assert (game_names().count("gomoku"), GAMES.problems()) == (1, [])
    finally:
        GAMES.forget()
