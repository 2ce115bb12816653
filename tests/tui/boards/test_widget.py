import pytest

from inarow.game import PLAYERS
from inarow.games.connect4 import Connect4
from inarow.games.gomoku import Gomoku
from inarow.games.tictactoe import TicTacToe
from inarow.games.ultimate import Ultimate
from inarow_tui.boards import Picture
from inarow_tui.boards.canvas import Canvas
from inarow_tui.terminal.look import Look
from tests.tui.boards.table import Table, after, every_game, paint, pictures, text_of


@pytest.mark.parametrize(
    ("game", "position", "keys", "chosen"),
    [
        (TicTacToe(), "", "left left k enter l j space 9", ["1", "5", "9"]),
        (TicTacToe(), "5", "enter", ["2"]),
        (Gomoku(), "h8 h9", "enter", ["g8"]),
        (Connect4(), "", "enter right right right right space 1 9 enter", list("47191")),
        (Gomoku(), "", "h 8 i 9 a 1 5 c 1 enter d 1 0", ["h8", "i9", "a15", "c1", "d10"]),
        (Gomoku(), "", "h h k enter 3 enter b escape 4 enter", ["f9", "f3", "b4"]),
        (Ultimate(), "", "B M comma B L T l 5", ["BM,BL", "TL,MM"]),
        (Ultimate(), "", "1 9", ["TL,BR"]),
        (Ultimate(), "", "1 escape 2 backspace 3 4", ["TR,ML"]),
        (Ultimate(), "", "left left enter", ["ML,MR"]),
        (Ultimate(), "MM,TL", "enter right right right enter 7", ["TL,MM", "TL,MR", "TL,BL"]),
    ],
)
async def test_keys_choose_moves(game, position, keys, chosen):
    async with Table(game, position).run_test(size=(54, 21)) as pilot:
        await pilot.press(*keys.split())
        assert pilot.app.chosen == chosen
        assert pilot.app.missed == 0


async def test_the_cursor_stays_on_the_cell_that_it_took():
    async with Table(game := TicTacToe()).run_test() as pilot:
        await pilot.press("enter")
        pilot.app.board.show(after(game, "5 1", playable=True))
        await pilot.press("enter")
        assert pilot.app.chosen == ["5", "5"]


async def test_the_number_pad_setting_puts_seven_on_top():
    async with Table(TicTacToe(), look=Look(numpad=True)).run_test() as pilot:
        await pilot.press("7", "3")
        assert pilot.app.chosen == ["1", "9"]


@every_game
async def test_a_left_click_chooses_the_move_under_it(game):
    async with Table(game).run_test(size=(104, 37)) as pilot:
        board = pilot.app.board
        spot = board.places(board.size)[2].offset
        await pilot.click(offset=(0, 0))
        await pilot.click(offset=spot, button=3)
        await pilot.click(offset=spot)
        assert pilot.app.chosen == [game.format_move(2)]


async def test_keys_fall_through_when_the_board_is_not_playable_but_digits_do_not():
    async with Table(Ultimate(), "MM,TL", playable=False).run_test() as pilot:
        await pilot.press("left", "up", "enter", "escape", "2")
        assert (pilot.app.missed, pilot.app.chosen) == (4, ["TL,TM"])


async def test_notes_say_where_a_move_sends_the_opponent():
    game = Ultimate()
    async with Table(game).run_test(size=(54, 21)) as pilot:
        board = pilot.app.board
        await pilot.press("1")
        await pilot.hover(offset=board.places(board.size)[game.parse_move("BR,TL")].offset)
        board.show(after(game, "MM,TL TL,MM MM,TM TM,MM MM,TR", playable=True))
        board.show(after(game, ""))
        await pilot.pause()
        assert pilot.app.notes == [
            "MM,MM sends O to the centre grid",
            "Now choose a cell",
            "BR,TL sends O to the top left grid",
            "TR,MM gives X a free choice",
            "",
        ]


