from inarow_tui.match.setup import Setup


async def first_run(stage):
    await stage.open()


async def returning(stage):
    stage.add_examples()
    stage.store.save(Setup("connect4", "human:name=Ada", "hard").record("44444353335526"))
    await stage.open()


async def rules(stage):
    user = await stage.open()
    await user.press("question_mark")
