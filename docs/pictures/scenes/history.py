async def games(stage):
    stage.add_examples()
    user = await stage.open()
    await user.press("g")
    return user


async def paste(stage):
    await (await games(stage)).press("p")
