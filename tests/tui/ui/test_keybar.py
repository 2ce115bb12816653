from textual.binding import Binding

from inarow_tui.ui.page import Page


class Door(Page):
    BINDINGS = [
        Binding("o", "turn(True)", "open it", id="door.open", tooltip="open the door"),
        Binding("s", "turn(False)", "shut it", id="door.shut", tooltip="shut the door"),
    ]
    open = False

    def check_action(self, action, parameters):
        return parameters != (self.open,)

    def action_turn(self, open):
        self.open = open


async def test_the_bar_follows_what_is_on_offer_without_being_told(open_app):
    async with open_app(lambda app: app.push_screen(Door())) as user:
        await user.click("o open it")
        await user.sees("s shut it")
        assert "open it" not in user.text
        user.app.screen.open = False
        user.app.screen.say("The wind did that.")
        await user.sees("o open it")


async def test_a_click_that_waited_while_its_screen_was_covered_does_nothing(open_app):
    async with open_app(lambda app: app.push_screen(Door())) as user:
        door = user.app.screen
        await user.press("ctrl+p")
        for action in "turn(True)", "help":
            door.call_later(user.app.run_action, action, door)
        await user.press("escape")
        assert user.app.screen is door and not door.open
