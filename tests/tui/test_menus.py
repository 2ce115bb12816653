import pytest

from inarow_saves import Record, Seat, Store
from inarow_tui.app import InarowApp
from inarow_tui.match.setup import Setup
from inarow_tui.terminal.settings import Settings
from tests.tui.user import User, match


async def test_a_new_game_is_two_keys_away_with_the_last_choices(open_app, store):
    Setup("ultimate:tiebreak=boards", "human:name=Ada", "mcts:sims=1000", rounds=3).remember(store)
    async with open_app() as user:
        await user.press("n", "enter")
        await user.sees("Ada to move")
        record = user.app.screen.controller.record
    assert (record.game, record.second.player) == ("ultimate:tiebreak=boards", "mcts:sims=1000")
    assert record.tags["Rounds"] == "3"


async def test_a_match_is_set_up_by_keys(open_app, store):
    async with open_app() as user:
        await user.press("n", "left", "down", "right", "down", "down", *"[b", "down", "right")
        await user.press("s", "enter")
        await user.sees("[b to move")
    assert Setup.recall(store) == Setup("ultimate:tiebreak=boards", "medium", "human:name=[b")


async def test_a_match_is_set_up_by_clicks(open_app, store):
    async with open_app() as user:
        for words in ("New match", "Connect Four", "Easy, level", "stay as", "Start ]"):
            await user.click(words)
        await user.sees("Player to move")
    assert Setup.recall(store) == Setup("tictactoe", "human:name=", "medium", "swap")


async def test_an_agent_that_cannot_play_the_chosen_game_gives_way(open_app, store):
    Setup("connect4", "human", "sequence").remember(store)
    async with open_app() as user:
        await user.press("n", "right")
        await user.sees("Medium")


async def test_continue_restores_the_game(open_app):
    async with open_app(match("connect4")) as user:
        await user.press("4", "4", "5")
    async with open_app() as user:
        await user.click("Continue")
        await user.sees("Bo to move")
        assert user.app.screen.controller.match.position == "4 4 5"


async def test_a_stored_game_that_cannot_be_played_is_not_continued(open_app, store):
    store.save(Record("chess", Seat("A"), Seat("B"), ("e4",)))
    async with open_app() as user:
        await user.press("c")
        await user.sees("There is no unfinished game")


async def test_settings_take_effect_and_are_kept(open_app, store):
    async with open_app() as user:
        await user.press("s", "right", "down", "right", "down", "down", "right", "escape")
        await user.sees("New match")
        assert user.text.isascii()
        assert not user.app.current_theme.dark
    assert Settings.recall(store) == Settings(dark=False, ascii=True, animate=False, numpad=True)


@pytest.mark.parametrize("game", ["tictactoe", "ultimate", "connect4"])
async def test_the_ascii_setting_holds_for_a_whole_match_screen(open_app, game):
    async with open_app(match(game, "human:name=Zoë 囲"), ascii=True) as user:
        await user.sees("Zoe ?? to move")
        assert user.text.isascii()


async def test_a_damaged_store_is_reported_and_play_goes_on(home):
    with Store(home) as store:
        store.set_setting("look", {})
    (path,) = home.iterdir()
    path.write_bytes(b"not a database" * 100)
    with Store(home) as store:
        async with InarowApp(store, opening=match("tictactoe")).run_test() as pilot:
            user = User(pilot)
            await user.press(*"14253")
            await user.sees("Ada wins")
            await user.sees("not saving")
    assert path.read_bytes() == b"not a database" * 100
