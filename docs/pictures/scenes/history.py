from dataclasses import replace

from inarow import TimeControl
from inarow_saves.reviews import finished_review
from inarow_tui.match.setup import Setup

ADA = "human:name=Ada"


def _add_own_games(store):
    store.save(Setup("gomoku", ADA, "medium").record("h8 i9 g9 i7 i8 g8 h7 j9"))
    store.save(Setup("tictactoe", "easy", ADA).record("1 5 2 3 4 7").ended("0-1"))
    won = Setup("connect4", ADA, "hard").record("4 1 5 1 3")
    won = replace(won, control=TimeControl(180, 2), times=(7.3,) * len(won.moves), assisted=True)
    finished_review(store, store.save(won.ended("1-0", "Hard resigned.")))


async def games(stage):
    stage.add_examples()
    _add_own_games(stage.store)
    user = await stage.open()
    await user.press("g")
    return user


async def paste(stage):
    await (await games(stage)).press("p")
