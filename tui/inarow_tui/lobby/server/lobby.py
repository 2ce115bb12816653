"""The lobby itself: it reads each connection's requests, and hands them to the part concerned."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError

from inarow_tui.controller import Timer
from inarow_tui.lobby import messages
from inarow_tui.lobby.messages import News, Request, decode_request
from inarow_tui.lobby.server.archive import Archive
from inarow_tui.lobby.server.challenges import Challenges
from inarow_tui.lobby.server.connections import Connection, Connections
from inarow_tui.lobby.server.errors import RefusedError
from inarow_tui.lobby.server.notices import Notices
from inarow_tui.lobby.server.overview import OverviewFeed
from inarow_tui.lobby.server.pairing import Pairing
from inarow_tui.lobby.server.people import Person, distinct_name
from inarow_tui.lobby.server.tables import Tables
from inarow_tui.lobby.server.visitor import Visitor

MAX_REQUEST_BYTES = 512


class Lobby:
    """Each request is dealt with whole before the next is read, so no two ever overlap."""

    def __init__(
        self,
        folder: Path,
        claim_after: float,
        max_games: int,
        timer: Timer | None = None,
        calendar: Callable[[], float] = time.time,
    ) -> None:
        """`folder` holds the unfinished games. `max_games` bounds each visitor's past games."""
        self._timer = timer = timer or Timer()
        self._connections = connections = Connections()
        self._challenges = Challenges()
        self._notices = Notices(connections, timer.now)
        self._archive = Archive(folder, max_games, self._notices.tell)
        self._tables = Tables(self._archive, connections, claim_after, timer.now, calendar)
        self._pairing = Pairing(self._challenges, self._tables, connections)
        self._overview = OverviewFeed(connections, self._challenges, self._tables, timer)
        self._closed = False
        self._tables.expire()

    def is_playing(self, visitor_id: str) -> bool:
        return self._tables.is_playing(visitor_id)

    async def serve(
        self, visitor: Visitor, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        """Attend to one connection until it ends, or sends what is not a message."""
        if self._closed:
            writer.close()
            return
        connection = self._arrive(visitor, writer)
        try:
            with suppress(OSError, ValueError, DecodeError, RecursionError):
                while 0 < len(line := await reader.readline()) <= MAX_REQUEST_BYTES:
                    pause = connection.person.requests.wait
                    connection.person.requests.spend()
                    await self._timer.sleep(pause)
                    if self._closed or writer.is_closing():
                        break
                    self._answer(connection, decode_request(line))
        finally:
            connection.drop()
            self._connections.remove(connection)
            if not self._closed:
                self._depart(connection)
                await self._archive.settled()  # After this, a guest's folder may be removed.

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._overview.close()
        for connection in self._connections:
            connection.drop()
        self._tables.close()
        await self._archive.close()

    def _arrive(self, visitor: Visitor, writer: asyncio.StreamWriter) -> Connection:
        self._tables.expire()
        connection = Connection(self._person(visitor), writer)
        self._connections.add(connection)
        connection.show_playing(self.is_playing(visitor.id))
        self._archive.retry(visitor.id)
        self._overview.send_soon()
        return connection

    def _person(self, visitor: Visitor) -> Person:
        """A name is held for as long as its owner is here or has a game to finish."""
        if others := self._connections.of(visitor.id):
            return others[0].person
        names = {connection.visitor_id: connection.person.name for connection in self._connections}
        for table in self._tables.unfinished():
            for chair, name in zip(table.chairs, table.names, strict=True):
                names[chair.visitor_id or name] = name
        name = names.get(visitor.id) or distinct_name(visitor.name, names.values())
        return Person(visitor, name, self._timer.now)

    def _depart(self, connection: Connection) -> None:
        visitor = connection.person.visitor
        if visitor.guest and not self._connections.of(visitor.id):
            self._tables.forget_guest(visitor.id)
            self._archive.give_up(visitor.id)
        self._exit(connection)
        self._notices.forget(connection)
        self._tables.expire()
        self._overview.send_soon()

    def _answer(self, connection: Connection, request: Request | None) -> None:
        if self._notices.was_read(connection):
            self._archive.give_up(connection.visitor_id)
        try:
            self._dispatch(connection, request)
        except RefusedError as error:
            connection.send(News(refused=str(error)))
        self._overview.send_soon()

    def _dispatch(self, connection: Connection, request: Request | None) -> None:
        match request:
            case messages.Enter():
                connection.in_lobby = True
                self._tables.resume(connection)
                self._overview.send([connection])
                self._archive.retry(connection.visitor_id)
            case messages.Exit():
                self._exit(connection)
            case messages.Stand():
                self._tables.seat([connection], None)
                self._archive.retry(connection.visitor_id)
            case messages.Challenge():
                self._pairing.challenge(connection, request)
            case messages.Withdraw():
                self._challenges.withdraw(connection.visitor_id)
            case messages.Accept(id):
                self._pairing.accept(connection, self._challenges.find(id))
            case messages.Join(code):
                challenge = self._challenges.find_by_code(connection.person, code)
                self._pairing.accept(connection, challenge)
            case messages.Watch(id):
                self._tables.watch(connection, id)
            case messages.Rematch():
                self._pairing.rematch(connection, request)
            case messages.TableRequest():
                self._tables.act(connection, request)
            case _:
                raise RefusedError("The lobby does not know that request.")

    def _exit(self, connection: Connection) -> None:
        connection.in_lobby = False
        self._challenges.withdraw_if_from(connection)
        self._tables.seat([connection], None)
