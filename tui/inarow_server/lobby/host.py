"""What the host's commands do. Each public method is one, and gives what JSON can hold."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

import msgspec

from inarow.wording import quoted
from inarow_saves.club import games
from inarow_saves.club.rows import KEYS, RATINGS
from inarow_saves.club.store import ClubStore
from inarow_saves.record import clean_text
from inarow_server.limits import RequestRefusedError
from inarow_server.lobby.accounts import HOST, SHORT_ID, Accounts, as_read
from inarow_server.lobby.alerts import Alerts
from inarow_server.lobby.archive import Archive
from inarow_server.lobby.connections import Connections
from inarow_server.lobby.disk import Disk
from inarow_server.lobby.membership import INVITATION_SECONDS, Membership
from inarow_server.lobby.profiles import format_game
from inarow_server.lobby.tables import Tables
from inarow_server.lobby.tournaments import Tournaments
from inarow_tui.lobby.messages import MAX_CHAT_LENGTH, Organise
from inarow_tui.visit import Entrances

Facts = dict[str, Any]


def _moment(seconds: float | None) -> str | None:
    if not seconds:
        return None
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def _line(text: str) -> str:
    if len(line := " ".join(clean_text(text).split())) > MAX_CHAT_LENGTH:
        raise RequestRefusedError(f"The text has at most {MAX_CHAT_LENGTH} characters.")
    return line


@dataclass
class Host:
    disk: Disk
    accounts: Accounts
    connections: Connections
    membership: Membership
    tables: Tables
    archive: Archive
    tournaments: Tournaments
    alerts: Alerts
    entrances: Entrances
    calendar: Callable[[], float]

    async def ways_in(self) -> Entrances:
        return self.entrances

    async def status(self) -> Facts:
        return {
            "here": list({c.account_id: c.person.name for c in self.connections}.values()),
            "members": sum(bool(stored.name) for stored in self.accounts.all().values()),
            "games": [
                {"id": t.id, "game": t.terms.game, "first": t.names[0], "second": t.names[1]}
                | {"pace": str(t.terms.pace), "moves": len(t.record.moves)}
                for t in self.tables.unfinished()
            ],
            "tournaments": len(self.tournaments.listings(finished=0)),
            "welcome": self.alerts.welcome,
        }

    async def members(self) -> list[Facts]:
        keys = await self.disk.ask(lambda club: KEYS.read(club.database))
        ratings = await self.disk.ask(lambda club: RATINGS.read(club.database))
        found: dict[str, Facts] = {
            id: {"id": id[:SHORT_ID], "name": stored.name, "seen": _moment(stored.seen)}
            | {"keys": 0, "ratings": {}}
            | {"organiser": stored.organiser, "banned": id in self.accounts.banned}
            for id, stored in self.accounts.all().items()
        }
        for key in keys.values():
            if key.account in found:
                found[key.account]["keys"] += 1
        for (id, game), rating in ratings.items():
            if id in found:
                found[id]["ratings"][game] = round(rating.value)
        return sorted(found.values(), key=lambda member: as_read(member["name"]))

    async def results(self, limit: int) -> list[Facts]:
        found = await self.disk.ask(lambda club: games.latest_results(club.database, limit))
        return [
            {key: value for key, value in game._asdict().items() if "account" not in key}
            | {"ended": _moment(game.ended)}
            for game in found
        ]

    async def invite(self, name: str) -> Facts:
        """A member's name gives a way back into that account. Any other begins a new one."""
        is_new = not self._called(name)
        id = secrets.token_hex(32) if is_new else self._member(name)
        if is_new:
            self.membership.rename(id, name)
        code = self.membership.new_code(id, HOST, INVITATION_SECONDS)
        return {"code": code, "name": self.accounts.name_of(id), "new": is_new}

    async def rename(self, member: str, name: str) -> str:
        return self.membership.rename(self._member(member), name)

    async def merge(self, source: str, target: str) -> str:
        self.membership.merge(self._member(source), id := self._member(target))
        return self.accounts.name_of(id)

    async def organiser(self, member: str, is_one: bool) -> str:
        self.accounts.set_organiser(id := self._member(member), is_one)
        return self.accounts.name_of(id)

    async def void(self, id: str) -> str:
        game = self.archive.void(id.strip().lower(), self.calendar())
        self.tournaments.void(game)
        names = f"{game.record.first.name} v {game.record.second.name}"
        for account in filter(None, game.accounts):
            self.alerts.tell(account, f"The host has voided the game {names}.", keep=True)
        return names

    async def announce(self, text: str) -> int:
        if not (line := _line(text)):
            raise RequestRefusedError("There is nothing to announce.")
        self.alerts.announce(line)
        return len({connection.account_id for connection in self.connections})

    async def welcome(self, text: str) -> str:
        self.alerts.set_welcome(_line(text))
        return self.alerts.welcome

    async def create(self, **terms: Any) -> str:
        return self.tournaments.create(msgspec.convert(terms, Organise)).id

    async def start(self, code: str) -> str:
        self.tournaments.start(tournament := self.tournaments.find(code))
        return tournament.row.name

    async def stop(self, code: str) -> str:
        self.tournaments.stop(tournament := self.tournaments.find(code))
        return tournament.row.name

    async def listings(self) -> Any:
        return self.tournaments.listings(finished=1_000_000)

    async def standings(self, code: str) -> Any:
        return self.tournaments.view(self.tournaments.find(code))

    async def records(self, code: str) -> str:
        """A tournament's finished games, round by round."""
        boards, texts = self.tournaments.find(code).boards, []
        for id in sorted(boards, key=boards.__getitem__):
            texts.append(await self.disk.ask(partial(_record, id=id)))
        return "\n".join(filter(None, texts))

    def _called(self, wanted: str) -> list[str]:
        """The accounts with this id, or this name. The name's owner stands alone."""
        accounts, text = self.accounts.all(), wanted.strip()
        found = [id for id in accounts if len(text) >= SHORT_ID and id.startswith(text.lower())]
        named = [id for id, a in accounts.items() if a.name and as_read(a.name) == as_read(text)]
        return found or [id for id in named if accounts[id].owns_name] or named

    def _member(self, wanted: str) -> str:
        first, *others = self._called(wanted) or [""]
        if not first:
            raise RequestRefusedError(f"No member goes by {quoted(wanted)}.")
        if others:
            ids = ", ".join(id[:SHORT_ID] for id in (first, *others))
            raise RequestRefusedError(f"Several have gone by {quoted(wanted)}. Give one of {ids}.")
        return first


def _record(club: ClubStore, id: str) -> str:
    game = games.find_game(club.database, id)
    return format_game(game) if game and game.record.finished else ""
