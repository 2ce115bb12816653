"""Who the visitors are: their accounts and keys, their names, mutes and bans."""

import secrets
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count
from pathlib import Path

from rich.cells import set_cell_size

from inarow_saves import clean_name
from inarow_saves.club.rows import ACCOUNTS, KEYS, MUTES, StoredAccount, StoredKey, StoredMute
from inarow_saves.club.store import ClubStore
from inarow_server.limits import RequestRefusedError, TokenBucket
from inarow_server.lobby.disk import CachedTable, Disk


@dataclass(frozen=True)
class Account:
    """Whose visit it is. A guest's account lasts for one visit."""

    id: str
    """In hexadecimal: as a rule the hash of the account's first key, and otherwise random."""
    name: str
    """The name that the visitor asks for, already cleaned."""
    guest: bool
    folder: Path
    """Holds their store. A guest's is removed when they leave."""
    key: str = ""
    """The id of the key that this visit proved, if any."""
    browser: bool = False
    """Whether that key is a browser's token."""
    sponsor: str = ""
    """For an SSH key, the id under which a keys file would list it: its own, or its authority's."""


HOST = "host"
"""The sponsor of a key that came by invitation."""
SHORT_ID = 12
"""How many digits of an id the host sees, and may type."""
_NAME_LENGTH = 32
_NAMESAKE_CELLS = 8  # With its number, a name then fits the narrowest column whole.


class Person:
    """A visitor, however many times they are connected."""

    def __init__(self, account: Account, name: str, now: Callable[[], float]) -> None:
        self.account = account
        self.name = name
        self.muted: dict[str, str] = {}
        """The names of those whom they do not want to hear, by id."""
        self.room: int | None = None
        """How many more games their store took when it was last counted."""
        self.requests = TokenBucket(60, 20, now)
        self.wrong_codes = TokenBucket(5, 1 / 12, now)
        self.new_games = TokenBucket(10, 1 / 6, now)
        self.invitations = TokenBucket(5, 1 / 20, now)
        self.account_changes = TokenBucket(10, 1 / 30, now)
        self.chat_lines = TokenBucket(5, 1 / 2, now)

    @property
    def id(self) -> str:
        return self.account.id


@lru_cache(maxsize=1 << 14)
def as_read(name: str) -> str:
    """The same for names that a reader would take for the same."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in ("Cf", "Mn", "Zs"))


def distinct_name(wanted: str, taken: Iterable[str]) -> str:
    """`Ada`, or `Ada (2)` if there is an Ada already."""
    name = clean_name(clean_name(wanted)[:_NAME_LENGTH]) or "Visitor"
    used = set(map(as_read, taken))
    short = set_cell_size(name, _NAMESAKE_CELLS).rstrip()
    names = chain([name], (f"{short} ({number})" for number in count(2)))
    return next(name for name in names if as_read(name) not in used)


class Accounts:
    def __init__(self, disk: Disk, now: Callable[[], float], calendar: Callable[[], float]) -> None:
        banned = disk.read(ClubStore.banned)
        self.banned = banned or frozenset()
        self._accounts = CachedTable(disk, ACCOUNTS)
        self._keys = CachedTable(disk, KEYS)
        self._mutes = CachedTable(disk, MUTES)
        self._now, self._calendar = now, calendar

    def id_for_key(self, key: str) -> str:
        """The id of the key's account. A new key's account is named after the key."""
        return self._keys[key].account if key in self._keys else key

    def welcome(self, account: Account, in_use: dict[str, str]) -> Person:
        """`in_use` gives, by id, the names that are held by a visit, a game or a challenge."""
        name = self.name_for(account, in_use)
        person = Person(account, name, self._now)
        if not account.guest:
            stored, now = self._accounts.get(account.id, StoredAccount()), self._calendar()
            self._accounts.put(account.id, stored._replace(name=name, seen=now))
            person.muted = dict(self._mutes.get(account.id, ()))
        return person

    def note_key(self, account: Account) -> None:
        """Keep the key of a visit, if it is new or now has another sponsor."""
        if account.key and not account.guest:
            known = self._keys.get(account.key)
            key = known or StoredKey(account.id, self._calendar(), account.browser)
            if (key := key._replace(sponsor=account.sponsor or key.sponsor)) != known:
                self._keys.put(account.key, key)

    def key(self, id: str) -> StoredKey | None:
        return self._keys.get(id)

    def is_member(self, key: str) -> bool:
        """Whether the key leads to an account. One that was removed leads to none."""
        return key in self._keys and self._keys[key].account in self._accounts

    def is_sponsored(self, key: str, is_listed: Callable[[str], bool]) -> bool:
        """Whether a closed club admits a browser: the host invited it, or a listed key did."""
        if not self.is_member(key):
            return False
        sponsor = self._keys[key].sponsor
        return sponsor == HOST or is_listed(sponsor)

    def name_for(self, account: Account, in_use: dict[str, str]) -> str:
        """The account's own name, or else a free one like that which it asks for."""
        held = in_use | self._owned_names()
        return held.get(account.id) or distinct_name(account.name, held.values())

    def _owned_names(self) -> dict[str, str]:
        return {id: stored.name for id, stored in self._accounts.items() if stored.owns_name}

    def stored(self, id: str) -> StoredAccount:
        return self._accounts.get(id, StoredAccount())

    def all(self) -> Mapping[str, StoredAccount]:
        return self._accounts

    def keys_of(self, id: str) -> dict[str, StoredKey]:
        return {key: stored for key, stored in self._keys.items() if stored.account == id}

    def has_moved(self, account: Account) -> bool:
        """Whether the key of a visit has since been removed, or given to another account."""
        is_member = bool(account.key) and not account.guest
        return is_member and self.id_for_key(account.key) != account.id

    def remove_key(self, key: str) -> None:
        """Its row stays, or the account's first key would find the account again by its id."""
        self._keys.put(key, StoredKey(secrets.token_hex(32), self._calendar()))

    def set_organiser(self, id: str, organiser: bool) -> None:
        self._accounts.put(id, self.stored(id)._replace(organiser=organiser))

    def name_of(self, id: str) -> str:
        return self._accounts.get(id, StoredAccount()).name or "Visitor"

    def find(self, name: str) -> str | None:
        """The id of the name's owner, or else of whoever went by it last."""
        namesakes = [
            (stored.owns_name, stored.seen, id)
            for id, stored in self._accounts.items()
            if stored.name and as_read(stored.name) == as_read(name) and id not in self.banned
        ]
        return max(namesakes)[2] if namesakes else None

    def give_name(self, id: str, wanted: str, in_use: dict[str, str]) -> str:
        """Make a name the account's own, and return it as it is shown. This may add the account."""
        name = clean_name(wanted)
        if not as_read(name) or len(name) > _NAME_LENGTH:
            raise RequestRefusedError(f"A name has 1 to {_NAME_LENGTH} characters.")
        held = in_use | self._owned_names()
        if any(as_read(name) == as_read(taken) and other != id for other, taken in held.items()):
            raise RequestRefusedError(f"The name {name} is taken.")
        self._accounts.put(id, self.stored(id)._replace(name=name, owns_name=True))
        return name

    def has_muted(self, id: str, other: str) -> bool:
        return any(mute.muted == other for mute in self._mutes.get(id, ()))

    def save_mutes(self, person: Person) -> None:
        if not person.account.guest:
            self._mutes.put(person.id, tuple(map(StoredMute._make, person.muted.items())))
