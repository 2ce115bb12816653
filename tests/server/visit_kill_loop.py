"""Kill a whole server with SIGKILL again and again, while members use it by SSH and by websocket.

Run `python -m tests.server.visit_kill_loop [SEED]`. In each life of the server, a newcomer takes a
name, links a second device and drills the openings, and six members go on with a round robin. After
each kill, all that any screen showed must be on the disk. The loop ends with the tournament, whose
standings must be those that the archive gives.
"""

import asyncio
import itertools
import random
import re
import shutil
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from pathlib import Path

import psutil

from inarow_saves.club.store import account_folder
from inarow_saves.schedule import Deck, load_cards
from inarow_server import control
from inarow_server.transports.web import tokens
from tests.server.harness import Host
from tests.server.web.client import Client
from tests.tui.kills import SCORES, left_behind

PLAYERS = [f"p{number}" for number in range(6)]
# The server as it is, but for its pauses before a round.
SERVER = """
from inarow_server.lobby import tournaments
tournaments.COUNTDOWN_SECONDS = tournaments.RETURN_SECONDS = 0.5
from inarow_tui.__main__ import main
main()
"""


class Device:
    """An SSH key or a browser. It shows `text` while it is connected."""

    def __init__(self, host, name, is_browser):
        self.host, self.name, self.is_browser = host, name, is_browser
        self.cookie = ""

    @property
    def key(self):
        if self.is_browser:
            return tokens.key_id(self.cookie.partition("=")[2])
        return self.host.home_of(self.name).name

    async def connect(self, stack, code=""):
        if not self.is_browser:
            command = ("join", code) if code else ()
            self._screen = stack.enter_context(self.host.ssh(self.name, "-t", command=command))
            return
        client = await stack.enter_async_context(Client(self.host.url))
        client.cookie = self.cookie
        self._screen = await client.visit(code=code)
        self.cookie = client.cookie

    async def type(self, text):
        if self.is_browser:
            await self._screen.type(text)
        else:
            self._screen.send(text)

    async def look(self, seconds=0.05):
        if self.is_browser:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while await self._screen.read():
                        pass
                    await asyncio.sleep(seconds)
        else:
            await asyncio.sleep(seconds)
            self._screen.settle(0)
        return str(self._screen.text)

    async def wait(self, pattern):
        while not (found := re.search(pattern, await self.look())):
            pass
        return found

    async def give_name(self):
        await self.wait("Your name")
        await self.type(f"{self.name}\r")


class Shown:
    """What the screens have promised."""

    def __init__(self):
        self.names = {}
        """By key."""
        self.answers = {}
        """By name, how many answers of a drill."""
        self.points = {}
        """By name and round."""


async def newcomer(host, stack, number, shown, chance):
    first, second = (Device(host, f"n{number}" + "b" * n, (number + n) % 2) for n in (0, 1))
    await first.connect(stack)
    await first.give_name()
    await first.wait(f"Welcome, {first.name}")
    shown.names[first.key] = first.name
    await first.type("oan")
    code = (await first.wait(r" link (\S{14})"))[1]
    await second.connect(stack)
    await second.wait("Your name")
    await second.type(f"\t{code}\r")
    while "now belongs" not in await second.look() + str(getattr(second._screen, "ending", "")):
        pass
    shown.names[second.key] = first.name
    await second.connect(stack)
    await second.wait("Welcome, ")
    await second.type("d\r")
    while True:
        text = await second.look(0.1)
        shown.answers[first.name] = len(re.findall("[✓✗]", text.partition("This drill")[2][:200]))
        await second.type("n" if "End of the line" in text else chance.choice("  1234567"))


async def player(device, stack, code, shown, chance):
    await device.connect(stack, code)
    while True:
        text = await device.look(0.1)
        round, result = re.search(r"round (\d) ·", text), re.search(r"│ +(\w+ wins?|Draw)\b", text)
        if round and result:
            points = {"You win": 1, "Draw": 0.5}.get(result[1], 0)
            assert shown.points.setdefault((device.name, int(round[1])), points) == points
        elif round and "Your move" in text:
            await device.type(chance.choice("123456789"))


def kill(host):
    for process in psutil.Process(host.process.pid), *host.children():
        with suppress(psutil.NoSuchProcess):
            process.kill()
    host.process.wait()


