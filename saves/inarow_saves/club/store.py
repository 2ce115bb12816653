"""A server's `club.db`: opening it, and its bans, which may change under a running server."""

import sqlite3
import time
from pathlib import Path
from typing import Self

from inarow import InarowError
from inarow_saves.backlog import Backlog
from inarow_saves.club import upgrade
from inarow_saves.club.schema import CLUB
from inarow_saves.database import Database
from inarow_saves.errors import NotWrittenError

FILE_NAME = "club.db"


class ClubError(InarowError):
    """The club's store cannot be opened, or did not take a command's change."""


def account_folder(server_folder: Path, account: str) -> Path:
    """The folder of the account's own store."""
    return server_folder / "visitors" / account


class ClubStore:
    """The club's file. It uses a `Database` and a `Backlog`, as a user's store does.

    Opening it upgrades the folder of a 0.1 or 0.2 server, so if `upgrade.is_due`, the caller must
    hold the folder's lock.
    """

    def __init__(self, server_folder: Path) -> None:
        self.database = Database(server_folder / FILE_NAME, CLUB)
        self.backlog = Backlog(self.database)
        try:
            # A server that went on without its file would admit the banned, and forget its games.
            if self.banned() is None:
                raise ClubError(f"the server's data cannot be read: {self.database.problem}")
            if upgrade.is_due(server_folder):
                self._upgrade(server_folder)
        except BaseException:
            self.database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.backlog.flush()
        self.database.close()

    def banned(self) -> frozenset[str] | None:
        """The banned accounts, or None if they cannot be read."""
        # A read that fails just ends early, so the last row shows that this one did not.
        rows = list(self.database.read("SELECT account FROM bans UNION ALL SELECT NULL"))
        return frozenset(account for (account,) in rows[:-1]) if rows[-1:] == [(None,)] else None

    def set_ban(self, key: str, banned: bool) -> None:
        """Ban or unban the key's account. A key that has never been here gets an account."""

        def write(connection: sqlite3.Connection) -> None:
            connection.execute(
                "INSERT OR IGNORE INTO keys (id, account, added) VALUES (?1, ?1, ?2)",
                [key, time.time()],
            )
            (account,) = connection.execute(
                "SELECT account FROM keys WHERE id = ?", [key]
            ).fetchone()
            connection.execute("INSERT OR IGNORE INTO accounts VALUES (?, '', 0, 0, 0)", [account])
            connection.execute("DELETE FROM bans WHERE account = ?", [account])
            if banned:
                connection.execute("INSERT INTO bans VALUES (?)", [account])

        try:
            self.database.write(write)
        except NotWrittenError as error:
            raise ClubError(f"nothing was changed: {error}") from None

    def _upgrade(self, server_folder: Path) -> None:
        try:
            upgrade.upgrade(server_folder, self.database)
        except (NotWrittenError, OSError) as error:
            raise ClubError(
                f"the server's earlier data cannot be upgraded, and none of it is lost: {error}"
            ) from None
