"""A seeded walk of random keys, clicks, pastes and resizes over the whole app.

Chance alone would seldom leave a screen, so between spells the walk is led to each in turn.
The tests take short ones. For a long one: `python -m tests.tui.walk FIRST_SEED SEEDS STEPS`.
"""

import asyncio
import contextlib
import inspect
import os
import random
import socket
import sys
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

from textual import events

from inarow import game_names
from inarow_saves import Store, import_games, read_file
from inarow_saves.progress.rated_games import remember_choice
from inarow_server.lobby.accounts import Account
from inarow_server.lobby.lobby import Lobby
from inarow_tui.app import InarowApp
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.messages import Accept, Challenge, Resign
from inarow_tui.terminal.look import Settings
from inarow_tui.ui.sizes import fits
from inarow_tui.visit import Entrances, Visit
from tests.tui.user import until
from tests.tui.ways import VISITORS_WAYS, WAYS, answers, go_to, post_key, resize, screen_name

EXAMPLES = Path(__file__).parents[2] / "saves/examples"
ENTRANCES = Entrances("-p 2222 club.example", "https://club.example")
KEYS = [
    *("up", "down", "left", "right", "enter", "space") * 4,
    *"123456789" * 2,
    *"abcdefghijklmnoprstuvwxyCJLNRSUW0[]{}.+-=?é囲",
    *(
        "tab",
        "shift+tab",
        "home",
        "end",
        "pageup",
        "pagedown",
        "backspace",
        "f1",
        "f2",
        "f3",
        "slash",
        "delete",
        "ctrl+o",
        "ctrl+p",
    ),
]
PASTES = [
    "4453",
    "MM,TL TL,MM",
    "[b [",
    "\x1b[31mred\x00",
    "1 2 3\n\n9 9",
    "",
    "x" * 3000,
    "?pos=44",
]
SIZES = [
    *[(80, 24)] * 4,
    *[(40, 24)] * 2,
    *((81, 25), (140, 40), (200, 60), (80, 60), (200, 24), (46, 38), (20, 5), (1, 1)),
]
SPELLS = (10, 10, 20, 20, 20, 80)
"""How many steps may pass before the walk is led to the next screen."""


class Unquittable(InarowApp):
    CSS_PATH = Path(inspect.getfile(InarowApp)).with_name(InarowApp.CSS_PATH)

    def action_quit(self):
        pass


def mouse(kind, x, y):
    return kind(None, x, y, 0, 0, 1, False, False, False, x, y)


def act(app, chance):
    """Post events as the terminal driver does, so that they can come faster than the app works."""
    roll, (width, height) = chance.random(), app.size
    if roll < 0.7:
        keys = [key for key, active in app.screen.active_bindings.items() if active.binding.show]
        key = chance.choice(keys if keys and chance.random() < 0.3 else KEYS)
        key = (
            "escape" if screen_name(app) in ("HelpScreen", "PaletteScreen") and roll < 0.2 else key
        )
        if key != "escape" or chance.random() > 0.4:
            post_key(app, key)
    elif roll < 0.94:
        x, y = chance.randrange(width), chance.choice([height - 1, *[chance.randrange(height)] * 5])
        kinds = [events.MouseMove, events.MouseDown, events.MouseUp]
        for kind in kinds if roll < 0.92 else [events.MouseScrollDown]:
            app.post_message(mouse(kind, x, y))
    elif roll < 0.97:
        app.post_message(events.Paste(chance.choice(PASTES)))
    else:
        resize(app, *chance.choice(SIZES))


@contextlib.asynccontextmanager
async def visit_to(lobby, folder):
    near, far = socket.socketpair()
    streams = await asyncio.open_connection(sock=far)
    lobby.accounts.set_organiser(folder.name, True)
    league = {"name": "[b", "system": "swiss", "game": "tictactoe", "pace": {"days": 1}}
    await lobby.command("create", league | {"rounds": 2})
    serving = asyncio.create_task(lobby.serve(Account(folder.name, "[b", False, folder), *streams))
    yield Visit("[b", False, LobbyClient(near), ENTRANCES, in_browser=folder.name == "v1")
    await serving


