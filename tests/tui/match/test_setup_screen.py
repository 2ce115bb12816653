from inarow_tui.match.setup import Setup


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


async def test_an_agent_that_cannot_play_the_chosen_game_gives_way(open_app, store):
    Setup("connect4", "human", "sequence").remember(store)
    async with open_app() as user:
        await user.press("n", "right")
        await user.sees("Medium")
