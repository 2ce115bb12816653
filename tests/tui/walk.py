"""A seeded walk of random keys, clicks, pastes and resizes over the whole app.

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
from pathlib import Path

from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from inarow import game_names
from inarow_saves import Store, import_games, read_file
from inarow_tui.app import InarowApp
from inarow_tui.lobby.client import LobbyClient
from inarow_tui.lobby.messages import Accept, Challenge
from inarow_tui.lobby.server.lobby import Lobby
from inarow_tui.lobby.server.visitor import Visitor
from inarow_tui.terminal.settings import Settings
from inarow_tui.ui.help import HelpScreen
from inarow_tui.ui.page import fits
from inarow_tui.visit import Visit
from tests.tui.user import until

EXAMPLES = Path(__file__).parents[2] / "saves/examples"
KEYS = [
    *("up", "down", "left", "right", "enter", "space") * 4,
    *"123456789" * 2,
    *"abcdefghijklmnoprstuvwxyCNRSU0[]{}.+-=?é囲",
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
SIZES = [(80, 24)] * 4 + [(81, 25), (140, 40), (200, 60), (80, 60), (200, 24), (20, 5), (1, 1)]


class Unquittable(InarowApp):
    CSS_PATH = Path(inspect.getfile(InarowApp)).with_name(InarowApp.CSS_PATH)

    def action_quit(self):
        pass


def mouse(kind, x, y):
    return kind(None, x, y, 0, 0, 1, False, False, False, x, y)


def resize(app, width, height):
    app.post_message(events.Resize(Size(width, height), Size(width, height)))


def act(app, chance):
    """Post events as the terminal driver does, so that they can come faster than the app works."""
    roll, (width, height) = chance.random(), app.size
    at_home = len(app.screen_stack) == 1
    if roll < 0.7 or at_home:
        keys = [key for key, active in app.screen.active_bindings.items() if active.binding.show]
        key = chance.choice(keys if keys and chance.random() < 0.3 else KEYS)
        key = chance.choice("bbeennnnpprggllaasco?" + "o" * 5 * bool(app.visit)) if at_home else key
        key = "escape" if isinstance(app.screen, HelpScreen) and roll < 0.2 else key
        if key == "escape" and chance.random() < 0.4:
            return
        if len(key) == 1:
            app.post_message(events.Key(_character_to_key(key), key))
        else:
            app.post_message(events.Key(key, " " if key == "space" else None))
    elif roll < 0.94:
        x, y = chance.randrange(width), chance.choice([height - 1, *[chance.randrange(height)] * 5])
        kinds = [events.MouseMove, events.MouseDown, events.MouseUp]
        for kind in kinds if roll < 0.92 else [events.MouseScrollDown]:
            app.post_message(mouse(kind, x, y))
    elif roll < 0.97:
        app.post_message(events.Paste(chance.choice(PASTES)))
    else:
        resize(app, *chance.choice(SIZES))


async def answers(node):
    """Fails on a hang. The pilot's own pause would wait for ever on a screen that has closed."""
    heard = []
    node.call_later(heard.append, True)
    await until(lambda: heard or not node.is_running, lambda: f"{node} hangs")


@contextlib.asynccontextmanager
async def visit_to(lobby, folder):
    near, far = socket.socketpair()
    streams = await asyncio.open_connection(sock=far)
    serving = asyncio.create_task(lobby.serve(Visitor(folder.name, "[b", False, folder), *streams))
    yield Visit("[b", False, LobbyClient(near))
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


async def wander(folder, lobby, seed, steps):
    """One user's walk. Returns how many steps fell on each screen."""
    chance, seen = random.Random(seed), Counter()
    async with contextlib.AsyncExitStack() as stack:
        store = stack.enter_context(Store(folder))
        visit = lobby and await stack.enter_async_context(visit_to(lobby, folder))
        for path in sorted(EXAMPLES.iterdir()):
            import_games(store, read_file(path))
        Settings(*(chance.random() < 0.5 for _ in range(4))).remember(store)
        # With no / or ~ to type, brain files can only land in the working folder.
        store.set_setting("lab.place", "brains")
        app = Unquittable(store, visit=visit)
        pilot = await stack.enter_async_context(app.run_test())
        if visit:
            await sit_down(pilot, visit.lobby, seed % 2 and chance.choice(game_names()))
        for _ in range(steps):
            if not app.is_running:
                break
            seen[type(app.screen).__name__] += 1
            act(app, chance)
            if not fits(app.size) and chance.random() < 0.3:
                resize(app, 80, 24)
            if chance.random() < 0.6:
                await answers(app)
                await answers(app.screen if app.is_running else app)
    return seen


async def walk(folder, seed, steps):
    """An even seed is a local user, and an odd one two visitors who share a lobby."""
    if seed % 2 == 0:
        return await wander(folder / "local", None, seed, steps)
    lobby = Lobby(folder / "lobby", claim_after=60, max_games=1000)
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
    print(dict(total))
