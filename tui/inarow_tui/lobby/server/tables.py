"""Every table: who is at it, telling them what happens there, and saving it."""

from collections.abc import Callable

from inarow import Player
from inarow_tui.lobby.messages import TableRequest
from inarow_tui.lobby.server.archive import Archive
from inarow_tui.lobby.server.connections import Connection, Connections
from inarow_tui.lobby.server.errors import RefusedError
from inarow_tui.lobby.server.people import Person
from inarow_tui.lobby.server.table import Table, Terms

MAX_TABLES = 500
ABANDONED_AFTER = 7 * 24 * 3600.0


class Tables:
    """The unfinished games, and the finished ones that somebody still looks at."""

    def __init__(
        self,
        archive: Archive,
        connections: Connections,
        claim_after: float,
        now: Callable[[], float],
        calendar: Callable[[], float],
    ) -> None:
        self.claim_after = claim_after
        self._archive, self._connections = archive, connections
        self._now, self._calendar = now, calendar
        self._tables = {table.id: table for table in archive.load(now())}

    def get(self, id: str | None) -> Table | None:
        return self._tables.get(id) if id else None

    def unfinished(self) -> list[Table]:
        return [table for table in self._tables.values() if not table.finished]

    def unfinished_of(self, visitor_id: str) -> list[Table]:
        return [table for table in self.unfinished() if table.side_of(visitor_id) is not None]

    def is_playing(self, visitor_id: str) -> bool:
        return bool(self.unfinished_of(visitor_id))

    def open(self, people: list[Person], terms: Terms) -> Table:
        """A new table, at which nobody sits yet."""
        self.expire(room=1)
        if len(self.unfinished()) >= MAX_TABLES:
            raise RefusedError(f"All {MAX_TABLES} tables are in use.")
        table = Table.between(people, terms, self._now())
        self._tables[table.id] = table
        self._save(table)
        return table

    def seat(self, connections: list[Connection], table: Table | None) -> None:
        """Bring `connections` to a table, or to none, from wherever they are."""
        left = {self.get(connection.table_id) for connection in connections}
        for connection in connections:
            connection.table_id = table.id if table else None
            if not table:
                connection.show_table(None)
        for other in left:
            if other and other is not table:
                self._show(other)
        if table:
            self._show(table)

    def resume(self, connection: Connection) -> None:
        """Bring a visitor back to their unfinished game, if they have one."""
        games = self.unfinished_of(connection.visitor_id)
        self.seat([connection], games[0] if games else None)

    def watch(self, connection: Connection, id: str) -> None:
        table = self.get(id)
        if not table or (table.terms.private and table.side_of(connection.visitor_id) is None):
            raise RefusedError("That game is over.")
        self.seat([connection], table)

    def act(self, connection: Connection, request: TableRequest) -> None:
        table, side = self._place_of(connection, request)
        before = table.record
        table.act(side, request, self._now(), self.claim_after)
        if table.record is not before:
            self._save(table)
        self._show(table)

    def offer_rematch(self, connection: Connection, request: TableRequest) -> Table | None:
        """The table, if both of its players now want a rematch."""
        table, side = self._place_of(connection, request)
        if table.offer_rematch(side):
            return table
        self._show(table)
        return None

    def forget_guest(self, visitor_id: str) -> None:
        """They cannot come back, so their opponent need not wait."""
        for table in list(self._tables.values()):
            if (side := table.side_of(visitor_id)) is not None:
                table.chairs[side].folder = None
                self._show(table)

    def expire(self, room: int = 0) -> None:
        """End the games that nobody will come back to, and the stalest if `room` is needed."""
        unfinished = self.unfinished()
        excess = len(unfinished) + room - MAX_TABLES
        for table in sorted((t for t in unfinished if t.empty), key=lambda t: t.last_used):
            stale = self._calendar() - table.last_used > ABANDONED_AFTER
            if excess > 0 or stale or not any(chair.folder for chair in table.chairs):
                excess -= 1
                table.abandon(self._now())
                self._save(table)
                self._show(table)

    def close(self) -> None:
        for table in self.unfinished():
            if not table.empty:
                self._save(table)

    def _place_of(self, connection: Connection, request: TableRequest) -> tuple[Table, Player]:
        if request.table != connection.table_id:
            raise RefusedError("You are not at that table.")
        table = self._tables[request.table]
        if (side := table.side_of(connection.visitor_id)) is None:
            raise RefusedError("You are only watching.")
        return table, side

    def _save(self, table: Table) -> None:
        table.last_used = self._calendar()
        self._archive.keep(table)

    def _show(self, table: Table) -> None:
        """Bring everyone whom the table concerns up to date."""
        company, was_empty, now = self._connections.at(table.id), table.empty, self._now()
        present = {connection.visitor_id for connection in company}
        table.seat(present, now)
        if table.empty and not was_empty and not table.finished:
            self._save(table)
        for chair in table.chairs:
            for connection in self._connections.of(chair.visitor_id):
                connection.show_playing(self.is_playing(chair.visitor_id))
        watchers = sum(table.side_of(visitor_id) is None for visitor_id in present)
        for connection in company:
            view = table.view(connection.visitor_id, watchers, now, self.claim_after)
            connection.show_table(view)
        if table.finished and not company:
            del self._tables[table.id]
