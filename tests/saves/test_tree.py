from dataclasses import replace

import pytest

from inarow_saves import Record, Seat, Store
from inarow_saves.annotations import load_tree, save_tree
from inarow_saves.tree import GameTree

GAME = Record("connect4", Seat("Ada"), Seat("Bo"), tuple("445"))


def lines(tree):
    return ["".join(node.line) for node in tree.walk() if not node.children]


@pytest.fixture
def tree():
    tree = GameTree(GAME.moves)
    side = tree.add(tree.find("4"), "3", "3")
    tree.add(side.parent, "2")
    tree.set_comment(side, " A {bold}\n\x1b[31mtry ")
    return tree


def test_side_lines_leave_the_main_line_alone(tree):
    assert tree.add(tree.root, "4", "3") is tree.find("43")
    tree.add(tree.end, "6")
    assert (lines(tree), tree.main_line) == (["4456", "433", "432"], GAME.moves)
    assert [tree.is_main(tree.find(line)) for line in ("", "44", "43", "4456")] == [1, 1, 0, 0]
    assert (tree.find("433").comment, tree.find("437")) == ("A (bold) try", None)
    assert tree.find("432").match(GAME.match()).position == "4 3 2"


def test_a_promoted_line_is_the_main_line_to_its_end(tree):
    tree.promote(tree.find("43"))
    assert (lines(tree), tree.main_line) == (["433", "432", "445"], tuple("433"))


def test_deleting_a_move_takes_all_that_follows(tree):
    assert tree.delete(tree.find("433")) is tree.find("43")
    tree.delete(tree.find("44"))
    assert (lines(tree), tree.main_line) == (["432"], ("4",))
    assert tree.delete(tree.root) is tree.end
    assert tree.annotations == ()


def test_merging_repeats_no_comment(tree):
    other = GameTree(GAME.moves, tree.annotations)
    other.add_comment(other.find("433"), "Or not.")
    for _ in range(2):
        tree.merge(other.annotations)
    assert tree.find("433").comment == "A (bold) try Or not."


@pytest.mark.parametrize("disk", [True, False])
def test_a_tree_is_kept_with_its_game_and_follows_an_undo(tmp_path, tree, disk):
    if not disk:
        (tmp_path / "inarow.db").write_text("damaged")
    with Store(tmp_path) as store:
        record = store.save(GAME)
        save_tree(store, record, tree)
        assert load_tree(store, record).annotations == tree.annotations
        record = store.save(replace(record, moves=("4", "1")))
        assert lines(load_tree(store, record)) == ["41", "445", "433", "432"]
        save_tree(store, record, GameTree(record.moves))
        assert lines(load_tree(store, record)) == ["41"]


@pytest.mark.parametrize("data", ["{", "7", '[[0,"",""],[2,"4",""]]', '[[0,"",""],[1,"9",""]]'])
def test_damaged_annotations_leave_the_game_itself(tmp_path, data):
    with Store(tmp_path) as store:
        record = store.save(GAME)
        with store.database.transaction() as connection:
            connection.execute("INSERT INTO annotations VALUES (?, ?)", [record.id, data])
        assert lines(load_tree(store, record)) == ["445"]
