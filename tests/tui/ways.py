"""The keys that lead from Home to each screen, for the random walk."""

import asyncio

from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from inarow_tui import routes
from inarow_tui.match.setup import Setup
from inarow_tui.ui.keys import Keymap
from tests.tui.user import until

WAYS = {
    "home": "",
    "rules": "?",
    "setup": "n",
    "options": "n m",
    "match": "n enter",
    "history": "g",
    "paste": "g p",
    "review": "g enter",
    "retry": "g enter t",
    "play_on": "g enter home p",
    "comment": "g enter end m",
    "board": "b",
    "editor": "b t",
    "new_board": "b n",
    "pick": "b c",
    "puzzles": "p",
    "puzzle": "p down enter",
    "rush": "p down down down enter",
    "today": "t",
    "openings": "d",
    "drill": "d enter",
    "lessons": "e",
    "lesson": "e enter",
    "progress": "r",
    "friends": "r f",
    "whose": "g M",
    "tools": "m",
    "lab": "l",
    "LabOptionsScreen": "l p",
    "SaveScreen": "l S",
    "LoadScreen": "l L",
    "tour": "l g",
    "tree": "l o",
    "arena": "a",
    "standings": "a s",
    "confirm": "a s escape",
    "settings": "s",
    "keys": "s shift+tab enter",
    "HelpScreen": "s ?",
    "PaletteScreen": "ctrl+p",
}
VISITORS_WAYS = {
    "lobby": "o",
    "challenge": "o n",
    "code": "o J",
    "leaderboard": "o r",
    "person": "o #people down enter",
    "account": "o a",
    "link": "o a n",
    "own_name": "o a r",
    "tournaments": "o T",
    "organise": "o T n",
    "tournament": "o T enter",
    "remote_match": "o f",
}
"""A screen goes by its route, or else by its class. A word with # gives that widget the focus."""
_LOST = Setup("tictactoe", "master", "human").record("1 2 5 9 7 4 3")
_BETWEEN_PEOPLE = Setup("tictactoe", "human:name=Ada", "human:name=Bo").record("1 4 2 5 3")
_ESCAPES, _REVIEW_SECONDS = 30, 20


def screen_name(app):
    return routes.name_of(app.screen) or type(app.screen).__name__


def post_key(app, key):
    if len(key) == 1:
        app.post_message(events.Key(_character_to_key(key), key))
    else:
        app.post_message(events.Key(key, " " if key == "space" else None))


def resize(app, width, height):
    app.post_message(events.Resize(Size(width, height), Size(width, height)))


async def answers(app):
    """Fails on a hang. The pilot's own pause would wait for ever on a screen that has closed."""
    await _answers(app)
    await _answers(app.screen if app.is_running else app)


async def _answers(node):
    heard = []
    node.call_later(heard.append, True)
    await until(lambda: heard or not node.is_running, lambda: f"{node} hangs")


async def _press(app, key):
    post_key(app, key)
    await answers(app)
    await answers(app)  # The key goes down to the focus, and its binding acts on the way back.


async def go_to(app, name):
    """Go back to Home, and from there to a screen. It may not open, as during a live game."""
    app.keymap = Keymap()  # The walk may have rebound any key.
    resize(app, 80, 24)
    for _ in range(_ESCAPES):
        if screen_name(app) != "home":
            await _press(app, "y" if screen_name(app) == "confirm" else "escape")
    if name == "retry":
        app.store.save(_LOST)
    elif name == "whose":
        app.store.save(_BETWEEN_PEOPLE)
    for word in (WAYS | VISITORS_WAYS)[name].split():
        if word.startswith("#"):
            app.screen.query(word).focus()
        else:
            await _press(app, word)
    if name == "retry":
        await _wait_for_a_mistake(app)


async def _wait_for_a_mistake(app):
    for _ in range(4 * _REVIEW_SECONDS):
        if screen_name(app) == "review":
            await asyncio.sleep(0.25)
            await _press(app, "t")
