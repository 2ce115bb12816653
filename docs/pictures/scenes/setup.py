async def first_run(stage):
    user = await stage.open()
    await user.press("n")
