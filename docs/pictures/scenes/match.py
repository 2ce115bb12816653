from inarow_tui.ui.sizes import is_narrow
from tests.tui.user import match

ULTIMATE = (
    "MM,TL TL,MM MM,TM TM,MM MM,TR TR,BL BL,BR BR,TR TR,TR TR,ML ML,TL TL,TL TL,TR TR,TL TL,MR "
    "MR,BL BL,MM BM,TL TL,BM BM,MR"
)


async def connect4(stage):
    await stage.open(match("connect4", second="hard", moves="44444353335526", clock="3+2"))


async def ultimate(stage):
    user = await stage.open(match("ultimate", second="expert", moves=ULTIMATE))
    await user.hover("19. TL,BM" if is_narrow(user.app.size) else "15. TL,MR")


async def first_move(stage):
    await stage.open(match("ultimate", second="easy", clock="10+5", rounds=3))


async def won(stage):
    user = await stage.open(match("connect4", second="medium", moves="445566"))
    await user.press("3")


async def lost(stage):
    user = await stage.open(match("tictactoe", second="hard", moves="1 5 9 2", rounds=3))
    await user.press("x", "y")


async def gomoku(stage):
    await stage.open(match("gomoku", second="easy", moves="h8 h9 i8 g8 i9 j10", clock="10+5"))


async def gomoku_won(stage):
    await stage.open(match("gomoku", second="easy", moves="h8 h9 i8 g7 j8 g9 k8 i9 l8"))


async def resigning(stage):
    user = await stage.open(match("tictactoe", moves="1 5 9"))
    await user.press("x")


async def menu(stage):
    user = await stage.open(match("connect4", second="easy", moves="4453"))
    await user.app.screen.run_action("menu")
    await user.sees("Restart the round")


async def swap2(stage):
    await stage.open(match("gomoku:rule=standard,opening=swap2", moves="h8 h9 j10"))


async def renju(stage):
    await stage.open(match("gomoku:rule=renju", moves="e8 a1 f8 c1 g9 e1 g10 g1"))
