import json
from datetime import date, timedelta

import pytest

from inarow import Match, Player, load_game
from inarow.coach.openings import position_key, shipped_openings
from inarow_saves import Record, Seat
from inarow_saves.openings import OpeningStudy
from inarow_tui.openings.session import OpeningSession
from inarow_tui.study.exercise import Stage
from tests.tui.timer import FakeTimer
from tests.tui.user import command

GAME, DAY = load_game("connect4"), date(2027, 3, 1)


def key(position):
    return position_key(GAME, Match(GAME, position).state)


async def finish_line(session):
    exercise = session.exercise
    while exercise.stage is not Stage.SOLVED:
        exercise.answer(exercise.judge.solution(exercise.match, exercise.found)[0])
        await session.timer.advance(1)


async def test_a_drill_asks_each_position_once_and_a_miss_is_due_tomorrow(store):
    session = OpeningSession(OpeningStudy(store, "connect4", DAY), 8, timer=FakeTimer(), seed=1)
    session.next()
    session.exercise.answer(GAME.parse_move("1"))
    session.exercise.try_again()
    await finish_line(session)
    while session.next():
        await finish_line(session)
    assert session.results == [False, *[True] * 7]
    assert OpeningStudy(store, "connect4", DAY).new_left == 0
    assert OpeningStudy(store, "connect4", DAY + timedelta(1)).due() == [key("")]


def play_a_rare_line(store):
    rare = list(shipped_openings("connect4").values())[200]
    moves = (*rare.match().notation, rare.move)
    store.save(Record("connect4", Seat("Ada"), Seat("Bo"), moves, owner=rare.side))
    return rare


def test_positions_from_the_users_games_come_first(store):
    assert play_a_rare_line(store).key in OpeningStudy(store, "connect4", DAY).new(8)


@pytest.mark.parametrize("among", [lambda _: True, lambda opening: opening.is_trap])
async def test_a_drill_begins_no_more_positions_than_it_announces(store, among):
    play_a_rare_line(store)
    session = OpeningSession(OpeningStudy(store, "connect4", DAY), 4, among, timer=FakeTimer())
    announced = set(session.waiting)
    while session.next():
        await finish_line(session)
    assert len(announced) == 4
    assert OpeningStudy(store, "connect4", DAY).cards.keys() == announced


async def test_the_drill_is_played_from_home(open_app):
    async with open_app() as user:
        await user.press("d", "enter")
        await user.sees("This position is new.")
        await user.press("3")
        await user.sees("only draws")
        await user.press("space", "4")
        await user.sees("Keep to the centre")
        await user.sees("That was right.")
        await user.press("1", "space")
        await user.sees("Your move, as Red.")
        assert "Keep to the centre" not in user.text


async def test_a_review_adds_the_position_where_the_win_was_left(open_app, store):
    moves = tuple("44141424")
    lost = Record("connect4", Seat("Ada"), Seat("Easy", "easy"), moves, "0-1", owner=Player.FIRST)
    store.save(lost)
    async with open_app(size=(100, 34)) as user:
        await user.press("g", "enter")
        await user.sees("You left the winning line")
        await user.press("r")
        await user.sees("is now due in Openings")
    assert OpeningStudy(store, "connect4", date.today()).due() == [key("44")]


def test_the_repertoire_is_printed_and_a_game_without_one_is_refused():
    status, out, _ = command("openings", "--json")
    first, *rest = map(json.loads, out.splitlines())
    assert (status, first["side"], first["position"], first["move"]) == (0, "first", "", "4")
    assert len(rest) + 1 == len(shipped_openings("connect4"))
    status, _, errors = command("openings", "ultimate")
    assert status and "ultimate has no repertoire" in errors
