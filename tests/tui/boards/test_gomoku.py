import re
from dataclasses import replace
from string import ascii_lowercase

import pytest
from textual.geometry import Size

from inarow import Match, Score, load_game
from inarow_tui.boards import Picture, board_for, miniature
from inarow_tui.boards.palette import palette_for
from inarow_tui.terminal.look import Look
from tests.terminal import INAROW, Terminal
from tests.tui.boards.table import LOOKS, Table, paint, text_of

SWAP2 = "gomoku:rule=standard,opening=swap2"
DOUBLE_THREE = "h8 a1 i8 c1 j9 e1 j10 g1"
PLAIN = Look(depth="none")
ROOM = Size(54, 21)


def shown(spec, position, **details):
    match = Match(load_game(spec), position)
    return match.game, Picture(match.state, match.last_move, moves=match.moves, **details)


def glyph_at(game, picture, name, look=PLAIN):
    area = board_for(game, look).places(ROOM)[game.parse_move(name)]
    return paint(game, picture, look).rows[area.y][area.x + (area.width - 1) // 2]


@pytest.mark.parametrize("size", range(9, 21))
@pytest.mark.parametrize("room", [ROOM, Size(44, 21)])
def test_every_size_is_whole_on_the_smallest_screen(size, room):
    game, picture = shown(f"gomoku:size={size}", "")
    for look in LOOKS[0], LOOKS[7]:
        assert all(map(room.region.contains_region, board_for(game, look).areas(room).values()))
        text = text_of(paint(game, picture, look, room))
        assert re.findall(r"\d+", text) == [str(row) for row in range(size, 0, -1)]
        assert "".join(re.findall("[a-z]", text)) == ascii_lowercase[:size]


@pytest.mark.parametrize("size", [(54, 21), (36, 18), (70, 33), (98, 37), (170, 57), (200, 80)])
def test_the_colours_and_the_last_stone_differ_at_every_scale(size):
    game, one = shown("gomoku", "h8 i9")
    _, other = shown("gomoku", "i9 h8")
    pictures = [Picture(one.state), Picture(other.state), one]
    for look in LOOKS[:8]:
        assert len({str(paint(game, picture, look, size).rows) for picture in pictures}) == 3


def test_stones_are_black_and_white_on_wood_with_star_points():
    game, picture = shown("gomoku", "a1 b2")
    wood = palette_for(Look()).wood
    black, white, star = (glyph_at(game, picture, name, Look()) for name in ("a1", "b2", "d4"))
    assert (black.ink, white.ink, black.paper) == (*wood.stones, wood.board)
    assert star.glyph == "╋"


def test_no_mark_has_the_glyph_of_a_stone():
    game, picture = shown("gomoku:rule=renju", DOUBLE_THREE)
    played, better, scored = map(game.parse_move, ("c3", "e3", "g3"))
    marked = replace(picture, played=played, better=better, scores={scored: Score(0.1)}, lit=["k3"])
    for look in LOOKS[:8]:
        stones = re.findall("[●○#O]", text_of(paint(game, marked, look)))
        assert len(stones) == len(picture.moves)


def test_forbidden_points_are_marked_only_for_black():
    assert glyph_at(*shown("gomoku:rule=renju", DOUBLE_THREE), "j8").glyph == "×"
    assert glyph_at(*shown("gomoku:rule=renju", f"{DOUBLE_THREE} o15"), "j8").glyph == "·"
    assert glyph_at(*shown("gomoku", DOUBLE_THREE), "j8").glyph == "·"


def test_the_numbers_are_those_of_the_move_list():
    game, picture = shown(SWAP2, "h8 j8 l8 white n8")
    board = board_for(game, PLAIN)
    board.show(picture)
    assert not any(spot.legend for spot in board.spots().values())
    board.action_numbers()
    assert [spot.legend for spot in board.spots().values() if spot.legend] == list("1235")


def test_the_ghost_has_the_colour_of_the_next_stone_whoever_places_it():
    game, picture = shown(SWAP2, "a1", playable=True)
    board = board_for(game, Look())
    board.show(picture)
    assert [spot.ghost for spot in board.spots().values() if spot.cursor] == [1]


@pytest.mark.parametrize(
    ("position", "keys", "chosen"),
    [
        ("h8 i9 g7", "W B", ["white", "black"]),
        ("h8 i9 g7", "down " * 9 + "enter right enter up enter", ["black", "white", "h1"]),
        ("h8 i9 g7 i7 f6", "l enter h enter", ["white", "black"]),
        ("h8 i9 g7 i7 f6", "right c 3", ["c3"]),
        ("h8 i9", "W B", []),
        ("h8 i9 g7 white", "W B", []),
    ],
)
async def test_a_colour_is_taken_by_its_key_or_with_the_cursor(position, keys, chosen):
    async with Table(load_game(SWAP2), position).run_test(size=ROOM) as pilot:
        await pilot.press(*keys.split())
        assert pilot.app.chosen == chosen


async def test_the_last_column_of_the_largest_board_can_be_typed():
    async with Table(load_game("gomoku:size=20")).run_test(size=ROOM) as pilot:
        await pilot.press(*"t20")
        assert pilot.app.chosen == ["t20"]


def test_a_miniature_has_stones_too():
    game, picture = shown("gomoku:size=9", "a9 b9")
    top, *_ = miniature(game, picture.state, PLAIN, 19, 9)
    assert top.plain.split()[:3] == ["●", "○", "·"]


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
def test_a_cursor_move_sends_few_bytes(tmp_path, size):
    command = (*INAROW, "play", "gomoku", "--second", "human", "--moves", "h8 i9 g9 i7 i8 g8")
    with Terminal(*command, size=size, env={"INAROW_HOME": tmp_path}) as terminal:
        terminal.wait("to move")
        terminal.settle(0.5)
        sent = []
        for key in "up", "right", "down", "left":
            terminal.press(key)
            sent.append(len(terminal.read(5) + terminal.settle(0.1)))
    assert 0 < sorted(sent)[-2] < 1500  # One may come with the title's news of the engine.


def test_a_score_is_never_cut_short_on_a_narrow_board():
    game, picture = shown("gomoku:size=20", "h8")
    scores = dict.fromkeys(game.moves(picture.state), Score(0.0)) | {0: Score(0.8)}
    text = text_of(paint(game, replace(picture, scores=scores), PLAIN))
    assert "++" in text and "~" not in text


def test_where_all_moves_do_as_well_only_a_few_are_marked_and_their_figures_stand_apart():
    game, picture = shown("gomoku", "h8")
    scores = dict.fromkeys(game.moves(picture.state), Score(-0.98))
    text = text_of(paint(game, replace(picture, scores=scores), PLAIN))
    assert text.count("~1") == 2 and "%~" not in text
    assert text.count("++") <= 12
