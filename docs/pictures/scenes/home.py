async def first_run(stage):
    await stage.open()


async def rules(stage):
    user = await stage.open()
    await user.press("question_mark")
