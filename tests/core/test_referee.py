import pytest
from hypothesis import given
from hypothesis import strategies as st

from inarow import (
    IllegalMoveError,
    Match,
    NotationError,
    Player,
    Referee,
    Termination,
    TimeControl,
    load_game,
)

FIRST, SECOND = Player
NAMES, SIDES = ("Ada", "Bo"), ("Red", "Yellow")


def refereed(clock=None, position="", **more):
    control = clock and TimeControl.parse(clock)
    return Referee(Match(load_game("connect4"), position), control, **more)


def ending(referee):
    end = referee.ending
    return str(end.outcome), end.termination, end.describe(NAMES, SIDES)


@pytest.mark.parametrize(
    ("text", "tag"), [("3+2", "180+2"), ("0.5+0", "30+0"), ("0.1+0", "6+0"), ("1+0.5", "60+0.5")]
)
def test_a_clock_is_written_in_minutes_and_tagged_in_seconds(text, tag):
    control = TimeControl.parse(f" {text.replace('+', ' + ')} ")
    assert (str(control), control.tag, TimeControl.from_tag(tag)) == (text, tag, control)


@pytest.mark.parametrize("text", ["", "3", "3+", "-1+2", "0+0", "nan+0", "inf+1", "9" * 400 + "+0"])
def test_a_bad_clock_is_refused(text):
    with pytest.raises(NotationError, match="a clock"):
        TimeControl.parse(text)


def test_each_sides_first_move_is_free_and_later_ones_earn_the_increment():
    referee = refereed("1+2")
    referee.play("4", 500)
    assert referee.deadline is None
    referee.play("4", 1000)
    assert (referee.ticking, referee.deadline) == (FIRST, 1060)
    referee.play("4", 1010)
    assert [referee.remaining(side, 1015) for side in Player] == [52, 55]
    assert referee.times == (500, 500, 10)


def test_a_move_after_the_flag_has_fallen_loses_on_time():
    referee = refereed("1+2", "44")
    with pytest.raises(IllegalMoveError, match="over"):
        referee.play("4", 60)
    assert ending(referee) == ("0-1", Termination.TIME, "Bo wins on time")
    assert (referee.match.position, referee.remaining(FIRST, 99)) == ("4 4", 0)


def test_a_paused_clock_stands_still_and_can_be_taken_up_by_another_referee():
    referee = refereed("1+0", "44")
    referee.play("4", 10)
    referee.pause(15)
    referee.tick(9999)
    again = refereed("1+0", "444", now=-50, times=referee.times, used=referee.used(9999))
    referee.resume(-50)
    for each in (referee, again):
        assert [each.remaining(side, -49) for side in Player] == [50, 54]


def test_a_draw_needs_both_sides_and_a_move_declines_it():
    referee = refereed()
    referee.offer_draw(FIRST)
    with pytest.raises(IllegalMoveError, match="already"):
        referee.offer_draw(FIRST)
    referee.play("4")
    assert referee.offer is FIRST
    referee.play("4")
    assert referee.offer is None
    referee.offer_draw(SECOND)
    referee.offer_draw(FIRST)
    assert ending(referee) == ("1/2-1/2", Termination.AGREEMENT, "Agreed by both players.")


def test_a_result_is_final():
    referee = refereed("1+0", "44")
    referee.resign(FIRST, 1)
    referee.tick(1000)
    for act in (referee.undo, lambda: referee.play("4"), lambda: referee.resign(SECOND)):
        with pytest.raises(IllegalMoveError, match="over"):
            act()
    assert ending(referee) == ("0-1", Termination.RESIGNATION, "Ada resigned.")
    assert referee.remaining(FIRST, 1000) == 59


def test_the_rules_end_a_game_before_the_move_limit_does():
    won, cut = refereed(None, "454545", max_moves=7), refereed(None, "454545", max_moves=7)
    won.play("4")
    cut.play("1")
    assert ending(won) == ("1-0", Termination.RULES, "")
    assert ending(cut) == ("1/2-1/2", Termination.MOVE_LIMIT, "no result after 7 moves")


def test_a_side_cannot_move_out_of_turn():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        refereed().play("4", side=SECOND)


@given(st.sampled_from(["0.1+0", "0.05+0.1", "1+0", "3+2"]), st.randoms(use_true_random=True))
def test_an_agent_that_keeps_to_its_share_never_loses_on_time(clock, chance):
    match, now = Match(load_game("ultimate")), 0.0
    referee = Referee(match, TimeControl.parse(clock))
    while not referee.ending:
        now += referee.think_time(now) + 0.03  # The answer's way back.
        referee.play(chance.choice(match.game.moves(match.state)), now)
    assert referee.ending.termination is Termination.RULES
