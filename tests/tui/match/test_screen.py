import random

import pytest

from inarow import Match, load_game
from inarow_tui.boards import Board
from inarow_tui.home.screen import HomeScreen
from inarow_tui.match.opening import local_screen
from inarow_tui.match.setup import Setup
from tests.terminal import INAROW, Terminal
from tests.tui.user import inarow, match, until

WHOLE_GAMES = [("tictactoe", "1 4 2 5 3"), ("connect4", "1 2 1 2 1 2 1")]


def won_ultimate():
    """The shortest of some seeded random games that X wins."""
    games = []
    for seed in range(200):
        played, chance = Match(load_game("ultimate")), random.Random(seed)
        while not played.outcome:
            played.play(chance.choice(played.game.moves(played.state)))
        if played.outcome.winner == 0:
            games.append(played)
    return min(games, key=lambda played: len(played.moves))


def ultimate_keys(played):
    for state, move in zip(played.states, played.moves, strict=False):
        if len(played.game.open_grids(state)) > 1:
            yield str(move // 9 + 1)
        yield str(move % 9 + 1)


@pytest.mark.parametrize(("game", "moves"), WHOLE_GAMES)
async def test_a_whole_game_by_number_keys(open_app, store, game, moves):
    async with open_app(match(game)) as user:
        await user.press(*moves.split())
        await user.sees("Ada wins")
    assert [(" ".join(r.moves), r.result) for r in store.games()] == [(moves, "1-0")]


async def test_a_whole_game_of_ultimate_by_number_keys(open_app, store):
    played = won_ultimate()
    async with open_app(match("ultimate")) as user:
        await user.press(*ultimate_keys(played))
        await user.sees("Ada wins")
    assert " ".join(store.games()[0].moves) == played.position


@pytest.mark.parametrize("game", ["tictactoe", "connect4", "ultimate"])
async def test_a_whole_game_by_clicks(open_app, store, game):
    async with open_app(match(game, second="random")) as user:
        local, board = user.app.screen.controller, user.app.screen.query_one(Board)
        places = {
            move: board.content_region.offset + area.offset
            for move, area in board.places(board.size).items()
        }
        clicked = []
        while not local.record.finished:
            clicked.append(local.match.game.moves(local.match.state)[-1])
            await user.click_at(*places[clicked[-1]])
            await until(lambda: local.can_move or local.record.finished)
        await user.sees("rematch")
    assert list(store.games()[0].match().moves[::2]) == clicked


async def test_the_cursor_plays_by_arrows_and_enter(open_app):
    async with open_app(match("connect4")) as user:
        await user.press("left", "enter", "l", "l", "space")
        assert user.app.screen.controller.match.position == "3 5"


@pytest.mark.parametrize(
    ("game", "moves", "key", "reason"),
    [
        ("tictactoe", "5", "5", "the centre cell is taken"),
        ("connect4", "111111", "1", "column 1 is full"),
        ("ultimate", "MM,MM", "5", "that cell is taken"),
    ],
)
async def test_a_refused_move_says_why(open_app, game, moves, key, reason):
    async with open_app(match(game, moves=moves)) as user:
        await user.press(key)
        await user.sees(reason)


async def test_the_move_list_steps_through_the_game_without_changing_it(open_app, store):
    async with open_app(match("ultimate", moves="MM,TL TL,BR BR,MM")) as user:
        await user.click("TL,BR")
        await user.sees("Move 2 of 3")
        await user.press("[", "[", "[")
        await user.sees("The start")
        await user.press("]", "]", "]")
        await user.sees("Bo to move")
    assert len(store.unfinished().moves) == 3


async def test_a_hint_and_scores_name_the_winning_move(open_app):
    async with open_app(match("tictactoe", moves="1 4 2 5")) as user:
        await user.click("i hint")
        await user.sees("Hint 1 of 3")
        await user.press("i", "i")
        await user.sees("Hint: 3 (win in 1)")
        await user.press("e")
        await user.sees("draw")


async def test_undo_and_restart_answer_during_a_search(open_app):
    async with open_app(
        match("connect4", second="alphabeta:depth=40,time=600"), figures=True
    ) as user:
        for key in "ur":
            await user.press("4")
            await user.sees("nodes")
            await user.press(key)
            await user.sees("Ada to move")
            assert user.app.screen.controller.match.position == ""


async def test_space_starts_the_next_round_with_sides_swapped(open_app):
    async with open_app(match("tictactoe", moves="1 4 2 5 3", rounds=2, order="swap")) as user:
        await user.sees("Space starts round 2")
        await user.press("space")
        await user.sees("Bo to move")
        await user.press(*"142596")
        await user.sees("Ada takes the match, 2-0")


async def test_a_draw_is_said_in_words(open_app):
    async with open_app(match("tictactoe", moves="5 1 9 3 2 8 4 6")) as user:
        await user.press("7")
        await user.sees("Draw")


async def test_the_rules_are_under_the_question_mark(open_app):
    async with open_app(match("ultimate:tiebreak=boards")) as user:
        await user.press("?")
        await user.sees("Nine small grids")
        await user.press(*["down"] * 12)
        rules = " ".join(line.split("│")[1] for line in user.text.split("\n") if "│" in line)
        assert "whoever has won more grids wins" in " ".join(rules.split())
        await user.press("escape")
        await user.sees("Ada to move")


async def test_a_small_terminal_says_what_it_needs_and_plays_nothing(open_app, store):
    async with open_app(match("tictactoe"), size=(60, 20)) as user:
        await user.sees("needs 40x24")
        await user.press("5")
        await user.pilot.resize_terminal(80, 24)
        await user.sees("Ada to move")
    assert store.games() == []


def test_keys_typed_ahead_act_on_the_position_that_they_follow(store):
    played = won_ultimate()
    with Terminal(*INAROW, "play", "ultimate", "--second", "human") as terminal:
        terminal.wait("to move")
        terminal.send("".join(ultimate_keys(played)))
        terminal.wait("Player 1 wins", timeout=10)
    assert " ".join(store.games()[0].moves) == played.position


async def test_the_lessons_of_ultimate_give_way_to_the_moves(open_app):
    opening = "MM,TL TL,TM TM,TR TR,ML ML,MR MR,BL BL,BM"
    async with open_app(match("ultimate", moves=opening)) as user:
        await user.sees("How to play")
        await user.press("9")
        await until(lambda: "How to play" not in user.text)


async def test_a_click_on_a_key_in_the_help_uses_it(open_app):
    async with open_app(match("tictactoe", moves="1 2")) as user:
        await user.click("? help")
        await user.click("[ ]")
        await user.sees("Move 1 of 2")


async def test_the_row_that_tmux_takes_costs_only_the_title(open_app):
    async with open_app(match("connect4", moves="44")) as user:
        await user.sees("Ada to move")
        whole = user.text.split("\n")
        await user.pilot.resize_terminal(80, 23)
        await until(lambda: user.text.split("\n") == whole[1:], lambda: user.text)
        await user.press("5")
        await user.sees("Bo to move")


async def test_resigning_and_draws_by_keys(open_app, store):
    async with open_app(match("tictactoe", moves="5 1")) as user:
        await user.press("x")
        await user.sees("y resigns for Ada")
        await user.press("escape", "d")
        await user.sees("Ada offers a draw")
        await user.press("n", "x", "y")
        await user.sees("Bo wins   Ada resigned.")
        await user.press("space", "d", "d")
        await user.sees("Agreed by both players.")
    assert [record.result for record in store.games()] == ["1/2-1/2", "0-1"]


async def test_the_clocks_are_on_the_cards_and_stand_behind_the_help(open_app, timer):
    record = Setup("connect4", "human:name=Ada", "human:name=Bo", clock="0.5+0").record("44")
    async with open_app(lambda app: app.push_screen(local_screen(app, record, 1, timer))) as user:
        await timer.advance(3.5)
        await user.sees("0:27")
        await user.press("?")
        await timer.advance(100)
        await user.press("escape")
        await user.sees("0:27")
        await timer.advance(27)
        await user.sees("Bo wins on time")


async def test_the_clock_is_chosen_in_set_up_and_remembered(open_app, store):
    async with open_app() as user:
        await user.press("n")
        await user.click("1+0")
        await user.sees("Each side has 1 minute.")
        await user.press("enter")
        await user.sees("1:00")
    assert Setup.recall(store).clock == "1+0"


async def test_reviewing_an_unfinished_game_from_past_games_marks_it(open_app, store):
    store.save(Setup("tictactoe").record("5 1"))
    async with open_app() as user:
        await user.press("g")
        await user.sees("Easy")
        await user.press("enter")
        await user.sees("Summary")
    assert [record.assisted for record in store.games()] == [True]


async def test_home_is_made_on_the_way_back_from_a_match_that_opened_the_app(open_app):
    async with open_app(match("tictactoe", moves="5")) as user:
        assert not any(isinstance(screen, HomeScreen) for screen in user.app.screen_stack)
        await user.press("escape", "c")
        await user.sees("Bo to move")
        await user.press("escape", "escape")
        await user.sees("New match")


def test_a_clock_from_the_command_line_is_checked():
    status, _, errors = inarow("play", "connect4", "--clock", "3 min")
    assert status != 0
    assert "a clock is MINUTES+SECONDS, such as 3+2" in errors
