from textual.content import Content

from inarow_tui.ui.text import Line, strip_of


async def test_a_line_can_be_drawn_in_no_width(open_app):
    async with open_app() as user:
        await user.app.screen.mount(line := Line())
        line.styles.width = 0
        await user.pilot.pause()
        assert strip_of(line, Content("words")).text == ""


async def test_a_hidden_line_asks_for_one_layout_for_each_change(open_app):
    async with open_app() as user:
        await user.app.screen.mount(line := Line("words"))
        await user.pilot.pause()
        line.display = False
        asked = []
        line.refresh = lambda **how: asked.append(how)
        for text in "", "", "more", "more":
            line.show(text)
        assert len(asked) == 2
