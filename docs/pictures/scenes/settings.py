from inarow_tui.ui.confirm import ConfirmScreen


async def form(stage):
    user = await stage.open()
    await user.press("s")


async def keys(stage):
    user = await stage.open()
    await user.press("s")
    await user.click("Keys")


async def question(stage):
    user = await stage.open()
    detail = "The games that are over stay in Past games."
    user.app.screen.go(ConfirmScreen("Stop the tournament?", print, detail, "Stop", "Play on"))
