"""What the server tells a newly forked app, and the environment that the app gets.

They talk on the app's standard error, in this order:

app     its process id, on a line
server  an `Admission`, as JSON on a line
app     any tracebacks and then, if it ended in good order, `CLEAN_EXIT` or `UNSAVED_EXIT`
"""

import os
import re
from collections.abc import Mapping

import msgspec

from inarow_tui.visit import Entrances

CLEAN_EXIT = "\nexit 0\n"
"""An app reports this itself, because it may outlive the parent that could have."""
UNSAVED_EXIT = "\nexit unsaved\n"
"""The app has shown the visitor what it could not save."""


class Admission(msgspec.Struct, frozen=True):
    name: str
    guest: bool
    most_games: int
    folder: bytes
    variables: dict[str, str]
    """For the app's environment."""
    encoding: str
    entrances: Entrances
    in_browser: bool = False
    is_new: bool = False
    """Whether the name has yet to be confirmed."""
    code: str = ""
    """That of a game or a tournament to land in, or the place where a browser's last app was."""


_FROM_SERVER = (
    "HOME",
    "LD_LIBRARY_PATH",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONHOME",
    "PYTHONPATH",
    "PYTHONPYCACHEPREFIX",
    "PYTHONUSERBASE",
    "TMPDIR",
    "TZ",
    "XDG_CACHE_HOME",
    "INAROW_KERNEL_CACHE",
)
FROM_CLIENT = ("COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG")
"""The only variables of a client's that the server keeps."""
_TERM = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+_-]{0,63}")


def server_environment() -> dict[str, str]:
    """The warm parent's, and so every app's."""
    values = {name: os.environ[name] for name in _FROM_SERVER if name in os.environ}
    return values | {"PYTHONUTF8": "1"}


def client_environment(term: str, client: Mapping[bytes, bytes]) -> dict[str, str]:
    """Of the client's words, only a well-formed `term` is passed on as it was sent."""
    values = {"TERM": term if _TERM.fullmatch(term) else "xterm"}
    if client.get(b"COLORTERM", b"").lower() in (b"truecolor", b"24bit"):
        values["COLORTERM"] = "truecolor"
    if client.get(b"NO_COLOR"):
        values["NO_COLOR"] = "1"
    return values


def client_encoding(client: Mapping[bytes, bytes]) -> str:
    # Many clients send no locale, and nearly all of those show UTF-8.
    locale = client.get(b"LC_ALL") or client.get(b"LC_CTYPE") or client.get(b"LANG") or b"utf"
    return "utf-8" if b"utf" in locale.lower() else "ascii"
