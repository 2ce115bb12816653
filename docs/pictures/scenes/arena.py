from tests.tui.user import until


async def form(stage):
    user = await stage.open()
    await user.press("a")
    return user


async def standings(stage):
    user = await form(stage)
    await user.press("s")
    tournament = user.app.screen.tournament
    await until(lambda: len(tournament.records) >= 14, timeout=120)
    return user


async def leaving(stage):
    await (await standings(stage)).press("s", "escape")


async def gomoku(stage):
    user = await form(stage)
    await user.press("right", "right", "s")
    tournament = user.app.screen.tournament
    await until(lambda: len(tournament.records) >= 2, timeout=120)
