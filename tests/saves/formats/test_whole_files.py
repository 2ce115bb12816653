"""A file has one form, one game and one notation, and stores no game that it does not hold."""

import csv
import io
import random
from pathlib import Path

import pytest

from inarow import Match, Termination, load_game
from inarow.games.gomoku import Gomoku
from inarow.registry import GAMES as GAME_REGISTRY
from inarow_saves import (
    Record,
    Rejection,
    Seat,
    Store,
    import_games,
    read_file,
    read_stream,
    read_text,
)
from inarow_saves.formats import draft
from inarow_saves.formats.reading import FORMATS, read_games

FIXTURES = Path(__file__).parents[2] / "fixtures"
READERS = FIXTURES / "readers"
GAMES = "connect4", "tictactoe", "ultimate", "gomoku"
PROSE = "the a game of red won be bad face in on 4 moves by 12 to it was 2024 and I"


def table(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


EXPECTED = table(READERS / "expected.tsv")
# What the last column of expected.tsv says in words: each game's names, result and date.
FACTS = {
    "gomoku.psq": [{"result": "1-0"}],
    "gomoku.sgf": [{"names": "One v Two", "result": "1-0", "date": "2025-03-04"}],
    "gomoku.rif": [
        {"names": "Second Two v First One", "result": "1-0"},
        {"names": "First One v Second Two", "result": "0-1"},
    ],
    "gomoku-playok-swap.txt": [{"names": "one v two", "result": r} for r in ("1-0", "0-1", "1-0")],
    "gomoku-black-white.txt": [{"names": "Ada v Bo", "result": "1-0"}],
    "uttt-resigned.txt": [{"result": "0-1", "ended_by": Termination.RESIGNATION}],
    "c4-short-scores.txt": [{"score": "-2"}, {"score": "3"}],
    "c4-zero-based-scores.txt": [{"score": "2"}, {"score": "-2"}],
    "hash-row.csv": [{"names": "#1 Ada v Bo"}, {"names": "Cy v Di"}],
    "bracket-name.csv": [{"names": names} for names in ("[GM] Ada v Bo", "Cy v Di", "Ed v Flo")],
    "short-utf8.csv": [{"names": "Иван v Bob"}],
    "dates.csv": [{"date": date} for date in ("2024-03-25", "2024-04-02", "2024-03-25")],
}


def records(items):
    return [item for item in items if isinstance(item, Record)]


def positions(text, game=None, format=None):
    return [record.match().position for record in records(read_text(text, game, format))]


@pytest.mark.parametrize("name", sorted({row["file"] for row in EXPECTED}))
def test_each_outside_file_gives_its_games_or_nothing(name):
    rows = [row for row in EXPECTED if row["file"] == name]
    words = rows[0]["flags"].split()
    flags = {flag[2:]: value for flag, value in zip(words[::2], words[1::2], strict=True)}
    items = list(read_file(READERS / name, **flags))
    if flags:
        assert not records(read_file(READERS / name))
    if rows[0]["game"] == "nothing":
        assert items and not records(items)
        assert not any("--game" in str(item) or "--format" in str(item) for item in items)
    else:
        found = [(item.game, " ".join(item.moves)) for item in items]
        assert found == [(row["game"], row["moves"]) for row in rows]
        for item, facts in zip(items, FACTS.get(name, ()), strict=name in FACTS):
            names = f"{item.first.name} v {item.second.name}"
            known = vars(item) | {"names": names, "score": item.tags.get("Score")}
            assert {key: known[key] for key in facts} == facts


@pytest.mark.parametrize("name", [row["file"] for row in EXPECTED if row["game"] == "nothing"])
def test_no_flag_stores_a_game_from_a_file_that_holds_none(name):
    for game in None, *GAMES:
        for format in None, *FORMATS:
            assert not records(read_file(READERS / name, game, format)), (game, format)


def test_no_flag_that_is_true_of_a_file_changes_its_games(reference_data):
    """The flags are the file's own game, any form, and whatever the reader advises."""
    forms = [None, *FORMATS[FORMATS.index("rif") :]]
    # These say that each line is a game, which is the user's word against the file's look.
    columns = "c4-one-move-a-line.txt", "uttt-rowcol-lines-short.txt", "uttt-rowcol-lines.txt"
    for folder in "readers", "inputs", "public", "connect4":
        for path in (reference_data / folder).iterdir():
            text = "\n".join(
                path.read_text("utf-8").splitlines()[: 30 if folder == "connect4" else None]
            )
            game = {"uttt-two-digit.txt": "ultimate", "gomoku-gm1.sgf": "gomoku"}.get(path.name)
            right = records(read_text(text, game))
            for named in {game, right[0].game} if right else ():
                for format in forms[: None if path.name not in columns else 1]:
                    assert records(read_text(text, named, format)) in ([], right), (path, format)


def test_ponss_sets_import_whole_with_their_scores(reference_data):
    paths = sorted((reference_data / "connect4").iterdir())
    assert len(paths) == 6
    for path in paths:
        lines = [f"{''.join(item.moves)} {item.tags['Score']}" for item in read_file(path)]
        assert lines == path.read_text().splitlines()


def random_lines(spec, count, spell):
    chance, game = random.Random(1), load_game(spec)
    for _ in range(count):
        match = Match(game)
        while len(match.moves) < 8 and not match.outcome:
            match.play(chance.choice(game.moves(match.state)))
        yield match.position, spell(match)


@pytest.mark.parametrize("header", ["", "id,moves\n"])
def test_a_file_counted_from_zero_is_read_so_throughout(header):
    pairs = list(random_lines("connect4", 60, lambda match: "".join(map(str, match.moves))))
    text = header + "".join(f"{'a,' * bool(header)}{line}\n" for _, line in pairs)
    assert positions(text) == [position for position, _ in pairs]


@pytest.mark.parametrize("header", ["", "moves,id\n"])
def test_positions_of_another_size_are_refused_together(header):
    pairs = list(random_lines("connect4:width=9,height=5", 60, lambda m: "".join(m.notation)))
    text = header + "".join(f"{line}\n" for _, line in pairs)
    (rejection,) = read_text(text)
    assert rejection.count == 60 and "none is taken" in rejection.reason
    assert len(positions(text, "connect4:width=9,height=5")) == 60


def test_a_slip_costs_one_line_where_nearly_all_the_others_fit():
    items = list(read_text("My games\n4453\n4444444\n44536\n\nRound two\n445362"))
    assert [type(item) for item in items] == [Record, Rejection, Record, Rejection, Record]
    assert not positions("4453\n4444444")


def test_diagrams_with_a_key_beside_them_are_not_moves():
    assert not positions("a b c\n" + "x . . | . . . | . . .\n" * 9 + "d e f\na b c\nd e f")


def no_games(chance):
    """Tables of numbers, and prose."""
    words = PROSE.split()
    cells = [
        lambda: str(chance.randint(0, 10 ** chance.randint(2, 5))),
        lambda: f"{chance.uniform(-3, 9):.{chance.randint(1, 2)}f}",
        lambda: f"2024-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
        lambda: f"{chance.randint(1, 12)}:{chance.randint(10, 59)}",
        lambda: str(chance.randint(-20, 40)),
        lambda: str(chance.randint(1, 5)),
    ]
    count, gap = chance.randint(5, 25), chance.choice([",", ";", "\t", " ", ", "])
    if chance.random() < 0.25:
        lines = [chance.choices(words, k=chance.randint(1, 9)) for _ in range(count)]
        return "\n".join(map(" ".join, lines))
    columns = chance.choices(cells, k=chance.randint(2, 6))
    has_header, has_index = gap != " " and chance.random() < 0.5, chance.random() < 0.3
    # With no header or index, a table of small digits cannot be told from games.
    if not (has_header or has_index) and set(columns) == {cells[-1]}:
        columns.append(cells[1])
    rows = [[str(n)] * has_index + [cell() for cell in columns] for n in range(count)]
    header = [[f"q{n}" for n in range(len(rows[0]))]] * has_header
    return "\n".join(map(gap.join, header + rows))


def test_tables_of_numbers_and_prose_store_nothing():
    chance = random.Random(28)
    for _ in range(300):
        text = no_games(chance)
        for game in None, chance.choice(GAMES):
            assert not records(read_text(text, game)), (game, text)


def test_every_row_is_added_known_or_rejected():
    rows = ['"Ada,Bo,44', "# a remark", "% Cy,Di,445", "//Ed,,9", "{Flo},Gus,4453", "Hal,Ivy"]
    with Store() as store:
        report = import_games(
            store, read_text("\n".join(["first,second,moves", *rows]), "connect4")
        )
        assert (report.added, report.rejected, report.empty) == (2, 2, 1)
        assert import_games(store, read_text("1 2 3\n1 2 4\n1 2 5")).rejected == 3
    (record,) = read_text("first\tsecond\tmoves\n\tBo\t44")
    assert (record.first.name, record.second.name) == ("Red", "Bo")
    assert positions("first,moves\nAda,44\nTotal,44") == positions("tags,moves\n{},44") == ["4 4"]


@pytest.mark.parametrize(("winner", "is_kept"), [("Ada", True), ("ada", True), ("Bo", False)])
def test_a_winner_must_agree_with_the_moves(winner, is_kept):
    assert bool(positions(f"first,second,moves,winner\nAda,Bo,4455667,{winner}")) == is_kept


def test_the_same_moves_with_another_result_are_another_game():
    text = '[Game "connect4"]\n[Termination "resignation"]\n1. 4 4 {}\n'
    both = text.format("1-0") + text.format("0-1")
    with Store() as store:
        assert import_games(store, read_text(text.format("1-0"))).added == 1
        assert store.find(next(read_text(text.format("0-1")))) is None
        assert import_games(store, read_text(text.format("0-1"))).added == 1
        assert import_games(store, read_text(both)).known == 2


@pytest.mark.parametrize(
    ("text", "names", "date", "tags"),
    [
        ("h8 i9", "XO", "", {}),
        ('[White "?"]\n44', ("?", "Yellow"), "", {"White": "?"}),
        ('[UTCDate "2024.03.25"]\n44', ("Red", "Yellow"), "", {"UTCDate": "2024.03.25"}),
        ("date,moves\n45376,44", ("Red", "Yellow"), "", {"DateText": "45376"}),
    ],
)
def test_a_game_as_an_earlier_release_stored_it_is_still_known(text, names, date, tags):
    (record,) = read_text(text)
    with Store() as store:
        store.save(Record(record.game, *map(Seat, names), record.moves, "*", date, tags))
        assert (import_games(store, [record]).known, len(store.games())) == (1, 1)


@pytest.mark.parametrize(
    ("moves", "position"),
    [
        ("1. 4 4; 3 was better {\n2. 5 *", "4 4 5"),
        ("; by Ada\n1. 4$1 4$2\n; 3\n2. 5", "4 4 5"),
        ("1. 4 4; 2. 5 5", "4 4 5 5"),
        ("1.;4;4;2.;5;;", "4 4 5"),
        ("4 ; 4 ; 5", "4 4 5"),
    ],
)
def test_a_semicolon_begins_a_comment_unless_it_parts_the_moves(moves, position):
    assert positions(f'[Game "connect4"]\n{moves}') == [position]


def test_pgn_is_read_as_people_write_it():
    head = '[White "?"]\n[Black "Bo"]\n[UTCDate "2024.03.25"]\n[UTCTime "10:00:00"]\n'
    (record,) = read_text(head + "1. 4 4 1/2-1/2")
    assert (record.first.name, record.date) == ("Red", "2024-03-25T10:00:00+00:00")
    assert (record.result, record.ended_by) == ("1/2-1/2", Termination.AGREEMENT)
    assert next(read_text("1. 4 4 2. 5 0-1")).ended_by == Termination.RESIGNATION
    assert "also given as 1-0" in str(next(read_text('[Result "1-0"]\n1. 4 4 0-1')))
    assert next(read_text('[Result "1-0"]\n1. 1 4 2. 2 5 3. 3')).game == "tictactoe"


@pytest.mark.parametrize(
    ("text", "loss"),
    [
        ('[TimeControl "40/9000"]\n1. 4 {[%clk 0:03:00]} 4 {[%clk 0:03:00]}', "clocks"),
        ('[TimeControl "180"]\n1. 4 {[%clk 0:03:00]} 4', "clocks"),
        ("date,moves\n01/02/2024,44", "date"),
        ("date,moves\n01/02/2024,44\n25/03/2024,44\n03/25/2024,44", "date"),
    ],
)
def test_a_date_or_a_clock_that_is_not_kept_is_told(text, loss):
    (words,) = next(read_games(text)).losses
    assert loss in words


@pytest.mark.parametrize("name", ["Иван", "李", "Zoë", "É", "ñ€"])
def test_valid_utf8_is_never_garbled(name):
    (record,) = read_stream(io.BytesIO(f"first,moves\n{name},44".encode()))
    assert record.first.name == name


def test_a_list_with_a_zero_does_not_shift_a_line_of_another_kind():
    (refusal,) = read_text("44536\n[3, 3, 0]\n", "connect4")
    assert (refusal.line, refusal.count) == (2, 2)


def test_an_empty_file_is_refused_with_no_word_of_its_encoding(caplog):
    (refusal,) = read_stream(io.BytesIO(b""))
    assert "no games found" in refusal.reason
    assert not caplog.messages


def test_a_plug_in_called_gomoku_is_spared_the_tags_of_ours(monkeypatch):
    monkeypatch.setattr(GAME_REGISTRY, "is_ours", lambda name: name != "gomoku")
    monkeypatch.setattr(draft, "find_game", lambda spec: Gomoku())
    (record,) = read_text('[Game "gomoku"] [White "W"] [Black "B"] [Rule "renju"]\nh8 h9 *')
    assert (record.game, record.first.name, record.tags["Rule"]) == ("gomoku", "W", "renju")
