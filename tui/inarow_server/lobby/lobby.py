"""The lobby itself: it reads each connection's requests, and hands them to the part concerned."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import DecodeError

from inarow import InarowError, Match, load_game
from inarow_saves.club.store import ClubStore
from inarow_server.limits import RequestRefusedError
from inarow_server.lobby import codes
from inarow_server.lobby.accounts import Account, Accounts, Person
from inarow_server.lobby.alerts import Alerts
from inarow_server.lobby.archive import Archive
from inarow_server.lobby.challenges import Challenges, Matchmaker
from inarow_server.lobby.chat import Chat
from inarow_server.lobby.connections import AppConnection, Connections, Ping
from inarow_server.lobby.disk import Disk
from inarow_server.lobby.host import Host
from inarow_server.lobby.leaderboards import DailyPuzzle, Ratings, Solution
from inarow_server.lobby.membership import Membership
from inarow_server.lobby.overview import OverviewFeed
from inarow_server.lobby.profiles import profile, record_text
from inarow_server.lobby.tables import Tables
from inarow_server.lobby.tournaments import Tournaments
from inarow_tui.controller import Timer
from inarow_tui.lobby import fair_play, messages
from inarow_tui.lobby.messages import (
    Leaderboards,
    LobbyRequest,
    OwnGame,
    ServerMessage,
    decode_request,
)
from inarow_tui.visit import Entrances

MAX_REQUEST_BYTES = 4096
"""Room for the longest line of chat, even if JSON spells every character as two escapes."""
_BRIEFLY = {
    fair_play.LIVE: "no engine until your live game ends",
    fair_play.CORRESPONDENCE: "no engine on a correspondence position",
    "": "",
}


class Lobby:
    """Each request is dealt with whole before the next is read, so no two ever overlap."""

    def __init__(
        self,
        server_folder: Path,
        claim_after: float,
        max_games: int,
        timer: Timer | None = None,
        calendar: Callable[[], float] = time.time,
        *,
        chat: bool = True,
        daily_solution: Solution = lambda game, day: (),
        pairs_rounds: bool = True,
    ) -> None:
        """A visitor with `max_games` games begins no other."""
        self._timer = timer = timer or Timer()
        self._disk = disk = Disk(server_folder)
        self._connections = connections = Connections()
        self.accounts = accounts = Accounts(disk, timer.now, calendar)
        self._ratings = ratings = Ratings(disk, accounts)
        self._daily = DailyPuzzle(disk, accounts, daily_solution, calendar)
        self._alerts = alerts = Alerts(disk, connections)
        self._archive = archive = Archive(disk, alerts, max_games)
        self._tables = tables = Tables(
            disk, archive, connections, ratings, alerts, claim_after, timer, calendar
        )
        self._tournaments = tournaments = Tournaments(
            disk, tables, connections, accounts, ratings, alerts, timer, calendar
        )
        tables.listeners += [ratings.count, archive.keep_result, alerts.tell_of_result]
        tables.listeners.append(tournaments.count)
        self._challenges = challenges = Challenges(disk, ratings, timer.now, calendar)
        self.membership = membership = Membership(
            disk, accounts, connections, challenges, tables, tournaments, timer.now, calendar
        )
        self._chat = Chat(disk, connections, tables, accounts, chat, calendar)
        self._matchmaker = Matchmaker(
            challenges, tables, connections, accounts, alerts, tournaments
        )
        self._overview = OverviewFeed(
            connections, challenges, tables, self._chat, tournaments, accounts, timer
        )
        self.entrances = Entrances()
        """Each transport fills in its own once it listens."""
        self._host = Host(
            disk,
            accounts,
            connections,
            membership,
            tables,
            archive,
            tournaments,
            alerts,
            self.entrances,
            calendar,
        )
        self._closed = False
        tables.on_change = tournaments.on_change = self._overview.send_soon
        tables.expire()
        self._withdraw_offers_of_the_banned()
        if pairs_rounds:
            tournaments.direct()

    async def command(self, name: str, arguments: dict[str, Any]) -> Any:
        """Do one of the host's commands, and wait until the disk has what it changed."""
        if self._closed:
            raise RequestRefusedError("The server is stopping.")
        result = await getattr(self._host, name)(**arguments)
        self._overview.send_soon()
        await self.settled()
        return result

    async def settled(self) -> None:
        if not self._closed:
            await self._disk.settled()

    def announce(self, text: str) -> None:
        self._alerts.announce(text)

    @property
    def has_live_players(self) -> bool:
        return any(self.is_playing(connection.account_id) for connection in self._connections)

    def games_of(self, account_id: str) -> tuple[OwnGame, ...]:
        return self._overview.games_of(account_id)

    def name_for(self, account: Account) -> str:
        return self.accounts.name_for(account, self.membership.names_in_use())

    def is_playing(self, account_id: str) -> bool:
        """Whether the visitor has an unfinished live game."""
        return self._tables.live_game_of(account_id) is not None

    def is_waiting(self, account_id: str) -> bool:
        """Whether the visitor has an open offer, or an unfinished game of any speed."""
        offers = any(challenge.challenger.id == account_id for challenge in self._challenges)
        return offers or bool(self._tables.unfinished_of(account_id))

    def engine_refusal(self, account_id: str, game: str = "", position: str = "") -> str:
        """Why no engine may work for the visitor now, or on this position. Empty if one may.

        It is worded as an engine's errors are, to follow "Stopped:" on a status line.
        """
        matches = [table.match for table in self._tables.correspondence_games_of(account_id)]
        asked = None
        if matches and game:
            with suppress(InarowError):  # The engine will say what is wrong with it.
                asked = Match(load_game(game), position)
        return _BRIEFLY[fair_play.refusal(self.is_playing(account_id), matches, asked)]

    async def read_bans(self) -> None:
        """Take in what `inarow keys` has changed. Bans that cannot be read stay as they were.

        A banned account leaves the leaderboards, and its challenges and chat go too.
        """
        banned = None if self._closed else await self._disk.ask(ClubStore.banned)
        if not self._closed and banned is not None and banned != self.accounts.banned:
            self.accounts.banned = banned
            self._withdraw_offers_of_the_banned()
            self._overview.send_soon()

    async def serve(
        self,
        account: Account,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        ping: Ping | None = None,
    ) -> None:
        """Attend to one connection until it ends, or sends what is not a message."""
        if self._closed or self.accounts.has_moved(account):
            writer.close()
            return
        connection = self._arrive(account, writer, ping)
        try:
            with suppress(OSError, ValueError, DecodeError, RecursionError):
                while 0 < len(line := await reader.readline()) <= MAX_REQUEST_BYTES:
                    pause = connection.person.requests.wait
                    connection.person.requests.spend()
                    await self._timer.sleep(pause)
                    request = decode_request(line)
                    await self._count_room(connection, request)
                    if self._closed or writer.is_closing():
                        break
                    await self._answer(connection, request)
        finally:
            connection.drop()
            self._connections.remove(connection)
            if not self._closed:
                self._depart(connection)
                await self._disk.settled()  # After this, a guest's folder may be removed.

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        for connection in self._connections:
            connection.drop()
        self._tournaments.close()
        self._tables.close()
        await self._disk.settled()  # A result that is being written still has its alerts to keep.
        self._overview.close()
        await self._disk.close()

    def _withdraw_offers_of_the_banned(self) -> None:
        self._challenges.withdraw(lambda challenge: challenge.challenger.id in self.accounts.banned)

    def _arrive(
        self, account: Account, writer: asyncio.StreamWriter, ping: Ping | None
    ) -> AppConnection:
        self._tables.expire()
        connection = AppConnection(self._person(account), account, writer, ping)
        self.accounts.note_key(account)
        self._connections.add(connection)
        connection.show_playing(self.is_playing(account.id))
        self._archive.retry(account.id)
        self._overview.send_soon()
        return connection

    def _person(self, account: Account) -> Person:
        if others := self._connections.of(account.id):
            return others[0].person
        return self.accounts.welcome(account, self.membership.names_in_use())

    def _depart(self, connection: AppConnection) -> None:
        account = connection.person.account
        if account.guest and not self._connections.of(account.id):
            self._tables.forget_guest(account.id)
            self._archive.give_up(account.id)
        if not self._connections.of(account.id):
            self._challenges.withdraw(lambda c: c.offer.to_id == account.id and bool(c.window))
        self._challenges.withdraw(lambda challenge: challenge.window is connection)
        self._tables.seat([connection], None)
        self._tables.expire()
        self._overview.send_soon()

    async def _count_room(self, connection: AppConnection, request: LobbyRequest | None) -> None:
        with suppress(RequestRefusedError):  # The answer will say what is wrong with the request.
            if not self._closed and (people := self._matchmaker.parties(connection, request)):
                await self._archive.count_room(people)

    async def _answer(self, connection: AppConnection, request: LobbyRequest | None) -> None:
        room = connection.table_id
        try:
            if isinstance(request, messages.Profile | messages.Fetch):
                connection.send(await self._look_up(connection.account_id, request))
                return
            self._dispatch(connection, request)
        except RequestRefusedError as error:
            connection.send(ServerMessage(refused=str(error)))
        if connection.table_id != room:
            self._chat.catch_up()
        self._overview.send_soon()

    def _dispatch(self, connection: AppConnection, request: LobbyRequest | None) -> None:
        person = connection.person
        match request:
            case messages.Follow():
                connection.following = True
                self._overview.send([connection], [])
                self._alerts.catch_up(connection)
                game = self._tables.live_game_of(person.id)
                if game and game.tournament and len(self._connections.of(person.id)) == 1:
                    self._tables.seat([connection], game)
            case messages.Enter():
                connection.in_lobby = True
                self._tables.seat([connection], self._tables.live_game_of(person.id))
                self._overview.send([], [connection])
                self._archive.retry(person.id)
            case messages.Exit():
                connection.in_lobby = False
                self._tables.seat([connection], None)
            case messages.Stand():
                self._tables.seat([connection], None)
                self._archive.retry(person.id)
            case messages.Challenge():
                self._matchmaker.challenge(connection, request)
            case messages.Pair():
                self._matchmaker.pair(connection, request)
            case messages.Withdraw(id):
                self._challenges.withdraw(
                    lambda c: c.challenger.id == person.id and id in ("", c.id)
                )
            case messages.Accept(id):
                self._matchmaker.accept(connection, self._challenges.find(id, person.id))
            case messages.Reject(id):
                self._matchmaker.reject(person, self._challenges.find(id, person.id))
            case messages.Join(code):
                self._join(connection, code)
            case messages.Watch(id):
                self._tables.watch(connection, id)
            case messages.Rematch():
                self._matchmaker.rematch(connection, request)
            case messages.TableRequest():
                self._tables.act(connection, request)
            case messages.Say():
                self._chat.say(connection, request)
            case messages.Mute():
                self._chat.mute(person, request)
            case messages.Daily():
                self._daily.report(person, request)
            case messages.Rank():
                connection.send(ServerMessage(standings=self._standings(person.id)))
            case messages.Organise() | messages.TournamentRequest():
                self._on_tournament(connection, request)
            case _:
                self._on_account(connection, request)

    def _join(self, connection: AppConnection, code: str) -> None:
        """A code is a table's id, a tournament's, or that of a private offer."""
        person = connection.person
        own_game = self._tables.live_game_of(person.id)
        if table := codes.as_table_id(code):
            self._tables.watch(connection, table)
        elif tournament := self._tournaments.get(code):
            if own_game is None:  # The tournament's page would take them from their table.
                connection.send(ServerMessage(land=tournament.id))
            self._tournaments.sign_up(tournament, person)
        elif own_game and not self._challenges.with_code(code):
            self._tables.seat([connection], own_game)  # They have opened its link a second time.
        else:
            self._matchmaker.accept(connection, self._challenges.find_by_code(person, code))

    def _on_tournament(
        self, connection: AppConnection, request: messages.Organise | messages.TournamentRequest
    ) -> None:
        tournaments, person = self._tournaments, connection.person
        match request:
            case messages.View(id):
                connection.tournament_id = id
                connection.show_tournament(None)
                tournaments.show(connection)
            case messages.SignUp(id):
                tournaments.sign_up(tournaments.find(id), person)
            case messages.SignOff(id):
                tournaments.sign_off(tournaments.find(id), person.id)
            case _ if not self.accounts.stored(person.id).organiser:
                raise RequestRefusedError("Only those whom the host has named run tournaments.")
            case messages.Organise():
                connection.send(ServerMessage(land=tournaments.create(request).id))
            case messages.Start(id):
                tournaments.start(tournaments.find(id))
            case messages.Stop(id):
                tournaments.stop(tournaments.find(id))

    def _on_account(self, connection: AppConnection, request: LobbyRequest | None) -> None:
        membership, person = self.membership, connection.person
        changes = messages.Rename | messages.Unlink | messages.Invite | messages.Link
        if not isinstance(request, messages.Keys | changes):
            raise RequestRefusedError("The lobby does not know that request.")
        if person.account.guest and not (connection.key and isinstance(request, messages.Link)):
            raise RequestRefusedError("A guest has no account. Come with an SSH key.")
        if isinstance(request, changes):
            person.account_changes.check("Too many changes too quickly")
            person.account_changes.spend()
        match request:
            case messages.Rename(name):
                self._confirm(connection, ServerMessage(renamed=membership.rename(person.id, name)))
            case messages.Invite():
                key = self.accounts.key(connection.key)
                code = membership.new_code(person.id, key.sponsor if key else "")
                self._confirm(connection, ServerMessage(code=code))
            case messages.Link(code):
                name = membership.link(connection.key, code, connection.key, connection.in_browser)
                connection.send(ServerMessage(announcement=f"Connect again, and you are {name}."))
            case messages.Unlink(key):
                membership.unlink(connection, key)
                self._confirm(connection, ServerMessage(keys=membership.keys(connection)))
            case messages.Keys():
                connection.send(ServerMessage(keys=membership.keys(connection)))

    def _confirm(self, connection: AppConnection, message: ServerMessage) -> None:
        """Tell of a change once the disk has been given it, so that no crash takes it back."""
        self._disk.commit([], lambda _: connection.send(message))

    async def _look_up(
        self, reader: str, request: messages.Profile | messages.Fetch
    ) -> ServerMessage:
        """These read the archive in the disk's thread, and change nothing."""
        if isinstance(request, messages.Fetch):
            id = request.id
            text = await self._disk.ask(lambda club: record_text(club.database, id, reader))
            return ServerMessage(record=text)
        person = self._connections.person_called(request.name)
        if (account := person.id if person else self.accounts.find(request.name)) is None:
            raise RequestRefusedError("Nobody here has that name.")
        name, before = person.name if person else self.accounts.name_of(account), request.before
        view = await self._disk.ask(lambda c: profile(c.database, account, name, reader, before))
        return ServerMessage(profile=view)

    def _standings(self, reader: str) -> Leaderboards:
        ratings, daily = self._ratings.leaderboards(reader), self._daily.leaderboards(reader)
        return Leaderboards(ratings, daily, self._ratings.scores(reader))
