import json

from inarow_saves import Record, Seat, Store
from inarow_saves.reviews import load_review
from tests.tui.user import command

GAME = Record("tictactoe", Seat("[b]Ada"), Seat("Bo"), tuple("5213476"), "1-0")
TEXT = """\
Tic-tac-toe: [b]Ada v Bo, 1-0

  1. X 5    draw        best
  2. O 2??  loss in 3   blunder; best was 1 (draw)
            turns a draw into a loss in 3
"""


def test_a_stored_game_is_judged_and_its_review_kept():
    with Store() as store:
        record = store.save(GAME)
        status, out, errors = command("analyze", record.id)
        review = load_review(store, record)
    assert (status, errors, review.pending()) == (0, "", [])
    assert out.startswith(TEXT.replace("was 1", f"was {review.judgement(2).best + 1}"))
    assert "\nKey moment 1: move 2, O 2?? (fork)\n  X can now win in 3 moves" in out
    assert out.endswith("Bo (O): accuracy 29%, inaccuracy 1, blunder 1\n")
    assert command("analyze") == (0, out, "")


def test_each_game_of_a_file_is_a_line_of_json(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("5213476\n5\n")
    status, out, errors = command("analyze", path, "--json", "--game", "tictactoe")
    whole, begun = map(json.loads, out.splitlines())
    assert (status, errors, whole["turning_points"]) == (0, "", [2, 5])
    assert whole["second"]["verdicts"]["blunder"] == 1
    assert whole["moves"][4]["verdict"] == "missed win"
    assert whole["moves"][4]["best_score"] == {
        "text": "win in 1",
        "value": 1,
        "proven": True,
        "plies": 1,
    }
    missed = whole["moves"][4]
    assert (missed["motif"], missed["line"], whole["lessons"][0]) == ("missed-win", ["9"], 2)
    assert "9" in missed["cells"] and missed["recommended"] == ["9"]
    assert (whole["moves"][0]["advice"], whole["moves"][0]["motif"]) == ("", None)
    assert (begun["first"]["accuracy"], begun["second"]["accuracy"]) == (100, None)


def test_a_missing_game_is_an_error_without_a_traceback():
    status, out, errors = command("analyze", 99)
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert errors.startswith("Error: ")


def test_a_rejected_game_makes_the_status_1_and_the_rest_are_judged():
    games = "moves,id\n55,a\n52,b\n"
    status, out, errors = command("analyze", "-", "--json", "--game", "tictactoe", stdin=games)
    assert (status, len(json.loads(out)["moves"])) == (1, 2)
    assert errors.startswith("Error: standard input: ")
