import pytest

from inarow_tui.history.screen import HistoryScreen
from inarow_tui.ui.keys import Keymap, key_name
from tests.tui.user import match


def test_keys_have_the_names_that_people_use():
    keys = ("u", "U", "space", "escape", "left", "ctrl+n", "f1", "question_mark", "pageup", "é")
    assert " ".join(map(key_name, keys)) == "u U Space Esc ← Ctrl+N F1 ? PgUp é"


@pytest.mark.parametrize("keys", ["z", [], [7], [""], ["a,b"], ["+"], ["ctrl+q"], ["\x1b"], None])
def test_stored_keys_that_cannot_be_used_leave_the_usual_ones(store, keys):
    store.set_setting("keys", {"undo": keys, "quit": ["x"], "hint": ["z"]})
    assert Keymap.recall(store).rebound == {"hint": ["z"]}


async def test_a_rebound_key_works_and_is_shown_in_place_of_the_old_one(open_app, store):
    Keymap({"undo": ["z"], "digit_5": ["s"]}).remember(store)
    async with open_app(match("tictactoe")) as user:
        position = lambda: user.app.screen.controller.match.position  # noqa: E731
        await user.press("5", "1", "s", "u")
        assert position() == "1 5"
        await user.press("z")
        assert position() == "1"
        await user.sees("z undo")
        await user.press("?")
        await user.sees("1 2 3 4 s 6")
        await user.click("z U")
        assert position() == ""


async def test_a_rebound_letter_is_not_taken_from_a_text_box(open_app, store):
    Keymap({"submit": ["z"], "back": ["f5"], "history.paste": ["w"]}).remember(store)
    async with open_app(lambda app: app.push_screen(HistoryScreen())) as user:
        await user.sees("w pastes one in")
        await user.press("/", *"zwz")
        await user.sees("zwz")
        await user.press("f5", "f5")
        await user.sees("New match")


async def test_the_stored_key_of_an_action_that_is_gone_does_no_harm(open_app, store):
    store.set_setting("keys", {"history.record": ["z"], "home.settings": ["f9"]})
    async with open_app() as user:
        await user.press("z", "f9")
        await user.click("Keys ]")
        await user.sees("1 changed")
