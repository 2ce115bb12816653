from inarow_tui.match.setup import Setup
from inarow_tui.review.screen import ReviewScreen
from inarow_tui.study.exercise import Stage
from tests.tui.user import match, until

TRAP = "4 1 5 1 3 1 6"
SLOW_LOSS = "46552334355433424364772277111177551122"
ULTIMATE = (
    "TR,ML ML,BR BR,BM BM,MR MR,TR TR,TL TL,BM BM,MM MM,MR MR,MR MR,TL TL,TL TL,TM TM,BR BR,MR "
    "MR,TM TM,TR TR,MR MR,BM BM,ML ML,BL BL,BL BL,BR BR,MM MM,TR TR,TM TM,MM MM,BR BR,ML ML,MM"
)


async def _reviewed(stage, game="connect4", moves=SLOW_LOSS, players=("human:name=Ada", "hard")):
    record = stage.store.save(Setup(game, *players).record(moves))
    user = await stage.open(lambda app: app.push_screen(ReviewScreen(record)))
    await until(lambda: not user.app.screen.controller.review.pending(), timeout=300)
    return user


async def summary(stage):
    await _reviewed(stage)


async def key_moment(stage):
    user = await _reviewed(stage)
    await user.press("space")


async def threats(stage):
    user = await _reviewed(stage)
    await user.press(*["left"] * 6, "w")


async def ultimate(stage):
    user = await _reviewed(stage, "ultimate", ULTIMATE)
    await user.press("space")


async def gomoku(stage):
    user = await _reviewed(stage, "gomoku", "h8 h9 i8 a1 j8 g8 k8 i9 l8", ("hard", "human:name=Bo"))
    await user.press("space")


async def line(stage):
    user = await _reviewed(stage, "ultimate", ULTIMATE)
    await user.press("space", "s", *["right"] * 3)


async def side_lines(stage):
    user = await _reviewed(stage, moves=TRAP, players=("hard", "human:name=Bo"))
    await user.press("n", *"3445", "left_square_bracket", *"62", "m", *"Try", "enter")
    await until(lambda: user.app.screen.controller.judgement)


async def retry(stage):
    user = await _reviewed(stage, moves=TRAP, players=("hard", "human:name=Bo"))
    await user.press("t", "7")
    await until(lambda: user.app.screen.exercise.stage is Stage.WRONG)


async def hint(stage):
    user = await stage.open(match("connect4", moves="4 1 5"))
    await user.press("i", "i")
    await user.sees("Hint 2 of 3")


async def guard(stage):
    user = await stage.open(match("connect4", moves="4 1 5"), guard=True)
    await user.press("1")
    await user.sees("Careful")


async def end_card(stage):
    user = await stage.open(match("connect4", "hard", "human:name=Bo", TRAP))
    await user.sees("accuracy")


async def comment(stage):
    user = await _reviewed(stage, moves=TRAP, players=("hard", "human:name=Bo"))
    await user.press("n", "m", *"Try")
