"""The screens that fit 40x24 are played by taps alone. The others say that they need more room."""

import contextlib

import pytest

from inarow.engine.client import Engine
from inarow_saves import Record, Seat
from inarow_tui import routes
from inarow_tui.analysis.pick_screen import Answer
from inarow_tui.match.setup import Setup, SetupDraft
from inarow_tui.study.exercise import Stage
from tests.tui.phone import PHONE, Phone
from tests.tui.solver import Solver
from tests.tui.user import match, until


@pytest.fixture
def on_phone(open_app, monkeypatch):
    monkeypatch.setattr(Engine, "think", Solver().think)
    monkeypatch.setattr(Engine, "ponder", Solver().ponder)

    @contextlib.asynccontextmanager
    async def on_phone(opening=None):
        async with open_app(opening, size=PHONE) as user:
            yield Phone(user.pilot)

    return on_phone


def moves(phone):
    return list(phone.app.screen.controller.match.notation)


async def test_from_home_through_a_match_and_its_end_card_to_a_key_moment(on_phone, store):
    Setup("connect4", "human:name=Ada", "human:name=Bo").remember(store)
    async with on_phone() as phone:
        await phone.tap("New match")
        await phone.tap("‹")
        await phone.tap("Start")
        for cell in "1259743":
            await phone.tap_move(cell)
        await phone.sees("Ada wins")
        await phone.tap("Review ")
        await phone.sees("% accurate")
        await phone.tap_bar("key moment")
        await phone.sees("Key moment 1 of")
        await phone.tap_bar("▸")
        await phone.from_menu("Back to the summary")
        await phone.sees("Summary")
        await phone.tap_bar("back")
        await phone.tap("Rematch")
        assert not moves(phone)


@pytest.mark.parametrize(("game", "move"), [("connect4", "7"), ("ultimate", "BR,BR")])
async def test_a_tap_plays_and_the_menu_has_what_the_bar_has_no_room_for(on_phone, game, move):
    async with on_phone(match(game, clock="3+2")) as phone:
        if game == "ultimate":  # Its cells are one row high, so the first tap only aims.
            await phone.tap_move(move)
            await phone.sees("Tap BR,BR again")
            assert not moves(phone)
        await phone.tap_move(move)
        assert moves(phone) == [move]
        await phone.from_menu("Resign")
        await phone.tap_bar("no, play on")
        await phone.sees("Bo to move")


async def test_on_gomokus_small_cells_one_tap_aims_and_a_second_plays(on_phone):
    async with on_phone(match("gomoku")) as phone:
        await phone.tap_move("h8")  # The cursor begins there.
        await phone.tap_move("o1")
        await phone.sees("Tap o1 again")
        assert not moves(phone)
        await phone.tap_move("o1", after=0.1)
        assert moves(phone) == ["o1"]
        await phone.tap_move("a15")
        await phone.pilot.resize_terminal(80, 24)
        await phone.pilot.resize_terminal(*PHONE)
        await phone.tap_move("a15")
        assert moves(phone) == ["o1", "a15"]


async def test_todays_plan_and_a_puzzle(on_phone):
    async with on_phone() as phone:
        await phone.tap("Today")
        await phone.tap("Lesson")
        await phone.sees("Step 1 of")
        await phone.tap_bar("help")
        await phone.tap_bar("back")
        await phone.tap_bar("back")
        await phone.tap_bar("back")
        await phone.tap("Puzzles")
        await phone.tap("Tic-tac-toe")
        await phone.tap("Rated")
        exercise = phone.app.screen.exercise
        for move in exercise.judge.puzzle.solution[::2]:
            await until(lambda: exercise.picture().playable)
            await phone.tap_move(move)
        assert exercise.stage is Stage.SOLVED and not exercise.gave_up
        await phone.tap_bar("go on")
        assert phone.app.screen.exercise is not exercise


