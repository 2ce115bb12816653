from threading import Event

import pytest

from inarow import InarowError, Player
from inarow.learning import DEFAULT_BRAIN, Brain, Rewards, beatable, train
from inarow_saves.brain_files import read_brain
from inarow_saves.brains import load_brain, save_brain
from inarow_tui.engine.messages import Train
from inarow_tui.engine.training import train_batch
from inarow_tui.lab import controller as flow
from inarow_tui.lab import plots
from inarow_tui.lab.controller import LabController, Mode
from inarow_tui.lab.screen import LabScreen
from inarow_tui.lab.snapshot import GAME, Count, History
from tests.tui.user import until


def the_lab(app):
    app.push_screen(LabScreen())


def stored(store):
    return load_brain(store, DEFAULT_BRAIN)


def finish(lab):
    while lab.persons_turn:
        lab.play(GAME.moves(lab.match.state)[0])


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(flow, "BEAT", 0.01)


@pytest.fixture
async def lab(store, engine):
    lab = LabController(store, engine, seed=1)
    lab.enter(Mode.PLAY)
    yield lab
    lab.close()


@pytest.fixture
def trained(store):
    brain = Brain()
    train(brain, 100, "self", Rewards(), 1)
    save_brain(store, DEFAULT_BRAIN, brain)
    return brain


async def test_a_game_with_a_person_teaches_one_learner_and_changes_sides(lab, store):
    finish(lab)
    expected = Brain()
    change = expected.learn(lab.match.moves, [Player.SECOND], Rewards())[-1]
    assert stored(store) == expected
    assert lab.with_person.games == 1
    await until(
        lambda: (lab.snapshots[1].state, lab.snapshots[1].after) == (change.state, change.after)
    )
    lab.play(0)
    assert (lab.person, len(lab.match.moves)) == (Player.SECOND, 1)


async def test_an_abandoned_game_teaches_nothing(lab, store):
    lab.play(4)
    lab.play(4)
    assert "taken" in lab.notice
    lab.enter(Mode.PLAY)
    assert lab.brain == stored(store) == Brain()
    assert not lab.match.moves


async def test_training_is_checkpointed_as_it_runs_and_kept_when_it_stops(lab, store):
    lab.configure(DEFAULT_BRAIN, "exploiter", Rewards())
    lab.toggle_training()
    await until(lambda: stored(store) != Brain())
    lab.toggle_training()
    assert stored(store) == lab.brain
    assert lab.history.risks[-1] == pytest.approx([beatable(lab.brain, side) for side in Player])
    assert lab.history.games == lab.in_training.games > 0


@pytest.mark.parametrize("partner", ["self", "random", "perfect", "exploiter"])
async def test_slow_motion_teaches_both_learners(lab, store, partner):
    lab.configure(DEFAULT_BRAIN, partner, Rewards())
    lab.toggle_slow()
    await until(lambda: lab.in_training.games >= 2)
    assert all(stored(store).boards(side) for side in Player)


async def test_show_me_how_beats_each_learner_in_turn_and_teaches_nothing(lab):
    for winner in Player:
        lab.show_how()
        await until(lambda: lab.match.outcome)
        assert lab.match.outcome.winner == winner
    assert lab.brain == Brain()


@pytest.mark.parametrize("games", [0, -1, 10**9])
def test_the_engine_refuses_a_batch_out_of_bounds(games):
    with pytest.raises(InarowError, match="a batch is from 1"):
        train_batch(Train([], games, "self", (3, 1, -1), 1), Event())


def test_the_history_stays_short_and_loses_no_game():
    history = History([(1, 1)])
    for _ in range(5000):
        history.add(Count(1, 2, 3), (0, 0))
    assert history.games == 30_000
    assert len(history.results) < 100


def test_a_small_risk_is_never_shown_as_none():
    assert [plots.percent(share) for share in (0, 1e-6, 0.99999)] == ["0.00%", "<0.01%", "99.99%"]


@pytest.mark.parametrize("ascii", [False, True])
async def test_the_lab_is_whole_at_the_least_size(open_app, ascii):
    async with open_app(the_lab, ascii=ascii) as user:
        for words in ("93.86%", "99.48%", "11%", "you won", "O won", "? help"):
            await user.sees(words)
        await user.press("5")
        await user.sees("its last move")
        await user.click("t train")
        await user.sees("games a second")
        await user.press("t", "c")
        await user.sees("appear as they train")


async def test_forgetting_twice_can_still_be_undone(open_app, store, trained):
    async with open_app(the_lab) as user:
        await user.press("f3", "f")
        await user.sees("93.86%")
        assert stored(store) == Brain()
        await user.click("undo  p setup")
        assert stored(store) == trained


async def test_saving_asks_before_replacing_and_loading_is_undone(
    open_app, store, trained, tmp_path
):
    store.set_setting("lab.place", str(tmp_path))
    async with open_app(the_lab) as user:
        await user.press("f1", "enter")
        await user.sees("saved in")
        await user.press("f3", "f1", "enter")
        await user.sees("there already")
        assert read_brain(tmp_path) == trained
        await user.press("escape")
        finish(user.app.screen.lab)
        before = stored(store)
        assert before not in (trained, Brain())
        await user.press("f2", "enter")
        await user.sees("are loaded")
        assert stored(store) == trained
        await user.press("u", "e", "enter", "enter")
        assert read_brain(tmp_path) == stored(store) == before


async def test_a_bad_file_is_refused_and_the_brain_stays(open_app, store, trained, tmp_path):
    for number in (1, 2):
        (tmp_path / f"MLplayer_{number}.txt").write_text("[/] nonsense\n")
    store.set_setting("lab.place", str(tmp_path))
    async with open_app(the_lab) as user:
        await user.press("i", "enter")
        await user.sees("Nothing changed")
        assert stored(store) == trained


async def test_the_setup_refuses_a_bad_reward_and_keeps_a_good_one(open_app):
    async with open_app(the_lab) as user:
        await user.press("p", "left", "down", "x", "enter")
        await user.sees("a whole number")
        await user.sees("Knows every weight")
        await user.press("backspace", "0", "down", "down", "down", "down", "[", "b", "enter")
        await user.sees("[b · v the exploiter · +30 +1 -1")
    async with open_app(the_lab) as user:
        await user.sees("[b · v the exploiter · +30 +1 -1")


async def test_a_damaged_brain_is_named_and_can_be_forgotten(open_app, store, trained):
    with store.database.transaction() as connection:
        connection.execute("UPDATE brains SET data = 'x'")
    async with open_app(the_lab) as user:
        await user.sees("is damaged")
        await user.press("f")
        await user.sees("forgot everything")


async def test_help_and_the_odds_tree_stop_training(open_app):
    async with open_app(the_lab) as user:
        await user.press("t", "question_mark")
        await user.sees("logarithmic")
        await user.press("escape", "t", "o", "escape")
        await user.sees("Your move, as X")


async def test_long_self_play_points_to_the_exploiter(open_app):
    async with open_app(the_lab) as user:
        user.app.screen.lab.in_training = Count(6000, 0, 0)
        await user.press("r")
        await user.sees("p offers the exploiter")
