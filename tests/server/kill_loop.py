"""Kill a lobby with SIGKILL again and again, while pairs play rated games as fast as they can.

Run `python -m tests.server.kill_loop KILLS`. Every result that a player saw must be in the archive,
and once in both players' stores. The ratings must be those that the results give, counted once
each, and no move that a player saw may be lost.
"""

import asyncio
import json
import random
import shutil
import socket
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from inarow.rating import Rating
from inarow_saves.club.games import find_game, games_of
from inarow_saves.club.store import ClubStore, account_folder
from inarow_server.lobby.accounts import Account
from inarow_server.lobby.lobby import Lobby
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.messages import Enter, GamePace, Move, Pair
from tests.tui.kills import SCORES, Change, left_behind

NAMES = [f"p{number}" for number in range(6)]


async def serve(folder, descriptors):
    lobby = Lobby(folder, 60, 10**6)
    Rating().after(Rating(), 1)  # Otherwise most kills would fall within this import.
    visits = []
    for name, descriptor in zip(NAMES, descriptors, strict=False):
        streams = await asyncio.open_connection(sock=socket.socket(fileno=int(descriptor)))
        visits.append(
            lobby.serve(Account(name, name, False, account_folder(folder, name)), *streams)
        )
    await asyncio.gather(*visits)
    await lobby.close()


def play(sock, chance, seen, shown, results):
    client = LobbyClient(sock)

    def hear(message):
        if table := message.table:
            shown[table.id] = max(shown.get(table.id, ()), table.moves, key=len)
        if (table := message.table) and table.result != "*":
            assert seen.setdefault(table.id, table.result) == table.result
            results.put_nowait(table.id)
        elif table and (match := table.match()).turn == table.side:
            move = match.game.format_move(chance.choice(match.game.moves(match.state)))
            client.ask(Move(table.id, len(table.moves), move))
        if message.playing is False or (
            message.overview and not (client.playing or message.overview.mine)
        ):
            client.ask(Pair("tictactoe", GamePace("10+0", rated=True)))

    client.listeners.append(hear)
    client.ask(Enter())
    client.start()
    return client


async def start(folder, descriptors=()):
    command = sys.executable, "-m", __spec__.name, "serve", folder, *map(str, descriptors)
    return await asyncio.create_subprocess_exec(*command, pass_fds=descriptors)


async def kill_once(folder, chance, seen):
    ours, theirs = zip(*(socket.socketpair() for _ in NAMES), strict=True)
    process, results = await start(folder, [s.fileno() for s in theirs]), asyncio.Queue()
    for sock in theirs:
        sock.close()
    shown = {}
    clients = [play(sock, chance, seen, shown, results) for sock in ours]
    try:
        for _ in range(chance.randint(1, 12)):
            await asyncio.wait_for(results.get(), 120)
        await asyncio.sleep(chance.random() * 0.02)
    finally:
        process.kill()
        await process.wait()
    for client in clients:
        await client.close()
    with tempfile.TemporaryDirectory() as copy:  # The next start still has to recover the file.
        for path in Path(folder).glob("club.db*"):
            shutil.copy(path, copy)
        with ClubStore(Path(copy)) as club:
            stored = dict(club.database.read("SELECT table_id, moves FROM games"))
    for id, moves in shown.items():
        assert tuple(json.loads(stored.get(id, "[]"))[: len(moves)]) == moves


def check(folder, seen):
    games, copies = {}, Counter()
    for name in NAMES:
        with left_behind(account_folder(folder, name)) as store:
            for game in store.games(10**6):
                assert games.setdefault(game.tags["Table"], game).result == game.result
                copies[game.tags["Table"], name] += 1
    assert set(copies.values()) == {1} and len(copies) == 2 * len(games)
    assert all(games[id].result == result for id, result in seen.items())
    with ClubStore(folder) as club:
        read = club.database.read
        assert list(read("PRAGMA integrity_check")) == [("ok",)]
        found = [game for name in NAMES for game in games_of(club.database, name, name, 10**6)]
        archived = [find_game(club.database, game.id) for game in found]
        rows = read("SELECT account, table_id, value, deviation FROM rating_changes ORDER BY id")
        counted = [Change(account, id, Rating(*rating)) for account, id, *rating in rows]
        rows = read("SELECT account, value, deviation FROM ratings")
        latest = {account: Rating(*rating) for account, *rating in rows}
    assert {(g.table_id, g.record.result) for g in archived} == {
        (id, game.result) for id, game in games.items()
    }
    order = [change.source for change in counted]
    assert Counter(order) == dict.fromkeys(games, 2)
    ratings = defaultdict(Rating)
    for game in map(games.get, dict.fromkeys(order)):
        first, second, score = game.first.name, game.second.name, SCORES[game.result]
        a, b = ratings[first], ratings[second]
        ratings[first], ratings[second] = a.after(b, score), b.after(a, 1 - score)
    assert ratings == latest == {change.player: change.rating for change in counted}
    return len(games)


async def main(kills):
    chance, seen = random.Random(0), {}
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(kills):
            await kill_once(folder, chance, seen)
        await (await start(folder)).wait()  # With no visitors, it hands out what is owed and stops.
        print(f"{kills} kills: {check(Path(folder), seen)} results, each counted once")


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        asyncio.run(serve(Path(sys.argv[2]), sys.argv[3:]))
    else:
        asyncio.run(main(int(sys.argv[1])))
