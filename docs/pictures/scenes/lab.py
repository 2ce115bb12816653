import re

from tests.tui.user import until


async def trained(stage):
    user = await stage.open()
    await user.press("l")
    await user.sees("Beatable")
    await user.press("t")
    await until(lambda: re.search(r"Training +\d{3},\d{3}", user.text), timeout=120)
    await user.press("t")
