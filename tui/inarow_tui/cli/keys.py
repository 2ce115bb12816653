"""`inarow keys`: listing and banning keys, whether or not the server is running."""

import re
from base64 import b64decode
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inarow import InarowError
from inarow.wording import quoted
from inarow_tui.cli.help import Command

if TYPE_CHECKING:
    from inarow_saves.club.store import ClubStore

_ID = re.compile(r"[0-9a-f]{64}")
_FINGERPRINT = re.compile(r"SHA256:([A-Za-z0-9+/]{43})=?")

Wanted = Annotated[
    str,
    typer.Argument(
        metavar="KEY",
        help="A name, an id as the list or the log shows it, or a SHA256: fingerprint.",
    ),
]

commands = typer.Typer(
    help="List, ban and unban the keys of your server's visitors.", rich_markup_mode=None
)


@dataclass(frozen=True)
class _Key:
    id: str
    name: str = ""
    """Empty if the key has not been here since the server began to keep names."""
    seen: float = 0.0
    banned: bool = False
    account: str = ""
    browser: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({_short(self.id)})" if self.name else _short(self.id)


def _short(id: str) -> str:
    from inarow_server.lobby.accounts import SHORT_ID

    return id[:SHORT_ID]


def server_folder() -> Path:
    from inarow_saves import data_folder

    folder = data_folder() / "server"
    if not ((folder / "visitors").is_dir() or (folder / "club.db").is_file()):
        raise InarowError(f"no server has used {folder}; set INAROW_HOME as it is for the server")
    return folder


def _open_club() -> "ClubStore":
    from inarow_saves.club import upgrade
    from inarow_saves.club.store import ClubStore

    if not upgrade.is_due(folder := server_folder()):
        return ClubStore(folder)
    from inarow_server.home import Home, ServeError

    try:
        # An older server that is still running would go on writing to the old files.
        with closing(Home(folder, max_keys=0)):
            return ClubStore(folder)
    except ServeError:
        raise InarowError("an older version of the server is running; restart it first") from None


def _known_keys(club: "ClubStore") -> list[_Key]:
    """The last seen first."""
    from inarow_saves.club.rows import ACCOUNTS, KEYS, StoredAccount

    accounts, banned = ACCOUNTS.read(club.database), club.banned() or frozenset()
    keys = []
    for id, key in KEYS.read(club.database).items():
        account = accounts.get(key.account, StoredAccount())
        if _ID.fullmatch(id):
            is_banned = key.account in banned
            keys.append(_Key(id, account.name, account.seen, is_banned, key.account, key.browser))
    if club.database.problem:
        typer.echo(club.database.problem, err=True)
    return sorted(keys, key=lambda key: (-key.seen, key.id))


def _find(club: "ClubStore", wanted: str) -> _Key:
    """A whole id or a fingerprint will do for a key that has never been here."""
    from inarow_server.lobby.accounts import as_read

    keys, text = _known_keys(club), wanted.strip()
    if printed := _FINGERPRINT.fullmatch(text):
        text = b64decode(f"{printed[1]}=").hex()
    if _ID.fullmatch(text.lower()):
        return next((key for key in keys if key.id == text.lower()), _Key(text.lower()))
    found = [key for key in keys if _short(key.id) == text.lower()]
    # The log and `inarow club members` show the account's id, which need not be that of a key.
    found = found or [key for key in keys if _short(key.account) == text.lower()]
    found = found or [key for key in keys if key.name and as_read(key.name) == as_read(text)]
    if not found:
        raise InarowError(f"no key goes by {quoted(wanted)}; `inarow keys list` shows them all")
    if len({key.account for key in found}) > 1:
        ids = ", ".join(_short(key.id) for key in found)
        raise InarowError(f"{len(found)} keys have gone by {quoted(wanted)}; give one of {ids}")
    return found[0]


@commands.command("list", cls=Command)
def list_() -> None:
    """List the keys that have been here, or are banned."""
    from inarow_tui.cli.columns import print_listing
    from inarow_tui.lobby.messages import fingerprint

    with _open_club() as club:
        keys = _known_keys(club)
    rows = [
        [
            _short(key.id),
            key.name or "-",
            f"{datetime.fromtimestamp(key.seen):%Y-%m-%d %H:%M}" if key.seen else "-",
            "banned" if key.banned else "-",
            "a browser" if key.browser else fingerprint(key.id),
        ]
        for key in keys
    ]
    heading = ["id", "name", "last came", "ban", "fingerprint"]
    print_listing(heading, rows, "No key has been here yet.")


@commands.command(cls=Command)
def ban(key: Wanted) -> None:
    """Turn away a key and the rest of its account. Its games and ratings are kept."""
    with _open_club() as club:
        found = _find(club, key)
        club.set_ban(found.id, True)
    print(f"Banned {found}. `inarow keys unban {_short(found.id)}` takes this back.")


@commands.command(cls=Command)
def unban(key: Wanted) -> None:
    """Let a banned key in again."""
    with _open_club() as club:
        found = _find(club, key)
        if not found.banned:
            raise InarowError(f"{found} is not banned")
        club.set_ban(found.id, False)
    print(f"{found} may come again.")
