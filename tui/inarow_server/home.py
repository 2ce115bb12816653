"""The server's folder: its lock, and a folder for each account."""

import fcntl
import os
import secrets
import shutil
from pathlib import Path

from inarow import InarowError
from inarow_saves import clean_name
from inarow_saves.club.store import account_folder
from inarow_server.lobby.accounts import Account


class ServeError(InarowError):
    """The server cannot start."""


def cannot_listen(address: str, port: int, error: OSError) -> ServeError:
    cause = os.strerror(error.errno) if error.errno else error
    return ServeError(f"cannot listen on {address}, port {port}: {cause}")


class Home:
    """Held by one server at a time, until `close`."""

    def __init__(self, folder: Path, max_keys: int) -> None:
        self.folder = folder.absolute()
        self._known = self.folder / "visitors"
        self._guests = self.folder / "guests"
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        self.folder.chmod(0o700)
        self._lock = os.open(self.folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            raise ServeError(
                f"another server is using {self.folder}; set INAROW_HOME to run a second"
            ) from None
        shutil.rmtree(self._guests, ignore_errors=True)  # A server that was killed leaves some.
        for inner in self._known, self._guests:
            inner.mkdir(0o700, exist_ok=True)
        self._room = max_keys - sum(1 for _ in self._known.iterdir())

    def close(self) -> None:
        os.close(self._lock)

    def account(self, name: str, id: str, key: str) -> Account:
        """The account with that id, or a guest's if there is no id or no room for another."""
        name, folder = clean_name(name) or "Visitor", account_folder(self.folder, id)
        if id and (self._room > 0 or folder.exists()):
            return Account(id, name, False, folder, key)
        id = secrets.token_hex(32)
        return Account(id, name, True, self._guests / id, key)

    def make_folder(self, account: Account) -> None:
        if not account.folder.exists():
            account.folder.mkdir(0o700)
            self._room -= not account.guest

    def release(self, account: Account) -> None:
        if account.guest:
            shutil.rmtree(account.folder, ignore_errors=True)
