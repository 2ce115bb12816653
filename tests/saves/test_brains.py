import sqlite3
from contextlib import closing

import pytest

from inarow import Player, load_game
from inarow.learning import Brain, BrainError, Rewards, train
from inarow_saves import Store, brains, database
from inarow_saves.brain_files import (
    FILE_NAMES,
    MAX_BYTES,
    brain_texts,
    empty_file_note,
    read_brain,
    write_brain,
)
from inarow_saves.brains import (
    brain_names,
    forget_brain,
    load_brain,
    replace_brain,
    save_brain,
    teach_brain,
    undo_brain,
)

X_WINS, O_WINS = [0, 3, 1, 4, 2], [0, 3, 1, 4, 8, 5]
LINE = "120000000 -1 -1 3 6 3 2 3 3 3 null null true false true false true true true"


@pytest.fixture
def store():
    with Store() as store:
        yield store


def trained(seed=1):
    brain = Brain()
    train(brain, 60, "self", Rewards(), seed)
    return brain


def files(folder, first, second=b""):
    for name, data in zip(FILE_NAMES, (first, second), strict=True):
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def test_a_saved_brain_is_there_for_a_player(store):
    save_brain(store, "Ada", trained())
    assert brains.load_player("learner:brain=Ada", load_game("tictactoe")).brain == trained()
    assert (brain_names(store), load_brain(store, "Bob")) == (["Ada"], Brain())


def test_teaching_adds_to_what_another_app_saved(store):
    with Store() as other:
        save_brain(other, "a", expected := trained())
    changes = teach_brain(store, "a", X_WINS, [Player.FIRST], Rewards())
    assert changes == expected.learn(X_WINS, [Player.FIRST], Rewards())
    assert load_brain(store, "a") == expected


def test_checkpoints_keep_what_another_app_teaches_meanwhile(store):
    save_brain(store, "a", trained())
    brain, expected = load_brain(store, "a"), trained()
    with Store() as other:
        for _ in range(2):
            teach_brain(other, "a", X_WINS, [Player.FIRST], Rewards())
            expected.learn(X_WINS, [Player.FIRST], Rewards())
            for learner in (brain, expected):
                learner.learn(O_WINS, [Player.SECOND], Rewards())
                learner.learn(X_WINS, [Player.FIRST], Rewards(win=7))
            save_brain(store, "a", brain)
            save_brain(store, "a", brain)
            assert load_brain(other, "a") == expected


@pytest.mark.parametrize(("reward", "weight"), [(-2, 0), (10, 23), (600, 999)])
def test_two_trainers_add_up_within_the_range_of_a_weight(store, reward, weight):
    with Store() as other:
        for own, brain in [(own, load_brain(own, "a")) for own in (store, other)]:
            brain.learn(X_WINS, [Player.FIRST], Rewards(win=reward))
            save_brain(own, "a", brain)
    assert load_brain(store, "a").weights((0, 0))[X_WINS[0]] == weight


def test_a_checkpoint_does_not_bring_back_what_another_app_forgot(store):
    save_brain(store, "a", brain := trained())
    with Store() as other:
        forget_brain(other, "a")
    brain.learn(X_WINS, [Player.FIRST], Rewards())
    save_brain(store, "a", brain)
    assert load_brain(store, "a").boards(Player.FIRST) == 3
    assert undo_brain(store, "a") and load_brain(store, "a") == trained()


def test_forgetting_twice_can_still_be_undone_once(store):
    save_brain(store, "a", trained())
    forget_brain(store, "a")
    forget_brain(store, "a")
    assert brain_names(store) == []
    assert [undo_brain(store, "a"), undo_brain(store, "a")] == [True, False]
    assert load_brain(store, "a") == trained()


def test_an_undo_never_loses_later_training(store):
    save_brain(store, "a", trained(1))
    replace_brain(store, "a", trained(2))
    save_brain(store, "a", trained(3))
    for seed in (1, 3):
        assert undo_brain(store, "a")
        assert load_brain(store, "a") == trained(seed)


@pytest.mark.parametrize("data", ["{", "[[1]]", b"\xff", "[" * 5000], ids=range(4))
def test_a_damaged_brain_is_reported_and_goes_only_on_request(store, data):
    with store.database.transaction() as connection:
        connection.execute("INSERT INTO brains VALUES ('a', ?, NULL, 0)", [data])
    with pytest.raises(BrainError, match="'a' is damaged"):
        save_brain(store, "a", trained())
    with pytest.raises(BrainError, match="'a' is damaged"):
        load_brain(store, "a")
    forget_brain(store, "a")
    assert load_brain(store, "a") == Brain()