@every_game
async def test_the_screen_matches_the_picture_after_moves_resizes_and_a_new_look(game):
    async with Table(game).run_test(size=(54, 21)) as pilot:
        board = pilot.app.board

        async def check():
            await pilot.pause()
            await pilot.pause()
            shown = pilot.app.screen._compositor.render_strips()
            fresh = Canvas(*board.size)
            board.draw(fresh)
            # A plain cell may be sent as a space or as a full block.
            text = "\n".join(strip.text for strip in shown)
            assert text.replace("█", " ") == text_of(fresh).replace("█", " ")

        await pilot.press("right")
        await check()
        board.show(pictures(game)[1])
        await check()
        for size in ((104, 37), (20, 8), (80, 24)):
            await pilot.resize_terminal(*size)
            await check()


async def test_a_letter_that_is_also_a_key_does_its_job_when_pressed_again():
    async with Table(Gomoku()).run_test() as pilot:
        await pilot.press("i")
        assert (pilot.app.missed, pilot.app.notes) == (
            0,
            ["i: now type its row, or i again for hint"],
        )
        await pilot.press("i")
        pilot.app.board.show(Picture(Gomoku().start()))
        await pilot.press("i")
        assert (pilot.app.missed, pilot.app.chosen) == (2, [])


async def test_small_letters_keep_their_jobs_in_ultimate():
    async with Table(Ultimate()).run_test() as pilot:
        await pilot.press("t", "l", "enter")
        assert (pilot.app.missed, pilot.app.chosen) == (1, ["MM,MR"])


@pytest.mark.parametrize(
    ("game", "picked"), [(Connect4(), ["c5", "a6"]), (Ultimate(), ["MM,TL", "TL,TL"])]
)
async def test_a_draft_may_be_impossible_and_any_cell_of_it_is_picked(game, picked):
    async with Table(game).run_test(size=(54, 21)) as pilot:
        board, draft = pilot.app.board, "o" + game.format_board(game.start())[1:]
        board.show(Picture(game.start(), playable=True, draft=draft, brush=PLAYERS[0]))
        corner, spot = next(iter(board.spots().items()))
        assert spot.side is PLAYERS[1]
        await pilot.press("up", "left", "enter", "1")
        await pilot.click(offset=board.areas(board.size)[corner].offset)
        assert (pilot.app.picked, pilot.app.chosen) == (picked, [])


async def test_a_board_follows_the_apps_theme():
    async with Table(Connect4()).run_test() as pilot:
        pilot.app.look, pilot.app.theme = Look(theme="light"), "textual-light"
        await pilot.pause()
        assert not pilot.app.board.look.dark


@pytest.mark.parametrize(
    ("game", "position"),
    [
        (Connect4(), "4"),
        (Connect4(), "1212121"),
        (TicTacToe(), "14253"),
        (Ultimate(), "MM,TL TL,MM MM,TM TM,MM MM,TR"),
    ],
)
async def test_an_animation_moves_and_ends_and_can_be_turned_off(game, position):
    async with Table(game).run_test(size=(54, 21)) as pilot:
        board, picture = pilot.app.board, after(game, position)
        rest = paint(game, picture).rows

        def frame(seconds):
            board.motion.now = lambda: seconds
            board.draw(canvas := Canvas(54, 21))
            return canvas.rows

        frame(0)
        board.show(picture, animate=True)
        length = board.motion.remaining
        assert 0 < length < 1
        assert rest != frame(0.3 * length) != frame(0.9 * length) != rest
        assert (frame(length + 0.01), board.motion.remaining) == (rest, 0)
        board.show(picture, animate=True)
        board.show(Picture(game.start()))
        assert board.motion.remaining == 0
        board.look = Look(animate=False)
        board.show(picture, animate=True)
        assert board.motion.remaining == 0


async def test_a_move_that_is_typed_while_waiting_acts_as_no_key_and_outlasts_the_reply():
    game = Gomoku()
    async with Table(game).run_test() as pilot:
        board = pilot.app.board
        board.show(Picture(game.start(), waiting=True))
        await pilot.press("i", "4", "i")
        assert (pilot.app.missed, pilot.app.notes[-1]) == (
            0,
            "i: now type its row, or i again for hint",
        )
        board.show(Picture(game.play(game.start(), game.parse_move("h8")), playable=True))
        await pilot.press("1", "2")
        assert pilot.app.chosen[-1] == "i12"
