import json

from inarow import Match, load_game, solve
from tests.bots import KAGGLE
from tests.tui.user import command


def grade(*arguments):
    status, out, errors = command("grade", *arguments, "--jobs", 1, "--json")
    assert (status, errors) == (0, "")
    return json.loads(out)


def test_a_bot_s_worst_positions_are_what_the_solver_says():
    report = grade("connect4", KAGGLE, "--positions", 9)
    assert [stage["positions"] for stage in report["stages"].values()] == [3, 3, 3]
    assert 0 < len(report["worst"]) == 9 - report["kept"] and not report["faults"]
    for error in report["worst"]:
        thought = solve(Match(load_game("connect4"), error["position"]))
        assert thought.scores[int(error["move"]) - 1].value < thought.score.value


def test_perfect_play_keeps_every_result():
    assert grade("tictactoe", "master", "--positions", 30)["share"] == 1
