import pytest

from inarow_tui.match.local_wording import LocalWording
from tests.tui.solver import Solver


@pytest.fixture
def held():
    return Solver()


@pytest.fixture
def guarded(begin):
    local = begin("human", "human", "1")
    local.guard.on = True
    return local


async def test_a_hint_gives_the_idea_then_the_place_then_the_move(begin, timer):
    local, seen = begin("human", "human", "1"), []
    for _ in range(4):
        local.actions()["hint"]()
        await timer.advance(0)
        picture = local.picture()
        seen.append((LocalWording(local).remark()[0], "5" in picture.place, picture.hint))
    last = ("Hint 3 of 3", False, 4)
    assert seen == [("Hint 1 of 3", False, None), ("Hint 2 of 3", True, None), last, last]
    local.play(4)
    assert LocalWording(local).remark() is None


async def test_threats_make_the_game_assisted_and_follow_the_board(begin, store):
    local = begin("human", "human", "1 5")
    local.actions()["threats"]()
    assert store.games()[0].assisted and not local.picture().threats
    local.play(1)
    assert [threat.cell for threat in local.picture().threats] == ["3"]


async def test_threats_that_were_shown_only_after_the_end_leave_the_rematch_unassisted(begin):
    local = begin("human", "human", "1 4 2 5 3")
    local.actions()["threats"]()
    local.rematch()
    assert not (local.record.assisted or local.adviser.show_threats)


async def test_the_guard_lets_a_sound_move_pass_and_makes_the_game_assisted(guarded, timer):
    guarded.play(4)
    await timer.advance(0)
    assert (guarded.record.moves, guarded.record.assisted) == (("1", "5"), True)


@pytest.mark.parametrize(
    ("answer", "moves"),
    [("insist", "1 2"), ("think_again", "1"), (1, "1 2"), (4, "1 5"), (8, "1"), ("undo", "")],
)
async def test_the_guard_says_why_a_move_loses_and_waits(guarded, timer, answer, moves):
    guarded.play(1)
    await timer.advance(0)
    assert guarded.record.moves == ("1",) and guarded.picture().played == 1
    assert LocalWording(guarded).remark() == ("Careful", guarded.guard.warning.advice)
    if isinstance(answer, str):
        guarded.actions()[answer]()
    else:
        guarded.play(answer)
    await timer.advance(0)
    assert " ".join(guarded.record.moves) == moves
    assert bool(guarded.guard.warning) == (answer == 8)


async def test_a_move_that_is_still_being_checked_does_not_land_after_an_undo(guarded, timer):
    guarded.play(4)
    guarded.undo()
    await timer.advance(0)
    assert guarded.record.moves == ()


async def test_without_an_engine_the_guard_says_so_and_the_move_is_played(guarded, held, timer):
    held.broken = True
    guarded.play(1)
    await timer.advance(0)
    assert guarded.record.moves == ("1", "2") and "could not check" in guarded.notice
