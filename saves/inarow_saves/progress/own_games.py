"""Which games the owner has played, and how they ended. No import counts."""

from collections import Counter, defaultdict

from inarow.spec import split_spec
from inarow_saves.database import Database
from inarow_saves.selection import OUTCOMES

_OWN = "owner IS NOT NULL AND imported = 0"


def games_played(database: Database) -> list[str]:
    """The specs of the owner's games. Each is one seek in the index."""
    query = f"SELECT game FROM games WHERE {_OWN} AND game > ? ORDER BY game LIMIT 1"
    specs = [""]
    while (rows := list(database.read(query, specs[-1:]))) and isinstance(rows[0][0], str):
        if rows[0][0] in specs:  # It is not UTF-8, so it does not sort as it was read.
            break
        specs.append(rows[0][0])
    return specs[1:]


def results_by_opponent(database: Database, game: str) -> dict[str, Counter[str]]:
    """The games `won`, `drawn` and `lost` by the agent's name, which is `human` in a lobby."""
    columns = "first_player, second_player, owner, result"
    query = f"SELECT {columns}, count(*) FROM games WHERE {_OWN} AND game = ? GROUP BY {columns}"
    results: dict[str, Counter[str]] = defaultdict(Counter)
    for *players, owner, result, number in database.read(query, [game]):
        if result in OUTCOMES and owner in (0, 1):
            results[split_spec(str(players[1 - owner]))[0]][OUTCOMES[result][owner]] += number
    return dict(results)
