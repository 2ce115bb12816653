from tests.tui.user import match


async def connect4(stage):
    await stage.open(match("connect4", second="hard", moves="44444353335526", clock="3+2"))
