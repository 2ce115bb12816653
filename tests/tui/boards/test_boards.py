import itertools
import random
import textwrap

import pytest
from rich.color import ColorType
from rich.style import Style
from textual.app import App
from textual.geometry import Size

from inarow.game import PLAYERS
from inarow.games.connect4 import Connect4
from inarow.games.tictactoe import TicTacToe
from inarow.games.ultimate import Ultimate
from inarow.score import Score
from inarow_tui.boards import Picture, board_for
from inarow_tui.boards.canvas import Canvas
from inarow_tui.boards.labels import spell
from inarow_tui.boards.listed import ListBoard
from inarow_tui.terminal.look import Look
from tests.core.toys import Nim

GAMES = [TicTacToe(), Ultimate(), Connect4()]
LOOKS = [
    Look(dark=dark, depth=depth, ascii=plain)
    for dark, depth, plain in itertools.product(
        (True, False), ("truecolor", "256", "16", "none"), (False, True)
    )
]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def after(game, position, **details):
    state, move = game.start(), None
    for text in game.split_moves(position):
        move = game.parse_move(text)
        state = game.play(state, move)
    return Picture(state, move, **details)


def pictures(game):
    """The start, the middle with scores, and the end of one random game."""
    choose, state = random.Random(5).choice, game.start()
    line = [Picture(state, playable=True)]
    while moves := game.moves(state):
        move = choose(moves)
        state = game.play(state, move)
        scores = dict(
            zip(game.moves(state), itertools.cycle([Score.win(9), Score(0.2), Score.draw()]))
        )
        line.append(Picture(state, move, bool(scores), scores=scores))
    return line[0], line[len(line) * 3 // 4], line[-1]


def paint(game, picture, look=LOOKS[0], size=(54, 21)):
    board, canvas = board_for(game, look), Canvas(*size)
    board.show(picture)
    board.draw(canvas)
    return canvas


def text_of(canvas):
    return "\n".join("".join(cell.glyph for cell in row) for row in canvas.rows)


class Table(App):
    BINDINGS = (("left,up,enter,escape", "missed"),)

    def __init__(self, game, position="", look=LOOKS[0], playable=True):
        super().__init__()
        self.board = board_for(game, look)
        self.board.show(after(game, position, playable=playable))
        self.chosen, self.notes, self.missed = [], [], 0
        self.board.choose = lambda move: self.chosen.append(self.board.game.format_move(move))

    def compose(self):
        yield self.board

    def on_board_note(self, message):
        self.notes.append(message.text)

    def action_missed(self):
        self.missed += 1


@every_game
def test_every_look_keeps_to_the_colours_and_characters_that_it_allows(game):
    for look, picture in itertools.product(LOOKS, pictures(game)):
        canvas = paint(game, picture, look)
        for y in range(canvas.height):
            segments = canvas.segments(y, slice(None), Style(), blocks=not look.ascii)
            assert sum(segment.cell_length for segment in segments) == canvas.width
            for text, style, _ in segments:
                assert text.isascii() or not look.ascii
                kinds = {colour.type for colour in (style.color, style.bgcolor) if colour}
                if look.depth == "16":
                    assert kinds <= {ColorType.DEFAULT, ColorType.STANDARD}
                if look.depth == "none":
                    assert kinds <= {ColorType.DEFAULT}


@every_game
@pytest.mark.parametrize("size", [(54, 21), (104, 37), (210, 67), (54, 67), (210, 21)])
def test_every_move_has_its_own_place_and_the_board_uses_its_space(game, size):
    places = board_for(game, Look()).places(Size(*size))
    assert set(places) == set(game.moves(game.start()))
    assert all(Size(*size).region.contains_region(area) for area in places.values())
    assert not any(a.overlaps(b) for a, b in itertools.combinations(places.values(), 2))
    whole = places[0].union(places[max(places)])
    assert max(whole.width / size[0], whole.height / size[1]) > 0.8


@every_game
def test_a_space_too_small_clips_the_board(game):
    for size, look, picture in itertools.product(
        [(0, 0), (1, 1), (20, 8), (40, 16)], LOOKS[:8], pictures(game)
    ):
        assert [len(row) for row in paint(game, picture, look, size).rows] == [size[0]] * size[1]


@every_game
@pytest.mark.parametrize("plain", [False, True])
def test_the_sides_tokens_differ_without_colour(game, plain):
    board = board_for(game, Look(depth="none", ascii=plain))
    first, second = (board.token(side) for side in PLAYERS)
    assert first.plain != second.plain
    assert first.cell_len == second.cell_len == 1


@every_game
def test_last_move_cursor_and_hint_each_show_in_every_look(game):
    move = game.moves(game.start())[0]
    state = game.play(game.start(), move)
    hint = game.moves(state)[0]
    for look in LOOKS:
        bare = paint(game, Picture(state), look).rows
        for detail in ({"last_move": move}, {"playable": True}, {"hint": hint}):
            assert paint(game, Picture(state, **detail), look).rows != bare


@pytest.mark.parametrize(
    ("score", "room", "lines"),
    [
        (Score.win(9), (8, 1), ["win in 5"]),
        (Score.win(9), (7, 3), ["win", "in 5"]),
        (Score.win(9), (5, 2), ["W5"]),
        (Score.loss(6), (4, 1), ["L3"]),
        (Score.draw(), (4, 1), ["draw"]),
        (Score.draw(), (3, 1), ["="]),
        (Score(0.24), (4, 1), ["~62%"]),
        (Score(0.24), (3, 1), ["~62"]),
    ],
)
def test_a_score_is_spelt_as_fully_as_it_fits(score, room, lines):
    assert spell(score, *room) == lines


@every_game
def test_scores_stand_on_the_board(game):
    scores = dict(zip(game.moves(game.start()), [Score.draw(), Score(0.24)], strict=False))
    text = text_of(paint(game, Picture(game.start(), scores=scores)))
    assert "draw" in text
    assert "~62%" in text


def test_the_four_winning_discs_are_starred():
    game = Connect4()
    assert text_of(paint(game, after(game, "1212121"))).count("★★") == 4


def test_changes_reach_only_to_the_last_cell_that_differs():
    old, new = Canvas(40, 3), Canvas(40, 3)
    new.write(2, 1, "ab", "red")
    new.write(30, 1, "c", "red")
    assert list(new.changes(old, slice(0, 20))) == [(0, 1, 4, 1)]
    assert list(new.changes(old, slice(20, 40))) == [(0, 1, 11, 1)]


def test_a_subclass_gets_its_parents_board_and_an_unknown_game_a_list():
    class Variant(Connect4):
        pass

    assert type(board_for(Variant(), Look())) is type(board_for(Connect4(), Look()))
    assert type(board_for(Nim(), Look())) is ListBoard


@pytest.mark.parametrize(
    ("game", "position", "keys", "chosen"),
    [
        (TicTacToe(), "", "left left k enter l j space 9", ["1", "5", "9"]),
        (Connect4(), "", "enter right right right right space 1 9 enter", list("47191")),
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


@pytest.mark.parametrize(
    ("position", "taught"),
    [
        ("", "sends your opponent"),
        ("MM,TL TL,MM", "lit grid"),
        ("MM,TL TL,MM MM,TM TM,MM", "outlined grid"),
        ("MM,TL TL,MM MM,TM TM,MM MM,TR", "That grid is won"),
        ("MM,TL TL,MM MM,TM TM,MM MM,TR TR,MM", "any open grid"),
        ("MM,TL TL,TM TM,TR TR,ML ML,MR MR,BL", "Three grids in a row"),
    ],
)
def test_ultimate_teaches_the_rule_that_the_position_shows(position, taught):
    board = board_for(Ultimate(), LOOKS[0])
    board.show(after(board.game, position))
    lesson = board.lesson(len(position.split()))
    assert taught in lesson
    assert len(textwrap.wrap(lesson, 21)) <= 5


@pytest.mark.parametrize("size", [Size(74, 27), Size(104, 37)])
def test_ultimate_spreads_into_rows_too_few_for_larger_marks(size):
    places = board_for(Ultimate(), LOOKS[0]).places(size)
    whole = places[0].union(places[80])
    assert size.region.contains_region(whole)
    assert whole.height >= size.height - 2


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
            "Sends O to the centre grid",
            "Now choose a cell",
            "Sends O to the top left grid",
            "Gives X a free choice",
            "",
        ]


@every_game
async def test_the_screen_matches_the_picture_after_moves_resizes_and_a_new_look(game):
    async with Table(game).run_test(size=(54, 21)) as pilot:
        board = pilot.app.board

        async def check():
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


async def test_a_disc_falls_until_it_lands_or_the_picture_changes():
    game = Connect4()
    async with Table(game).run_test(size=(54, 21)) as pilot:
        board, picture = pilot.app.board, after(game, "4")

        def screen():
            return [board.render_line(y) for y in range(21)]

        board.show(picture, animate=True)
        falling = screen()
        board.show(picture)
        landed = screen()
        assert falling != landed
        assert board.animation_seconds == 0
        board.show(picture, animate=True)
        await pilot.pause(board.animation_seconds + 0.1)
        assert screen() == landed
        board.look = Look(animate=False)
        board.show(picture, animate=True)
        assert screen() == landed
