from inarow_tui.match.play_on_screen import PlayOnScreen
from inarow_tui.match.setup import Setup

WON, LOST = "4455663", "14141424"


async def first_run(stage):
    user = await stage.open()
    await user.press("n")


async def with_a_record(stage):
    for level, games in {
        "beginner": [WON] * 3,
        "easy": [WON] * 12 + [LOST],
        "medium": [LOST],
    }.items():
        for moves in games:
            stage.store.save(Setup(second=level).record(moves))
    Setup("connect4", "human:name=Ada", "mcts", "swap", 3, "3+2").remember(stage.store)
    user = await stage.open()
    await user.press("n", "down", "right", "right")


async def play_on(stage):
    record = Setup("ultimate").record("MM,TL TL,MM")
    await stage.open(lambda app: app.push_screen(PlayOnScreen(record, record.match())))


async def options(stage):
    Setup(second="mcts").remember(stage.store)
    user = await stage.open()
    await user.press("n", "m")


async def gomoku(stage):
    Setup("gomoku", "human:name=Ada", "human:name=Bo").remember(stage.store)
    await (await stage.open()).press("n")