async def next_promises(shown, chance):
    """Return just after the screens have shown one or two more things of one kind."""
    counts = (
        lambda: len(shown.names),
        lambda: sum(shown.answers.values()),
        lambda: len(shown.points),
    )
    count = chance.choice(counts)
    wanted = count() + chance.randint(1, 2)
    while count() < wanted:
        await asyncio.sleep(0.002)


async def live(host, scripts):
    """Run the scripts until one ends, and then kill the server and its apps."""
    async with AsyncExitStack() as stack:
        tasks = [asyncio.create_task(script(stack)) for script in scripts]
        done, _ = await asyncio.wait(tasks, timeout=20, return_when=asyncio.FIRST_COMPLETED)
        kill(host)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        for task in done:
            task.result()


@contextmanager
def club_left_behind(host):
    with tempfile.TemporaryDirectory() as copy:
        for path in host.data.glob("club.db*"):
            shutil.copy(path, copy)
        with closing(sqlite3.connect(Path(copy, "club.db"))) as club:
            assert club.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            yield club


def check_promises(host, shown):
    """Whether the tournament has ended."""
    with club_left_behind(host) as club:
        query = (
            "SELECT keys.id, name FROM keys JOIN accounts ON account = accounts.id AND owns_name"
        )
        assert shown.names.items() <= dict(club.execute(query)).items()
        names = dict(club.execute("SELECT id, name FROM accounts"))
        points = {}
        query = "SELECT round, first, second, first_points, second_points FROM pairings"
        for round, first, second, *scores in club.execute(query):
            points[names[first], round], points[names[second], round] = scores
        assert shown.points.items() <= points.items()
        (finished,) = club.execute("SELECT finished FROM tournaments").fetchone()
    for id, name in names.items():
        if shown.answers.get(name):
            with left_behind(account_folder(host.data, id)) as store:
                cards = load_cards(store, Deck.OPENINGS, "connect4")
            assert sum(bool(card.reviewed and card.due) for card in cards) >= shown.answers[name]
    return finished


def check_standings(host, code, devices):
    with club_left_behind(host) as club:
        games = club.execute(
            "SELECT table_id, first_name, second_name, result FROM games"
        ).fetchall()
        assert club.execute("SELECT count(*) FROM rating_changes").fetchone() == (2 * len(games),)
    assert sorted(sorted(game[1:3]) for game in games) == list(
        map(list, itertools.combinations(PLAYERS, 2))
    )
    points = Counter()
    for _, first, second, result in games:
        points.update({first: SCORES[result], second: 1 - SCORES[result]})
    view, _ = control.command(host.data, "standings", {"code": code})
    assert {row["name"]: row["points"] for row in view["standings"]} == dict(points)
    for device in devices:
        with left_behind(account_folder(host.data, device.key)) as store:
            own = sorted(game.tags["Table"] for game in store.games())
        assert own == sorted(id for id, *names, _ in games if device.name in names)
    return len(games)


async def enter(host, code, devices):
    async with AsyncExitStack() as stack:
        for device in devices:
            await device.connect(stack, code)
            await device.give_name()
            await device.wait("You are in")
        await asyncio.to_thread(control.command, host.data, "start", {"code": code})
        kill(host)


def main(seed=0):
    chance, shown, program = random.Random(seed), Shown(), (sys.executable, "-c", SERVER)
    with tempfile.TemporaryDirectory() as folder, Host(folder, "--web", 0, program=program) as host:
        terms = {"name": "Night", "system": "round-robin", "game": "tictactoe"}
        terms["pace"] = {"clock": "10+0", "rated": True}
        code, _ = control.command(host.data, "create", terms)
        devices = [Device(host, name, number % 2) for number, name in enumerate(PLAYERS)]
        asyncio.run(enter(host, code, devices))
        for kills in itertools.count(1):
            host.start()
            if check_promises(host, shown):
                break
            scripts = [lambda stack, n=kills: newcomer(host, stack, n, shown, chance)]
            scripts += [lambda s, d=device: player(d, s, code, shown, chance) for device in devices]
            asyncio.run(live(host, [*scripts, lambda _: next_promises(shown, chance)]))
            check_promises(host, shown)
        host.stop()
        games = check_standings(host, code, devices)
    print(f"{kills} kills: {games} games, each counted once, and the standings are the archive's")
    answers, results = sum(shown.answers.values()), len(shown.points)
    print(f"Shown and kept: {len(shown.names)} keys, {answers} drill answers, {results} results")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
