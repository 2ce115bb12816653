from dataclasses import replace

import pytest

from docs.pictures.scenes.progress import add_career, rated_game
from inarow_saves.progress.rated_games import count_results, current_rating, remember_choice
from inarow_tui import routes


@pytest.mark.parametrize(("rated", "label"), [(None, "practice"), (True, "rated")])
async def test_a_first_game_is_offered_at_the_last_stakes(open_app, store, rated, label):
    if rated:
        remember_choice(store, rated)
    async with open_app() as user:
        await user.press("r")
        await user.sees("No rating yet.")
        await user.press("right")
        await user.click(f"Play Easy, {label}")
        record = user.app.screen.controller.record
    assert (record.game, record.second.player, record.rated) == ("ultimate", "easy", bool(rated))


async def test_home_and_progress_show_the_rating_and_a_motif_leads_to_puzzles(
    open_app, store, monkeypatch
):
    opened = []
    monkeypatch.setattr(routes, "open_puzzles", lambda _, *theme: opened.append(theme))
    add_career(store, 12)
    rating = current_rating(store.database, "connect4")
    async with open_app() as user:
        await user.sees(f"{rating} at Connect Four")
        await user.press("r")
        await user.sees(f"Rating {rating}")
        await user.sees("mistakes in 12 games")
        await user.press("p")
        assert opened == [("connect4", "poisoned")]


async def test_the_set_up_warns_of_a_game_that_was_left_and_the_card_shows_a_change(
    open_app, store
):
    store.save(rated_game())
    async with open_app() as user:
        await user.press("n")
        assert "Starting resigns" not in user.text
        await user.click("Rated")
        await user.sees("Starting resigns your unfinished rated game against Medium.")
        await user.press("right")
        assert "Starting resigns" not in user.text
        await user.press("escape", "c", "x", "y")
        await user.sees(f"{current_rating(store.database, 'connect4')} -")
        await user.sees("? means a first guess")


async def test_past_games_asks_before_a_rated_game_is_deleted(open_app, store):
    store.save(rated_game())
    async with open_app() as user:
        await user.press("g", "d")
        await user.sees("Deleting it now counts as a loss")
        assert count_results(store.database, "connect4") == 0
        await user.press("y")
        assert (count_results(store.database, "connect4"), store.games()) == (1, [])


@pytest.mark.parametrize(("moves", "results"), [("41", 0), ("4141", 1)])
async def test_past_games_asks_before_a_rated_game_is_reviewed(open_app, store, moves, results):
    record = store.save(replace(rated_game(), moves=tuple(moves)))
    async with open_app() as user:
        await user.press("g", "enter", "n")
        assert store.games() == [record]
        await user.press("enter", "y")
        await user.sees("Summary")
    (game,) = store.games()
    assert count_results(store.database, "connect4") == game.rated == game.finished == results
