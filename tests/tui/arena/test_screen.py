"""The arena screen, and outside programs in `inarow play`."""

import shlex
import sys

import pytest

from inarow_saves import Record, Seat, format_record, read_text
from tests.terminal import INAROW, Terminal, survivors


async def test_a_tournament_is_set_up_run_kept_and_reviewed(open_app, store):
    async with open_app() as user:
        await user.press("a", "left", "left", "down", "down", "left", "left")
        for words in ("[x] Beginner", "[x] Easy", "[x] Medium", "[ ] Master", "Start  s"):
            await user.click(words)
        await user.sees("Finished: 2 of 2 games")
        await user.sees("1  Master")
        await user.sees("Game 1")
        await user.press("escape")
        await user.sees("2 games would be lost")
        await user.press("n")
        await user.press("question_mark")
        await user.sees("Elo ranks")
        await user.press("escape", "S", "S")
        await user.press("enter")
        await user.sees("accurate")
        await user.press("escape", "escape")
        await user.sees("2 players, 2 games")
    games = store.games()
    assert sorted(record.first.player for record in games) == ["master", "random"]
    assert games[0].moves[:2] == games[1].moves[:2]


async def test_a_tournament_stops_at_once_during_a_search(open_app):
    async with open_app() as user:
        await user.press("a")
        for words in ("[x] Beginner", "[x] Easy", "[x] Medium", "such as"):
            await user.click(words)
        user.app.focused.value = "alphabeta:depth=40"
        await user.press("enter")
        await user.sees("Playing")
        await user.sees("Live")
        await user.sees("Random v Alphabeta")
        await user.press("escape")
        await user.sees("still being played")
        await user.press("escape", "s")
        await user.sees("Stopped: 0 of 10")


async def test_any_named_board_can_be_chosen_and_a_tournament_thrown_away(open_app):
    async with open_app() as user:
        await user.press("a")
        await user.click("Gomoku")
        await user.click("Tic-tac-toe")
        await user.click("5x5, four in a row")
        await user.press("s")
        assert user.app.screen.tournament.game.spec == "tictactoe:width=5,height=5,connect=4"
        await user.press("escape", "y")
        await user.sees("4 players, 60 games")


async def test_the_arena_screen_starts_no_program(open_app):
    async with open_app() as user:
        await user.press("a", "question_mark")
        await user.sees("Every ticked player")
        await user.press("escape")
        await user.click("such as")
        await user.press(*"exec:ls", "enter")
        await user.sees("Cannot start")


@pytest.mark.parametrize("kind", ["exec", "codingame"])
async def test_a_stored_game_never_starts_a_program(kind, open_app, store, tmp_path):
    bot = Seat("bot", f"{kind}:touch {tmp_path / 'ran'}")
    store.save(Record("tictactoe", Seat("Ada"), bot, ("5",)))
    async with open_app() as user:
        await user.press("c")
        await user.sees("a program plays only if")
    assert not (tmp_path / "ran").exists()


def test_a_program_plays_until_it_forfeits_and_the_result_survives_export(store):
    script = "import sys\nfor line in sys.stdin: print(1, flush=True)"
    bot = f"exec:{shlex.join([sys.executable, '-c', script])}"
    with Terminal(*INAROW, "play", "tictactoe", "--second", bot, "--moves", "5") as terminal:
        terminal.wait("Player to move")
        children = terminal.children()
        terminal.press("9")
        terminal.wait("O forfeits: played '1', but the top left cell is taken")
        terminal.press("ctrl+q")
        assert terminal.wait_for_exit() == 0
    assert survivors(children) == []
    (record,) = store.games()
    (again,) = read_text(format_record(record))
    assert (again.moves, again.result) == (("5", "1", "9"), "1-0")
    assert again.termination == record.termination
