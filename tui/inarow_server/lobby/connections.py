"""The apps that are connected, where in the lobby each is, and what it has been told."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator

from inarow_server.lobby.accounts import Account, Person, as_read
from inarow_tui.lobby.messages import (
    Overview,
    OwnSummary,
    ServerMessage,
    TableView,
    TournamentView,
    encode,
)

MAX_UNREAD_BYTES = 1 << 20

Ping = Callable[[], Awaitable[object]]
"""Returns after one round trip to the visitor's own machine."""


class AppConnection:
    """One app of a person's. Each `show` sends a message only if it differs from the last."""

    def __init__(
        self, person: Person, account: Account, writer: asyncio.StreamWriter, ping: Ping | None
    ) -> None:
        self.person = person
        self.key = account.key
        """The id of the one that this app's visit proved."""
        self.in_browser = account.browser
        self.ping = ping
        self.following = False
        self.in_lobby = False
        self.table_id: str | None = None
        self.tournament_id = ""
        """The one that it has on view."""
        self._writer = writer
        self._tournament: TournamentView | None = None
        self._overview: Overview | None = None
        self._summary: OwnSummary | None = None
        self._table: TableView | None = None
        self._playing = False

    @property
    def account_id(self) -> str:
        return self.person.id

    def send(self, message: ServerMessage) -> None:
        if not self._writer.is_closing():
            self._writer.write(encode(message))
            if self._writer.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
                self.drop()

    def show_overview(self, overview: Overview) -> None:
        if overview != self._overview:
            self._overview = overview
            self.send(ServerMessage(overview=overview))

    def show_summary(self, summary: OwnSummary) -> None:
        if summary != self._summary:
            self._summary = summary
            self.send(ServerMessage(summary=summary))

    def show_table(self, table: TableView | None) -> None:
        if table != self._table:
            self._table = table
            self.send(ServerMessage(table=table))

    def show_tournament(self, tournament: TournamentView | None) -> None:
        if tournament != self._tournament:
            self._tournament = tournament
            self.send(ServerMessage(tournament=tournament))

    def show_playing(self, playing: bool) -> None:
        if playing != self._playing:
            self._playing = playing
            self.send(ServerMessage(playing=playing))

    def drop(self) -> None:
        self._writer.transport.abort()


class Connections:
    """All of them, in the order of their coming."""

    def __init__(self) -> None:
        self._all: list[AppConnection] = []

    def __iter__(self) -> Iterator[AppConnection]:
        return iter(self._all)

    def add(self, connection: AppConnection) -> None:
        self._all.append(connection)

    def remove(self, connection: AppConnection) -> None:
        self._all.remove(connection)

    def of(self, account_id: str) -> list[AppConnection]:
        return [connection for connection in self._all if connection.account_id == account_id]

    def at(self, table_id: str) -> list[AppConnection]:
        return [connection for connection in self._all if connection.table_id == table_id]

    def person_called(self, name: str) -> Person | None:
        return next((c.person for c in self._all if as_read(c.person.name) == as_read(name)), None)