async def sit_down(pilot, client, game):
    """Two walkers would seldom come to one table by luck. The one with a `game` offers it."""
    await pilot.press("o")
    if game:
        client.ask(Challenge(game, side=0, private=False))
    else:
        await until(lambda: client.overview and client.overview.challenges)
        client.ask(Accept(client.overview.challenges[0].id))
    await until(lambda: client.table)


def tour(names, chance):
    while True:
        yield from chance.sample(sorted(names), len(names))


async def lead_on(app, tours, chance):
    """A visitor takes turns between the lobby and the rest, and may resign to be let in there."""
    lobby = app.visit and app.visit.lobby
    if lobby and chance.random() < 0.5:
        for game in lobby.summary.games:
            lobby.ask(Resign(game.id))
    await go_to(app, next(next(tours)))


async def wander(folder, lobby, seed, steps):
    """One user's walk. Returns how many steps fell on each screen."""
    chance, seen = random.Random(seed), Counter()
    async with contextlib.AsyncExitStack() as stack:
        store = stack.enter_context(Store(folder))
        visit = lobby and await stack.enter_async_context(visit_to(lobby, folder))
        for path in sorted(EXAMPLES.iterdir()):
            import_games(store, read_file(path))
        Settings(*(chance.random() < 0.5 for _ in range(4))).remember(store)
        remember_choice(store, seed % 4 < 2)
        # With no / or ~ to type, brain files can only land in the working folder.
        store.set_setting("lab.place", "brains")
        app = Unquittable(store, visit=visit)
        pilot = await stack.enter_async_context(app.run_test())
        if visit:
            await sit_down(pilot, visit.lobby, seed % 2 and chance.choice(game_names()))
        tours = cycle([tour(ways, chance) for ways in [VISITORS_WAYS] * bool(visit) + [WAYS]])
        spell = chance.choice(SPELLS) if visit else 0
        for _ in range(steps):
            if not app.is_running:
                break
            if not spell:
                await lead_on(app, tours, chance)
                spell = chance.choice(SPELLS)
            spell -= 1
            seen[screen_name(app)] += 1
            act(app, chance)
            if not fits(app.size) and chance.random() < 0.3:
                resize(app, 80, 24)
            if chance.random() < 0.6:
                await answers(app)
    return seen


async def walk(folder, seed, steps):
    """An even seed is a local user, and an odd one two visitors who share a lobby."""
    errors = []  # Those of background tasks, which asyncio would only print.
    asyncio.get_running_loop().set_exception_handler(lambda _, context: errors.append(context))
    seen = await _walk(folder, seed, steps)
    if errors:
        raise AssertionError(errors[0]["message"]) from errors[0].get("exception")
    return seen


async def _walk(folder, seed, steps):
    if seed % 2 == 0:
        return await wander(folder / "local", None, seed, steps)
    lobby = Lobby(folder, claim_after=60, max_games=1000)
    try:
        walks = (wander(folder / f"v{n}", lobby, 2 * seed + n, steps // 2) for n in (0, 1))
        return sum(await asyncio.gather(*walks), Counter())
    finally:
        await lobby.close()


if __name__ == "__main__":
    first, seeds, steps = map(int, sys.argv[1:])
    total = Counter()
    for seed in range(first, first + seeds):
        with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
            os.environ["INAROW_HOME"] = home
            print("seed", seed, flush=True)
            total += asyncio.run(walk(Path(home), seed, steps))
    print("steps on each screen:", ", ".join(f"{name} {n}" for name, n in total.most_common()))
    print("not reached:", ", ".join(sorted({*WAYS, *VISITORS_WAYS} - set(total))) or "none")
