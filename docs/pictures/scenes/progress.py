import json
import random
from dataclasses import replace
from datetime import date, timedelta

from inarow.levels import FIRST_LEVEL, expected_score, nearest_level
from inarow.rating import Rating
from inarow_saves import Record, Seat, import_games
from inarow_saves.progress.people import claim_named
from inarow_saves.progress.rated_games import current_rating, mark_rated, remember_choice, save_game
from inarow_saves.reviews import COACH
from inarow_tui.match.setup import Setup

MOVES = tuple("4455")
MOTIFS = ["fork"] * 4 + ["missed-block"] * 3 + ["poisoned"] * 2 + ["stack", "zugzwang"]
_FRIENDLY = [
    Record("connect4", Seat(first), Seat(second), tuple(moves), "1-0")
    for first, second, moves in (
        ("Ada", "Bo", "4151316"),
        ("Bo", "Ada", "3141516"),
        ("Ada", "Cy", "4757376"),
    )
]


def rated_game(level="medium"):
    return replace(mark_rated(Setup("connect4", "human:name=Ada", level).record()), moves=MOVES)


def add_career(store, games=40):
    """A made-up player who improves a little with each game."""
    chance = random.Random(3)
    for number in range(games):
        rating = current_rating(store.database, "connect4")
        level = nearest_level("connect4", rating) if rating else FIRST_LEVEL
        won = chance.random() < expected_score("connect4", level, Rating(1300 + 12 * number))
        result = "1/2-1/2" if chance.random() < 0.1 else "1-0" if won else "0-1"
        record = save_game(store, rated_game(level).ended(result))
        motifs = json.dumps([{chance.choice(MOTIFS): 1}, {}])
        summary = record.id, COACH, chance.gauss(68 + number / 3, 4), 80, motifs
        day = str(date.today() - timedelta(games - number))
        with store.database.transaction() as connection:
            connection.execute("INSERT INTO summaries VALUES (?, ?, ?, ?, ?)", summary)
            connection.execute("UPDATE games SET date = ? WHERE id = ?", [day, record.id])
            connection.execute("UPDATE ratings SET date = ? WHERE id = ?", [day, number + 1])


async def empty(stage):
    await (await stage.open()).press("r")


async def career(stage):
    add_career(stage.store)
    await (await stage.open()).press("r")


async def warning(stage):
    stage.store.save(rated_game())
    remember_choice(stage.store, True)
    await (await stage.open()).press("n")


async def end_card(stage):
    add_career(stage.store, 3)
    stage.store.save(replace(rated_game(), moves=tuple("445566")))
    user = await stage.open()
    await user.press("c", "7")
    await user.sees("Your accuracy")


async def gomoku(stage):
    await (await stage.open()).press("r", "right", "right")


async def whose(stage):
    import_games(stage.store, _FRIENDLY)
    await (await stage.open()).press("g", "M")


async def friends(stage):
    import_games(stage.store, _FRIENDLY)
    claim_named(stage.store, "Ada")
    user = await stage.open()
    await user.press("r", "f")
    await user.sees("Fork")
