async def form(stage):
    user = await stage.open()
    await user.press("a")