@pytest.mark.parametrize("written_by", ["the next save", "closing"])
def test_a_brain_waits_in_memory_until_the_disk_is_free(monkeypatch, written_by):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with Store() as store:
        with closing(sqlite3.connect(store.database.path)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            save_brain(store, "a", trained())
            assert not store.saving
            assert (brain_names(store), load_brain(store, "a")) == (["a"], trained())
        if written_by == "closing":
            store.close()
        else:
            save_brain(store, "b", Brain())
        with Store() as other:
            assert load_brain(other, "a") == trained()


def test_there_is_a_limit_on_brains(store, monkeypatch):
    monkeypatch.setattr(brains, "MAX_BRAINS", 1)
    save_brain(store, "a", Brain())
    with pytest.raises(BrainError, match="at most 1 brains"):
        save_brain(store, "b", Brain())
    save_brain(store, "a", trained())
    assert brain_names(store) == ["a"]


@pytest.mark.parametrize("name", ["", " ", "a,b", "a\x1b[2J", "\udcff", "a" * 33], ids=ascii)
def test_a_bad_name_is_refused(store, name):
    with pytest.raises(BrainError, match="name"):
        save_brain(store, name, Brain())


def test_rewards_are_kept_and_damaged_ones_give_the_usual(store):
    brains.keep_rewards(store, Rewards(5, 0, -2))
    assert brains.stored_rewards(store) == Rewards(5, 0, -2)
    store.set_setting("learner_rewards", 7)
    assert brains.stored_rewards(store) == Rewards()


def test_files_hold_the_whole_brain(tmp_path):
    write_brain(trained(), tmp_path / "new")
    assert read_brain(tmp_path / "new") == trained()
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == list(FILE_NAMES)


@pytest.mark.parametrize("board", ["000000000", "120000021", "001202100", "000021000", "010020000"])
def test_a_line_is_written_as_it_was_read_whatever_its_rotation(tmp_path, board):
    weights = [str(10 + n) if digit == "0" else "-1" for n, digit in enumerate(board)]
    flags = ["false" if digit == "0" else "null" for digit in board]
    line = " ".join([board, *weights, *flags]) + "\n"
    assert brain_texts(read_brain(files(tmp_path, line)))[FILE_NAMES[0]] == line


def test_the_reference_brains_come_back_byte_for_byte(reference_data, store):
    save_brain(store, "a", read_brain(reference_data / "brains"))
    for name, text in brain_texts(load_brain(store, "a")).items():
        assert text == (reference_data / "brains" / name).read_text()


@pytest.mark.parametrize(
    "data",
    [f"\ufeff{LINE}\r\n\r\n", LINE.replace(" ", "\t"), LINE.upper(), LINE.encode("utf-16"),
     f"\n{LINE}\r{LINE}"],
    ids=range(5),
)  # fmt: skip
def test_resaved_files_read_the_same(tmp_path, data):
    assert brain_texts(read_brain(files(tmp_path, data)))[FILE_NAMES[0]] == LINE + "\n"


def test_without_flags_every_cell_counts_as_tried(tmp_path):
    brain = read_brain(files(tmp_path, LINE.partition(" null")[0]))
    assert brain.chances((1, 2))[3] == 6 / 23


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE[1:], "nine digits"),
        (LINE[:-5], "not 17 values"),
        (LINE.replace(" 6 ", " 1001 "), "from 0 to 1000"),
        (LINE.replace("-1", "4"), "taken"),
        (LINE.replace("false", "no"), "true or false"),
        (LINE.replace("12", "11"), "cannot arise"),
        (LINE.replace(" 6 ", " 7 "), "came before"),
        ("100000000 -1" + " 3" * 8, "belongs in MLplayer_2"),
        ("111220000" + " -1" * 5 + " 3" * 4, "over"),
    ],
)
def test_a_bad_file_is_refused_by_line(tmp_path, line, cause):
    with pytest.raises(BrainError, match=f"MLplayer_1.txt: line 3: .*{cause}"):
        read_brain(files(tmp_path, f"{LINE}\n\n{line}\n"))


def test_a_weight_of_1000_is_read_stored_and_written_again(tmp_path, store):
    line = LINE.replace(" 6 ", " 1000 ")
    save_brain(store, "a", read_brain(files(tmp_path, line)))
    assert brain_texts(load_brain(store, "a"))[FILE_NAMES[0]] == line + "\n"


@pytest.mark.parametrize("nothing", ["", "\ufeff\r\n \n"], ids=["no bytes", "blank"])
def test_an_empty_file_is_read_and_named(tmp_path, nothing):
    assert "both empty" in empty_file_note(read_brain(files(tmp_path, nothing, nothing)))
    note = empty_file_note(read_brain(files(tmp_path, LINE, nothing)))
    assert note == "MLplayer_2.txt is empty, so O starts untrained."
    assert empty_file_note(trained()) == ""


def test_a_missing_or_huge_file_is_named(tmp_path):
    with pytest.raises(BrainError, match=r"MLplayer_1.txt: no such file"):
        read_brain(tmp_path)
    with pytest.raises(BrainError, match=r"MLplayer_2.txt: .* at most"):
        read_brain(files(tmp_path, LINE, "\n" * (MAX_BYTES + 1)))


def test_a_failed_write_leaves_the_old_files(tmp_path):
    (tmp_path / FILE_NAMES[0]).write_text("old")
    (tmp_path / FILE_NAMES[1]).mkdir()
    with pytest.raises(BrainError, match="is a folder"):
        write_brain(trained(), tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir() if path.is_file()] == ["old"]
