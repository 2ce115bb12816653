"""Changing an account: its name, its keys, and merging it with another."""

import hashlib
import logging
import sqlite3
from collections.abc import Callable
from functools import partial

from inarow_saves.club import corrections
from inarow_saves.club.members_stores import merge_stores
from inarow_saves.club.rows import CODES, KEYS, MERGES, StoredCode, StoredKey
from inarow_saves.club.store import account_folder
from inarow_server.limits import RequestRefusedError, TokenBucket
from inarow_server.lobby import codes
from inarow_server.lobby.accounts import SHORT_ID, Accounts
from inarow_server.lobby.challenges import Challenges
from inarow_server.lobby.connections import AppConnection, Connections
from inarow_server.lobby.disk import CachedTable, Disk, Write
from inarow_server.lobby.table import DAY
from inarow_server.lobby.tables import Tables
from inarow_server.lobby.tournaments import Tournaments
from inarow_tui.lobby.messages import KeyListing

log = logging.getLogger(__name__)

CODE_SECONDS = 15 * 60.0
INVITATION_SECONDS = 7 * DAY
MAX_KEYS = 20
_MAX_GUESSERS = 10_000
_RETRY_SECONDS = 60.0


def _hashed(code: str) -> str:
    return hashlib.sha256(codes.as_typed(code).encode(errors="replace")).hexdigest()


class Membership:
    def __init__(
        self,
        disk: Disk,
        accounts: Accounts,
        connections: Connections,
        challenges: Challenges,
        tables: Tables,
        tournaments: Tournaments,
        now: Callable[[], float],
        calendar: Callable[[], float],
    ) -> None:
        self._disk, self._accounts, self._connections = disk, accounts, connections
        self._challenges, self._tables, self._tournaments = challenges, tables, tournaments
        self._now, self._calendar = now, calendar
        self._codes, self._merges = CachedTable(disk, CODES), CachedTable(disk, MERGES)
        self._guesses: dict[str, TokenBucket] = {}
        self._next_try = {id: now() for id, merge in self._merges.items() if merge.copied is None}
        """For each merged account whose own store has yet to be copied, when to try that."""

    def names_in_use(self) -> dict[str, str]:
        """By id, the names that are held by a visit, a challenge or a game."""
        names = {}
        for table in self._tables.unfinished():
            for chair, name in zip(table.chairs, table.names, strict=True):
                names[chair.account_id or name] = name
        names |= {c.challenger.id: c.challenger.name for c in self._challenges}
        return names | {c.account_id: c.person.name for c in self._connections}

    def rename(self, id: str, wanted: str) -> str:
        """A game keeps the names with which it began."""
        name = self._accounts.give_name(id, wanted, self.names_in_use())
        people = [*(c.person for c in self._connections), *(c.challenger for c in self._challenges)]
        for person in people:
            if person.id == id:
                person.name = name
        self._tournaments.forget_views()
        return name

    def keys(self, connection: AppConnection) -> tuple[KeyListing, ...]:
        keys = self._accounts.keys_of(connection.account_id).items()
        return tuple(
            KeyListing(id, key.added, id == connection.key, key.browser) for id, key in keys
        )

    def unlink(self, connection: AppConnection, key: str) -> None:
        if key not in self._accounts.keys_of(connection.account_id):
            raise RequestRefusedError("That key is not one of yours.")
        if key == connection.key:
            raise RequestRefusedError("You came by that key. Remove it from another device.")
        self._accounts.remove_key(key)
        self._drop(lambda other: other.key == key)

    def new_code(self, id: str, sponsor: str, seconds: float = CODE_SECONDS) -> str:
        """A code that adds one key to the account. It takes the place of any earlier one."""
        code, now = codes.new_code(codes.LINK_LENGTH), self._calendar()
        for hashed, old in list(self._codes.items()):
            if old.account == id or old.expires < now:
                self._codes.remove(hashed)
        self._codes.put(_hashed(code), StoredCode(id, now + seconds, sponsor))
        return "-".join(code[start : start + 4] for start in range(0, len(code), 4))

    def is_code_of(self, code: str, id: str) -> bool:
        stored = self._codes.get(_hashed(code))
        return stored is not None and stored.account == id

    def link(self, key: str, code: str, guesser: str, browser: bool = False) -> str:
        """Add a key to the code's account, with all that the key has, and give the account's name.

        Wrong codes are counted for each `guesser`, such as an address.
        """
        if len(self._guesses) > _MAX_GUESSERS:
            del self._guesses[next(iter(self._guesses))]
        guesses = self._guesses.setdefault(guesser, TokenBucket(5, 1 / 60, self._now))
        guesses.check("Too many wrong codes")
        stored = self._codes.get(hashed := _hashed(code))
        if stored is None or stored.expires < self._calendar():
            guesses.spend()
            raise RequestRefusedError("That code is wrong, has been used or has expired.")
        source, target = self._accounts.id_for_key(key), stored.account
        if len(self._accounts.keys_of(target)) >= MAX_KEYS:
            raise RequestRefusedError(f"That account has {MAX_KEYS} keys. Remove one first.")

        def add_key(connection: sqlite3.Connection) -> None:
            CODES.write(connection, hashed, None)
            KEYS.write(
                connection, key, StoredKey(target, self._calendar(), browser, stored.sponsor)
            )

        if browser and source == target:
            # This gives it a sponsor, in a club that has since closed.
            self._disk.change(add_key)
        else:
            self.merge(source, target, add_key)
        return self._accounts.name_of(target)

    def merge(self, source: str, target: str, along_with: Write = lambda _: None) -> None:
        """The source's own store follows once its apps have closed; see `copy_stores`."""
        name, is_known = self._accounts.name_of(source), source in self._accounts.all()
        if source == target:
            raise RequestRefusedError("The two are one account already.")
        if not self._accounts.banned.isdisjoint((source, target)):
            raise RequestRefusedError("One of the two accounts is banned.")
        if self._tables.unfinished_of(source):
            raise RequestRefusedError(f"{name} must first finish their games in the lobby.")
        if entered := self._tournaments.entered_by(source):
            raise RequestRefusedError(f"{name} is in {entered[0].row.name}, which must end first.")

        def write(connection: sqlite3.Connection) -> None:
            corrections.merge(connection, source, target)
            along_with(connection)

        self._disk.change(write)
        self._challenges.withdraw(lambda c: source in (c.challenger.id, c.offer.to_id))
        self._drop(lambda connection: connection.account_id == source)
        self._next_try[source] = self._now()
        if is_known:
            log.info("account %s was merged into %s", source[:SHORT_ID], target[:SHORT_ID])

    def copy_stores(self, is_visiting: Callable[[str], bool]) -> None:
        """Finish the merges of the accounts that have no app left to write to their stores."""
        for source, moment in list(self._next_try.items()):
            if moment <= self._now() and not is_visiting(source):
                self._next_try[source] = self._now() + _RETRY_SECONDS
                ids = source, self._merges[source].target
                old, new = (account_folder(self._disk.server_folder, id) for id in ids)
                job, then = partial(merge_stores, old, new), partial(self._after_copy, source)
                self._disk.submit_to_players_stores(job, then)

    def _after_copy(self, source: str, copied: bool) -> None:
        if copied and self._next_try.pop(source, None) is not None:
            self._merges.put(source, self._merges[source]._replace(copied=self._calendar()))

    def _drop(self, is_wanted: Callable[[AppConnection], bool]) -> None:
        for connection in filter(is_wanted, self._connections):
            connection.drop()