async def test_behind_the_notice_nothing_acts_and_esc_goes_back(on_phone):
    async with on_phone() as phone:
        await phone.write("b4")
        await phone.sees("needs more room")
        board = phone.app.screen
        await phone.write("5\x1b[200~445\x1b[201~")
        assert phone.app.screen is board and not board.controller.line.moves
        await phone.press("escape")
        await phone.sees("New match")


async def test_every_other_screen_needs_more_room_and_a_tap_goes_back(on_phone):
    record = Setup("tictactoe").record("1 2")
    position = record.match()
    arguments = {
        "options": (SetupDraft(Setup()), print),
        "play_on": (record, position),
        "friends": ("tictactoe",),
        "editor": (position, print),
        "new_board": (position.game, print),
        "pick": ("Which?", [Answer("This", "", print)]),
        "paste": (print, ""),
    }
    others = {name for name, route in routes.SCREENS.items() if not route.screen_class.FITS_NARROW}
    # The lab's forms have only their base among the routes, and standings have the next test.
    async with on_phone() as phone:
        home = phone.app.screen
        for name in sorted(others - {"lab_form", "standings"}):
            home.call_later(routes.SCREENS[name].open, home, *arguments.get(name, ()))
            await phone.sees("needs more room")
            await phone.tap_at(*await phone.find("Back"))
            assert phone.app.screen is home, name


async def test_a_screen_that_asks_before_it_closes_can_do_so_over_the_notice(open_app):
    async with open_app() as user:
        phone = Phone(user.pilot)
        await phone.write("as")
        await phone.pilot.resize_terminal(*PHONE)
        await phone.tap_at(*await phone.find("Back"))
        await phone.tap_bar("yes")
        assert routes.name_of(phone.app.screen) == "arena"


async def test_past_games_names_no_key_in_its_sentences_on_a_phone(on_phone, store):
    store.save(Record("connect4", Seat("Ada"), Seat("Bo"), ("4",)))
    async with on_phone() as phone:
        await phone.tap("Past games")
        await phone.sees("Opponent")
        assert "o Opponent" not in phone.text and "/ Search" not in phone.text
        await phone.press("d")
        await phone.sees("Deleted Ada v Bo. Undo brings")
        await phone.sees("kept here.")


async def test_the_words_on_how_to_start_follow_a_resize(on_phone):
    async with on_phone() as phone:
        await phone.pilot.resize_terminal(80, 24)
        await phone.sees("Choose with Enter")
        await phone.press("e")
        await phone.sees("Start with Enter")
        await phone.pilot.resize_terminal(*PHONE)
        await phone.sees("Tap a line to start")
        await phone.tap("Four in a row")
        await phone.sees("Step 1 of")
        assert phone.text.count(phone.app.screen.lesson.steps[0].task) == 1


async def test_a_tap_on_the_notice_leaves_no_screen_that_has_since_been_given_room(open_app):
    async with open_app() as user:
        await user.app.screen.leave_notice()
        await user.press("s")
        await user.app.screen.leave_notice()
        await user.sees("Theme")
        assert len(user.app.screen_stack) == 2


async def test_no_ghost_stands_where_the_user_has_not_aimed(on_phone):
    async with on_phone(match("gomoku")) as phone:
        board = phone.app.screen.board
        assert all(spot.ghost is None for spot in board.spots().values())
        await phone.tap_move("c3")
        assert [place for place, spot in board.spots().items() if spot.ghost is not None] == [
            (2, 2)
        ]


async def test_the_buttons_of_swap2_leave_the_column_letters_in_view(on_phone):
    async with on_phone(match("gomoku:opening=swap2", moves="h8 h9 j10")) as phone:
        await phone.sees("Take Black")
        assert "a b c d" in phone.text


async def test_start_stays_where_it_is_when_the_game_changes(on_phone):
    async with on_phone() as phone:
        await phone.tap("New match")
        rows = set()
        for _ in range(4):
            await phone.press("right")
            rows.add(phone.app.screen.query("Action").first().region.y)
        assert len(rows) == 1
