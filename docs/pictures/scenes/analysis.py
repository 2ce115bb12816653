import random

from textual import events

from inarow import Match, load_game
from inarow_saves import Record, Seat
from inarow_tui.analysis.screen import BoardScreen
from inarow_tui.analysis.sheet import Sheet
from tests.tui.user import until

ULTIMATE = "TR,ML ML,BR BR,BM BM,MR MR,TR TR,TL TL,BM BM,MM MM,MR MR,MR MR,TL TL,TL"


async def _settled(user):
    await until(lambda: not user.app.screen.controller.is_running("analysis"), timeout=300)
    return user


async def _board(stage, game="connect4", position=""):
    sheet = Sheet.of(Match(load_game(game), position))
    return await stage.open(lambda app: app.push_screen(BoardScreen(sheet)))


async def empty(stage):
    await _settled(await _board(stage))


async def mistake(stage):
    user = await _board(stage, position="4 4 5 3 5 5")
    await user.press("left_square_bracket", *"667")
    await _settled(user)


async def explorer(stage):
    chance = random.Random(1)
    for _ in range(80):
        moves = tuple(chance.choices("4444335526", k=4))
        result = chance.choice(["1-0", "1-0", "0-1", "1/2-1/2"])
        seats = Seat("Ada"), Seat("Bo")
        stage.store.save(Record("connect4", *seats, moves, result, owner=chance.randrange(2)))
    user = await _board(stage, position="4")
    await user.press("x")
    await _settled(user)


async def ultimate(stage):
    await _settled(await _board(stage, "ultimate", ULTIMATE))


async def gomoku(stage):
    await _settled(await _board(stage, "gomoku", "h8 i9 i8 j8 g8 h10"))


async def editor(stage):
    user = await _board(stage, position="4 4 5")
    await user.press("t", "o")


async def ultimate_editor(stage):
    user = await _board(stage, "ultimate", ULTIMATE)
    await user.press("t", "g")


async def new(stage):
    user = await _board(stage)
    await user.press("n")


async def copy(stage):
    user = await _board(stage, position="4 4 5")
    await user.press("c", "down", "down")


async def ambiguous(stage):
    user = await _board(stage, "tictactoe")
    user.app.post_message(events.Paste("55 51 13 37"))
    await user.sees("Which is meant?")
